// The chapters, with what has been done in each, and the choice of route.

import { chip, html } from "../common/dom.js";

export function contents({ title, chapters, here, isShort, minutes, isTheRooms }, words, python, openNotes) {
  const route = (name, short) =>
    chip(`${words[name]} · ${minutes[name]} ${words.minutes}`, () => python.send({ do: "route", short }), {
      "aria-pressed": String(short === isShort),
    });

  const entry = ({ at, title: name, done }) =>
    html(
      "li",
      html(
        "button",
        {
          type: "button",
          class: done === null ? "nothing-to-do" : done && "done",
          "aria-current": at === here && "step",
          onclick: () => python.send({ do: "go", to: at }),
        },
        name,
        done && html("span.screen-reader-only", `, ${words.done}`),
      ),
    );

  function card({ heading, isExtra, href, minutes: length, steps }) {
    const tasks = steps.filter(({ done }) => done !== null);
    const done = tasks.filter((step) => step.done).length;
    return html(
      isExtra ? "section.card.extra" : "section.card",
      heading && html("h2", html("a.go", { href }, heading)),
      html(
        "p.caption",
        `${length} ${words.minutes}`,
        tasks.length > 0 && [
          html("progress", { max: tasks.length, value: done, "aria-label": words.done }),
          `${done} ${words.of} ${tasks.length}`,
        ],
      ),
      html("ol", steps.map(entry)),
    );
  }

  return html(
    "div.lesson-contents",
    html(
      "div.row",
      html("h1", { tabindex: -1 }, title || words.contents),
      minutes.short > 0 && [route("whole", false), route("short", true)],
      chip(isTheRooms ? words.room : words.record, () => python.send({ do: "go", screen: "record" })),
      chip(`${words.go_on} →`, () => python.send({ do: "next" }), { class: "chip primary" }),
    ),
    html("div.chapters", chapters.map(card)),
    html("p.row.caption.prose.keys", chip(words.notes, openNotes), `${words.when_presenting} ${words.keys}`),
  );
}
