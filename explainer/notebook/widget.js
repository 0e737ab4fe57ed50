// The notebook's side of a view. anywidget loads this file by itself, so it can import nothing.
// The view runs in a frame of its own, so that its styles and keys and the notebook's never meet.

const PIECE_BYTES = 4 * 2 ** 20; // Jupyter drops the connection at a message of 10 MB
const THEME_CHECK_MS = 500;

function render({ model, el }) {
  const lifetime = new AbortController();
  const settings = model.get("_settings");
  const kernel = channel(model, lifetime.signal);
  // Shown until Python answers, which it cannot while it is busy or gone.
  const waiting = element("p", { textContent: model.get("_verdict") });
  const frame = element("iframe", { title: settings.menu[settings.page].title, allow: "camera" });
  frame.style = "display: block; width: 100%; height: 0; border: 0; border-radius: 8px";
  el.append(element("style", { textContent: `.${settings.caption} { display: none }` }), waiting, frame);

  // host.js finds this. If its cell is moved, the frame loads again and asks Python for the same state.
  frame.notebook = { ...settings, ...kernel, ...editCounter(model, frame), drawn: () => waiting.remove() };
  sharedFiles(settings.version, kernel).then((files) => {
    frame.srcdoc = framePage(files);
  });

  const followTheme = () => {
    const theme = hasLightText(el) ? "dark" : "light";
    const root = frame.contentDocument?.documentElement;
    // JupyterLab hides everything while it changes theme, and a chart drawn then would have no width.
    if (root && frame.offsetWidth && root.dataset.theme !== theme) root.dataset.theme = theme;
  };
  frame.addEventListener("load", followTheme);
  const timer = setInterval(followTheme, THEME_CHECK_MS);
  return () => {
    clearInterval(timer);
    lifetime.abort();
  };
}

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Notebooks announce their themes in different ways, but all give light text to a dark one.
// A canvas turns any way of writing a colour into red, green and blue.
const paint = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

function hasLightText(parent) {
  paint.fillStyle = getComputedStyle(parent).color;
  paint.fillRect(0, 0, 1, 1);
  return paint.getImageData(0, 0, 1, 1).data[1] > 127;
}

// `post(packet)` gives a stream of Python's packets, and `resource(name)` a file from resources.py.
function channel(model, signal) {
  const open = new Map();
  const receive = ({ id, isLast }, [bytes]) => {
    open.get(id)?.enqueue(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength));
    if (!isLast) return;
    open.get(id)?.close();
    open.delete(id);
  };
  model.on("msg:custom", receive);
  signal.addEventListener("abort", () => model.off("msg:custom", receive));

  function begin() {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-"); // every copy of a view hears every reply
    return { id, stream: new ReadableStream({ start: (controller) => open.set(id, controller) }) };
  }
  return {
    async post(packet) {
      const { id, stream } = begin();
      for (let start = 0; start < packet.size; start += PIECE_BYTES) {
        const piece = await new Response(packet.slice(start, start + PIECE_BYTES)).arrayBuffer();
        model.send({ id, isLast: start + PIECE_BYTES >= packet.size }, undefined, [new DataView(piece)]);
      }
      return stream;
    },
    resource(name) {
      const { id, stream } = begin();
      model.send({ id, resource: name, isLast: true });
      return new Response(stream);
    },
  };
}

// One view can be shown in several cells. An edit in any of them draws the others again.
function editCounter(model, frame) {
  let known = model.get("edits");
  model.on("change:edits", () => {
    if (model.get("edits") !== known) frame.contentWindow?.dispatchEvent(new Event("edited-elsewhere"));
    known = model.get("edits");
  });
  return {
    edited() {
      model.set("edits", ++known);
      model.save_changes();
    },
  };
}

// The addresses of the blobs, which all the views in a notebook share.
async function sharedFiles(version, kernel) {
  const key = Symbol.for(`explainer ${version}`);
  if (globalThis[key]) return globalThis[key];
  const [sources, font] = await Promise.all([
    kernel.resource("scripts").json(),
    kernel.resource("font").blob(),
  ]);
  const blobAddress = ([address, text]) => {
    const type = address.endsWith(".css") ? "text/css" : "text/javascript";
    return [address, URL.createObjectURL(new Blob([text], { type }))];
  };
  globalThis[key] ??= {
    imports: Object.fromEntries(Object.entries(sources).map(blobAddress)),
    font: URL.createObjectURL(font),
  };
  return globalThis[key];
}

const framePage = ({ imports, font }) => `<!doctype html>
<html lang="en" class="embedded">
<base href="explainer:/">
<style>
  @font-face {
    font-family: "Source Sans";
    src: url("${font}");
    font-weight: 200 900;
  }
</style>
<link rel="stylesheet" href="${imports["explainer:/notebook/host.css"]}">
<script type="importmap">${JSON.stringify({ imports })}</script>
<script type="module">import "explainer:/notebook/host.js";</script>
<body>`;

export default { render };
