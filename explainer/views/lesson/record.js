// The learner's own record: first answers, solved challenges and ideas to revisit, on one printable page.

import { chip, html } from "../common/dom.js";

export function record({ title, chapters }, words, python) {
  const rows = chapters.flatMap((chapter) => chapter.rows);
  const goTo = (at, ...children) =>
    html("button", { type: "button", onclick: () => python.send({ do: "go", to: at }) }, children);
  const tally = (counted, field, label) =>
    counted.length > 0 &&
    html(
      "p",
      { class: "card" },
      html("b", {}, `${counted.filter((row) => row[field]).length} ${words.of} ${counted.length}`),
      " ",
      label,
    );

  function result({ asks, right, said, truth, rightLater, solved }) {
    const parts = [
      asks && right === null && words.unanswered,
      right === true && `● ${said}`,
      right === false && `○ ${said} → ${truth}`,
      right === false && rightLater && words.right_later,
      solved === true && `★ ${words.solved}`,
      solved === false && words.unsolved,
    ];
    return parts.filter(Boolean).join(" · ");
  }

  const chapter = ({ title: name, rows: own }) =>
    html(
      "section",
      {},
      name && html("h3", {}, name),
      own.map((row) => goTo(row.at, row.title, " ", html("span", { class: "caption" }, result(row)))),
    );
  const missed = rows.filter(({ right, rightLater }) => right === false && !rightLater);
  const isComplete = rows.every(({ asks, right, solved }) => (!asks || right) && solved !== false);
  const sheet = html(
    "div",
    { class: "lesson-sheet" },
    html("h1", { tabindex: -1 }, [words.record, title].filter(Boolean).join(": ")),
    html(
      "div",
      { class: "tallies" },
      tally(
        rows.filter(({ asks }) => asks),
        "right",
        words.predictions,
      ),
      tally(
        rows.filter(({ solved }) => solved !== null),
        "solved",
        words.challenges,
      ),
    ),
    isComplete && html("p", { class: "notice" }, words.all_done),
    missed.length > 0 && [
      html("h2", {}, words.summary),
      html(
        "div",
        { class: "revisit" },
        missed.map(({ at, title: name, idea }) => goTo(at, idea || name)),
      ),
    ],
    html("h2", {}, words.first_answers),
    html("div", { class: "answers" }, chapters.map(chapter)),
    html("p", { class: "caption" }, words.not_proof),
  );
  const actions = html(
    "div",
    { class: "row" },
    chip(words.contents, () => python.send({ do: "go", screen: "contents" })),
    chip(words.print, () => print()),
    chip(words.start_again, () => python.send({ do: "start-again" })),
  );
  return html("div", { class: "lesson-record" }, actions, sheet);
}

// The sheet is printed from a copy outside the app's frame, which scrolls and would cut it off.
addEventListener("beforeprint", () => {
  const sheet = document.querySelector(".lesson-record .lesson-sheet");
  if (sheet) document.body.append(html("div", { class: "lesson-printed" }, sheet.cloneNode(true)));
});
addEventListener("afterprint", () => document.querySelector(".lesson-printed")?.remove());
