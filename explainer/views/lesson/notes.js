// Speaker notes, in a window of their own for the lecturer's screen. They are fetched only while it is open.

import { html, put } from "../common/dom.js";
import { prose } from "./prose.js";

const NAME = "logits-to-labels-notes";

function takeNote() {
  try {
    const note = sessionStorage.getItem(NAME);
    sessionStorage.removeItem(NAME);
    return note;
  } catch {
    return null; // storage is blocked, and N opens the notes again
  }
}

export function notesWindow(python, onKey) {
  let popup, words;
  const { signal } = python;
  const isOpen = () => popup && !popup.closed;
  signal.addEventListener("abort", () => popup?.close());

  // The window outlives a reload. It is emptied, and the next page finds it again by its name.
  function leave() {
    if (!isOpen()) return;
    put(popup.document.body);
    sessionStorage.setItem(NAME, "open");
  }
  addEventListener("pagehide", leave, { signal });
  let wasLeftOpen = takeNote();

  const show = (...parts) =>
    put(popup.document.body, html("main.live.lesson", html("div.lesson-notes", parts)));

  function open() {
    if (isOpen()) popup.focus();
    else popup = window.open("", NAME, "popup,width=520,height=640");
    if (!popup) return python.complain("The browser blocked the notes window. Allow pop-ups for this page.");
    const sheets = ["../common/base.css", "view.css"].map((path) =>
      html("link", { rel: "stylesheet", href: new URL(path, import.meta.url) }),
    );
    put(popup.document.head, html("title", words.notes), sheets);
    if (!popup.document.body.firstChild) show(html("h1", `${words.notes}…`));
    popup.addEventListener("keydown", onKey, { signal });
    return follow(words);
  }

  async function follow(newWords) {
    words = newWords;
    if (wasLeftOpen) {
      wasLeftOpen = false;
      return open();
    }
    if (!isOpen()) return;
    const reply = await python.ask({ do: "notes" });
    if (!reply || popup.closed || signal.aborted) return;
    const text = prose("div.lesson-text");
    text.draw(reply.notes);
    show(
      html("h1", reply.title),
      reply.truth && html("p.notice", html("b", words.answer), " ", reply.truth),
      text.element,
      reply.next && html("p.caption", `${words.next}: ${reply.next}`),
      html("p.caption", words.keys),
    );
  }

  return { open, follow };
}
