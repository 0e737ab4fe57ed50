// The static site as a host: Python is a worker, and each page's first answer was worked out beforehand.

import { isEmbedded } from "../host/address.js";
import { Visit } from "../host/visit.js";
import { html, set } from "../views/common/dom.js";
import { askPython, startPython } from "./python.js";

const FOLDER = new URL("../", import.meta.url);
const SITE = new URL("../", FOLDER);
const settings = JSON.parse(document.getElementById("settings").textContent);

const pathOf = (url) => url.pathname.slice(SITE.pathname.length).replace(/\/?(index\.html)?$/, "");
const pageAt = (url) => Object.keys(settings.menu).find((page) => settings.menu[page].path === pathOf(url));

const visit = new Visit(settings, {
  site: SITE.href,
  links: "a.go, .site-header a",
  addressOf: (url) => new URL(`${pathOf(url) && `${pathOf(url)}/`}${url.search}`, SITE),
  post: async (packet, _signal, request) => (await firstAnswer(request)) ?? ask(packet),
  release: () => {},
  navigated: () => scrollTo(0, 0),
  loadVegaEmbed,
});

// Only for a page with nothing of the visitor's on it, so that no link shows another state's numbers.
async function firstAnswer({ kind, page, message, snapshots, tab }) {
  const isUsual = (link = "") => link === "" || link === settings.firstLinks[page];
  const isOpening = kind === "show" || (kind === "link" && isUsual(message.link));
  if (!isOpening || tab || !isUsual(snapshots[page]?.link) || snapshots[page]?.work) return null;
  const response = await fetch(new URL(`first/${page}.packet`, FOLDER));
  return response.ok ? response.body : null;
}

async function ask(packet) {
  const progress = visit.progress();
  progress.show(0, "Starting Python in your browser");
  await startPython().finally(progress.remove);
  return askPython(packet);
}

let vega;

function loadVegaEmbed() {
  vega ??= (async () => {
    for (const name of ["vega", "vega-lite", "vega-embed"]) {
      const src = new URL(`runtime/${name}/${name}.min.js`, FOLDER);
      await new Promise((onload, onerror) => document.head.append(html("script", { src, onload, onerror })));
    }
    return window.vegaEmbed;
  })();
  return vega;
}

async function keepForOffline() {
  await startPython();
  if (isEmbedded || !navigator.serviceWorker) return;
  await navigator.serviceWorker.register(new URL("offline.js", SITE));
  await navigator.serviceWorker.ready;
  document.documentElement.dataset.offline = "ready";
}

function showPageInAddress() {
  const page = pageAt(location);
  if (!page) return location.reload();
  document.title = `${settings.menu[page].title} · Logits to Labels`;
  for (const link of document.querySelectorAll(".site-header nav a")) {
    set(link, { "aria-current": pageAt(link) === page && "page" });
  }
  visit.arrive(page);
}

document.querySelector(".site-header button").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  sessionStorage.setItem("logits-to-labels.theme", dataset.theme);
});
document.querySelector("main").append(visit.element);
addEventListener("popstate", showPageInAddress);
showPageInAddress();
// Python's large download starts only once the first screen is drawn, so as not to slow it.
visit.stage.firstDrawn.then(keepForOffline).catch(console.warn);
