// The static site as a host: Python is a worker, and the commonest answers were worked out beforehand.

import { isEmbedded, keepLinksAfterHash } from "../host/address.js";
import { Refusal } from "../host/connection.js";
import { tabNotes } from "../host/notes.js";
import { Visit } from "../host/visit.js";
import { html, set } from "../views/common/dom.js";
import { pause, SITE, Unfixable } from "./files.js";
import { knownAnswer, settings } from "./known.js";
import { askPython, startPython } from "./python.js";
import { waitForPython, waitingLine } from "./waiting.js";

const MS_FOR_THE_PAGE_TO_GO = 10_000;
const MS_FOR_A_KNOWN_ANSWER = 1000; // after which a Python that is ready is asked instead
const { dataset } = document.documentElement;

const pathOf = (url) => url.pathname.slice(SITE.pathname.length).replace(/\/?(index\.html)?$/, "");
const pageAt = (url) => Object.keys(settings.menu).find((page) => settings.menu[page].path === pathOf(url));

// Each page is a folder, and its link comes after the #, which a browser never sends to a server.
function addressOf(url) {
  const link = url.search.slice(1) || url.hash.slice(1);
  return new URL(`${pathOf(url) && `${pathOf(url)}/`}${link && `#${link}`}`, SITE);
}

// Views write links as the app wants them. Mend one before it can be followed, copied or opened in a new tab.
function mendLink({ target }) {
  const link = target.closest?.("a[href^='./']");
  if (!link) return;
  const url = new URL(link.getAttribute("href"), SITE);
  if (pageAt(url)) link.href = addressOf(url);
}

let onceReady;
const tooLateForAKnownAnswer = new Promise((resolve) => {
  onceReady = resolve;
});

async function post(packet, _signal, request) {
  const tooLate = tooLateForAKnownAnswer.then(() => pause(MS_FOR_A_KNOWN_ANSWER));
  const known = await Promise.race([knownAnswer(request), tooLate]);
  if (known) return known;
  try {
    await waitForPython();
    return await askPython(packet);
  } catch (error) {
    throw error instanceof Unfixable ? new Refusal(await explained(error)) : error;
  }
}

// A file may be missing only because the site has been built again. Then start.js reloads the page.
async function explained(error) {
  if (!(await self.checkTheBuild())) return error.message;
  await pause(MS_FOR_THE_PAGE_TO_GO); // it is still here if the visitor chose to stay
  return "This site has been updated. Save your work, and reload the page.";
}

let vega;

function loadVegaEmbed() {
  vega ??= (async () => {
    for (const name of ["vega", "vega-lite", "vega-embed"]) {
      const src = new URL(`../runtime/${name}/${name}.min.js`, import.meta.url);
      await new Promise((onload, onerror) => document.head.append(html("script", { src, onload, onerror })));
    }
    // `ast` has it interpret its expressions, since a server's policy may forbid turning text into code.
    return (element, chart, options) => window.vegaEmbed(element, chart, { ...options, ast: true });
  })();
  vega.catch(() => {
    vega = null;
  });
  return vega;
}

async function keepForOffline() {
  if (isEmbedded || !navigator.serviceWorker) return;
  await navigator.serviceWorker.register(new URL("offline.js", SITE));
  await navigator.serviceWorker.ready;
  dataset.offline = "ready";
}

function showPageInAddress(visit) {
  const page = pageAt(location);
  if (!page) return location.reload();
  document.title = `${settings.menu[page].title} · Logits to Labels`;
  for (const link of document.querySelectorAll(".site-header nav a")) {
    set(link, { "aria-current": pageAt(link) === page && "page" });
  }
  visit.arrive(page);
}

async function start() {
  // The address changes from page to page, and a relative link would change with it.
  for (const link of document.querySelectorAll("a[href], link[rel=icon]")) set(link, { href: link.href });
  for (const type of ["pointerover", "pointerdown", "focusin", "click"])
    addEventListener(type, mendLink, true);
  document.querySelector(".site-theme").addEventListener("click", () => {
    dataset.theme = dataset.theme === "dark" ? "light" : "dark";
    tabNotes.set("logits-to-labels.theme", dataset.theme);
  });
  keepLinksAfterHash();
  const visit = new Visit(settings, {
    site: SITE.href,
    links: "a.go, .site-header a",
    addressOf,
    post,
    release: () => {},
    navigated() {
      document.querySelector(".site-header nav:popover-open")?.hidePopover();
      scrollTo(0, 0);
    },
    loadVegaEmbed,
  });
  document.querySelector("main").append(visit.element, waitingLine);
  addEventListener("popstate", () => showPageInAddress(visit));
  showPageInAddress(visit);

  // Unless the first screen needs it, Python's large download starts only once that is drawn.
  await visit.stage.firstDrawn;
  dataset.drawn = "";
  try {
    await startPython();
  } catch (error) {
    return visit.complain(await explained(error));
  }
  onceReady();
  await keepForOffline().catch(console.warn);
}

if (!("cannotRun" in dataset)) start();
