// Speaker notes, in a window of their own for the lecturer's screen. They are fetched only while it is open.

import { blockDrawer } from "../common/blocks.js";
import { html, put } from "../common/dom.js";

export function notesWindow(python, onKey) {
  let popup, words;
  python.signal.addEventListener("abort", () => popup?.close());

  function open() {
    if (popup && !popup.closed) return popup.focus();
    popup = window.open("", "_blank", "popup,width=520,height=640");
    if (!popup) return python.complain("The browser blocked the notes window. Allow pop-ups for this page.");
    const sheets = ["../common/base.css", "view.css"].map((path) =>
      html("link", { rel: "stylesheet", href: new URL(path, import.meta.url) }),
    );
    put(popup.document.head, html("title", words.notes), sheets);
    popup.addEventListener("keydown", onKey);
    return follow(words);
  }

  async function follow(newWords) {
    words = newWords;
    if (!popup || popup.closed) return;
    const reply = await python.ask({ do: "notes" });
    if (!reply || popup.closed) return;
    const text = html("div.lesson-text");
    blockDrawer(text, python)(reply.notes);
    const page = html(
      "main.live.lesson-notes",
      html("h1", reply.title),
      reply.truth && html("p.notice", html("b", words.answer), " ", reply.truth),
      text,
      reply.next && html("p.caption", `${words.next}: ${reply.next}`),
      html("p.caption", words.keys),
    );
    put(popup.document.body, page);
  }

  return { open, follow };
}
