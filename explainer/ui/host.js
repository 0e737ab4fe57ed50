// The app as a host: Python is the server, and Streamlit changes the page.

import { randomName } from "../host/browser-tab.js";
import { Refusal } from "../host/connection.js";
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

let visit;

export function showPage(page, parent, settings) {
  // A server that came back upgraded has new scripts, which must not run beside the old ones.
  const { dataset } = document.documentElement;
  dataset.scripts ??= settings.folder;
  if (dataset.scripts !== settings.folder) return location.reload();
  visit ??= start(settings);
  if (visit.element.parentNode !== parent) parent.append(visit.element);
  visit.arrive(page);
}

function start(settings) {
  const site = new URL("../../../", import.meta.url);
  const headers = { "X-Visitor": visitorName(), "X-Scripts": settings.folder.split("/")[1] };
  const post = (path, options) => fetch(new URL(`ui/${path}`, site), { method: "POST", headers, ...options });
  followTheme();
  whenDisconnected(showAgain);
  addEventListener("offline", showAgain);
  window.beforePageChange = changePageOnceConnected; // see streamlit_internals.py
  return new Visit(settings, {
    site: site.href,
    links: `a.go, ${MENU_LINKS}`,
    addressOf: (url) => url,
    async post(packet, signal) {
      const response = await post("answer", { body: packet, signal });
      if (response.status === 413)
        throw new Refusal("That is more than this server takes at once. Send less.");
      if (response.status === 409) await new Promise(() => location.reload());
      if (!response.ok) throw new Error(`The server answered ${response.status}.`);
      return response.body;
    },
    release: ({ now }) => post(now ? "release?now" : "release", { keepalive: true }).catch(console.warn),
    navigated: closeMenuAndScrollUp,
    loadVegaEmbed: vegaEmbedLoader(new URL(settings.vegaLoader, site)),
  });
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

// The same name after a reload finds the server's copy of the files, so they need not travel again.
function visitorName() {
  const name = tabNotes.get(VISITOR) ?? randomName();
  tabNotes.set(VISITOR, name);
  return name;
}
