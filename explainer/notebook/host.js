// A notebook as a host. This runs in the cell's frame; widget.js, outside it, reaches the kernel.

import { listenToClicksAndKeys } from "../host/clicks-and-keys.js";
import { notices } from "../host/notices.js";
import { PageSession } from "../host/session.js";
import { Stage } from "../host/stage.js";
import { splitLink } from "../host/tabs.js";
import { pack, readReply, revive } from "../host/wire.js";
import { chip, html, put, set } from "../views/common/dom.js";
import { GLOSSARY } from "../views/common/glossary.js";

const PATIENCE_MS = 3000;
const WAITING = "Waiting for the kernel, which may be running another cell";
const STOPPED = "The kernel that made this view has stopped. Run this cell again.";

const frame = window.frameElement;
const { notebook } = frame;
const news = notices();
const complain = (text) => news.say("news", text, { isProblem: true });
const back = chip(`← Back to ${notebook.menu[notebook.page].title}`, () => open(notebook.page));
const element = html("div.host", html("div.live.host-frame", back, news.element));
let stage;

// As much of host/visit.js as a cell needs. Python holds the state, so there is nothing to keep or undo.
const visit = {
  signal: new AbortController().signal,
  progress: news.progress,
  connection: { request },
  host: { links: "a.go" },
  changed() {},
  step() {},
  answered(session, job, reply) {
    if (reply.refusal) complain(reply.refusal);
    if (job.kind !== "show" && reply.snapshot) notebook.edited();
    if (session === stage.session) stage.draw(reply);
  },
  // A link opens in the cell, since no app is running to open it in.
  follow(address) {
    const { pathname, search, hash } = new URL(address);
    const page = Object.keys(notebook.menu).find((name) => `/${notebook.menu[name].path}` === pathname);
    open(page, ...splitLink(search.slice(1) || hash.slice(1)));
  },
};

async function request(fields, { shown, onProgress }) {
  const { packet, uploads } = pack({ ...fields, has: [...shown.keys()] });
  const stream = await notebook.post(packet).catch(() => null);
  if (!stream) return { reply: { refusal: STOPPED } };
  const patience = setTimeout(onProgress, PATIENCE_MS, 0, WAITING);
  const received = await readReply(stream, (...progress) => {
    clearTimeout(patience);
    onProgress(...progress);
  });
  clearTimeout(patience);
  return revive(received, (digest) => shown.get(digest), uploads);
}

function open(page, link, tab) {
  if (stage?.session.page !== page) {
    stage?.leave();
    stage = new Stage(new PageSession(page, visit), { complain, loadVegaEmbed });
    element.append(stage.element);
  }
  stage.session.tab = tab ?? stage.session.tab;
  complain("");
  set(back, { hidden: page === notebook.page });
  stage.add(link ? { kind: "link", message: { link } } : { kind: "show" });
}

let vega;

function loadVegaEmbed() {
  vega ??= (async () => {
    const script = await notebook.resource("vega").text();
    await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    return window.vegaEmbed;
  })();
  return vega;
}

// A chart's specification takes a second to make, so it is not among the files that every cell is sent.
const fetchBlob = fetch;
window.fetch = async (address, options) => {
  const { protocol, pathname } = new URL(address, document.baseURI);
  return protocol === "explainer:" ? notebook.resource(pathname) : fetchBlob(address, options);
};

// Running a cell and saving the notebook work from inside a view too. Other keys stay here.
addEventListener("keydown", (event) => {
  const hasCommand = event.ctrlKey || event.metaKey;
  const isNewLine = event.target.matches("textarea");
  const isRun = event.key === "Enter" && !isNewLine && (hasCommand || event.shiftKey || event.altKey);
  if (event.defaultPrevented || !(isRun || (event.key === "s" && hasCommand))) return;
  event.preventDefault();
  stage.session.flush().then(() => frame.dispatchEvent(new parent.KeyboardEvent(event.type, event)));
});
// The top of a tall frame may have scrolled away, so notices appear just above the last press.
addEventListener("pointerdown", ({ clientY, target }) => {
  if (!news.element.contains(target)) news.element.style.top = `max(0.5rem, ${clientY}px - 6rem)`;
});
addEventListener("blur", () => stage.session.flush()); // the next cell may be about to read the view
addEventListener("edited-elsewhere", () => stage.python.refresh());
addEventListener("click", ({ target }) => {
  const word = target.closest("[data-term]")?.dataset.term;
  news.say("word", word ? `${word}: ${GLOSSARY[word]}` : "");
});
listenToClicksAndKeys(visit);

put(document.body, element);
open(notebook.page, "", notebook.tab);
await stage.firstDrawn;
notebook.drawn();
new ResizeObserver(() => {
  frame.style.height = `${Math.ceil(element.getBoundingClientRect().height)}px`;
}).observe(element);
