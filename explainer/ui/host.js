// The app as a host: Python is the server, and Streamlit changes the page.

import { Obstacle, Refusal } from "../host/connection.js";
import { randomName } from "../host/history.js";
import { tabNotes } from "../host/notes.js";
import { Visit } from "../host/visit.js";
import {
  closeMenuAndScrollUp,
  followTheme,
  MENU_LINKS,
  vegaEmbedLoader,
  whenDisconnected,
} from "./streamlit-internals.js";

const VISITOR = "logits-to-labels.visitor";

const UPGRADED = "The app has been upgraded. Save your work from “My work”, then reload the page.";
// A proxy answers with these while the server behind it is away.
const NO_SERVER = [502, 503, 504];
const SLOW_MS = 1500;
const SMALL_BYTES = 4 * 2 ** 20; // a larger request shows that it is being sent

let visit;
let session; // while Streamlit has it connected, the server keeps its copy of the visitor's files

export function showPage(page, parent, settings) {
  // A server that came back upgraded has new scripts, which must not run beside the old ones. The old ones
  // stay in charge until the page can be reloaded without loss.
  const { dataset } = document.documentElement;
  dataset.scripts ??= settings.folder;
  if (dataset.scripts !== settings.folder)
    return (window.showPageAsBefore ?? (() => location.reload()))(page, parent);
  session = settings.session;
  visit ??= start(settings);
  show(page, parent);
}

function show(page, parent) {
  if (visit.element.parentNode !== parent) parent.append(visit.element);
  visit.arrive(page);
}

function start(settings) {
  const site = new URL("../../../", import.meta.url);
  const headers = { "X-Visitor": visitorName(), "X-Scripts": settings.folder.split("/")[1] };
  const post = (path, options, more) =>
    fetch(new URL(`ui/${path}`, site), { method: "POST", headers: { ...headers, ...more }, ...options });
  followTheme();
  whenDisconnected(showAgain);
  addEventListener("offline", showAgain);
  window.beforePageChange = changePageOnceConnected; // see streamlit_internals.py
  window.showPageAsBefore = (page, parent) => {
    show(page, parent);
    showAgain();
  };
  return new Visit(settings, {
    site: site.href,
    links: `a.go, ${MENU_LINKS}`,
    addressOf: (url) => url,
    async post(packet, signal, { kind, toCome = 0 }) {
      const about = { "X-Session": session, "X-Length": packet.size, "X-To-Come": toCome };
      const answering = post("answer", { body: packet, signal }, about);
      if (["edit", "link", "show"].includes(kind) && packet.size < SMALL_BYTES) sayIfSlow(answering);
      const response = await answering;
      if (response.ok) return response.body;
      if (response.status === 409) visit.leaving.reloadIfNothingIsLost();
      throw failureOf(response);
    },
    release: ({ now }) => post(now ? "release?now" : "release", { keepalive: true }).catch(console.warn),
    navigated: closeMenuAndScrollUp,
    loadVegaEmbed: vegaEmbedLoader(new URL(settings.vegaLoader, site)),
  });
}

function sayIfSlow(answering) {
  const progress = visit.progress();
  const timer = setTimeout(progress.show, SLOW_MS, 0, "Waiting for the server");
  const stop = () => {
    clearTimeout(timer);
    progress.remove();
  };
  answering.then(stop, stop);
}

function failureOf({ status }) {
  if (NO_SERVER.includes(status)) return new Error(`The server answered ${status}.`);
  if (status === 413) return new Refusal("That is more than this server takes at once. Send less.");
  if (status === 409) return new Obstacle(UPGRADED);
  const cure = [401, 403].includes(status)
    ? "If you had to sign in, reload the page. Otherwise tell"
    : "Tell";
  return new Obstacle(`The server refuses this page's requests (error ${status}). ${cure} whoever runs it.`);
}

// If Python cannot be reached, this makes the page say so, and is done when it can be.
const showAgain = () => visit.stage.python.refresh();

// Streamlit empties the page before it asks for the next one, which would leave nothing while offline.
async function changePageOnceConnected(event) {
  if (event.isConnected || location.pathname === visit.path) return;
  event.stopImmediatePropagation();
  const response = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
  if (!response?.ok) await showAgain();
  dispatchEvent(Object.assign(new PopStateEvent("popstate"), { isConnected: true }));
}

// The same name after a reload finds the server's copy of the files, so they need not travel again. A duplicate
// of an open tab gets another, or each would make the server drop the other's.
function visitorName() {
  const name = (tabNotes.get(`${VISITOR}.left`) && tabNotes.get(VISITOR)) || randomName() + randomName();
  const arrive = () => {
    tabNotes.set(VISITOR, name);
    tabNotes.remove(`${VISITOR}.left`);
  };
  arrive();
  addEventListener("pageshow", arrive);
  addEventListener("pagehide", () => tabNotes.set(`${VISITOR}.left`, "yes"));
  return name;
}
