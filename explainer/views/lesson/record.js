// The learner's own record: first answers, solved challenges and ideas to revisit, on one printable page.

import { chip, html } from "../common/dom.js";

function resultOf({ asks, right, said, truth, rightLater, solved }, words) {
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

function tallies(rows, words) {
  const questions = rows.filter(({ asks }) => asks).map(({ right }) => right);
  const challenges = rows.map(({ solved }) => solved).filter((solved) => solved !== null);
  const tally = (results, label) => {
    const count = html("b", `${results.filter(Boolean).length} ${words.of} ${results.length}`);
    return results.length > 0 && html("p.card", count, " ", label);
  };
  return html("div.tallies", tally(questions, words.predictions), tally(challenges, words.challenges));
}

export function record({ title, chapters, former }, words, python) {
  const goTo = (at, ...children) =>
    html("button", { type: "button", onclick: () => python.send({ do: "go", to: at }) }, children);
  const entry = (row) => goTo(row.at, row.title, " ", html("span.caption", resultOf(row, words)));
  const chapter = ({ title: name, rows }) => html("section", name && html("h3", name), rows.map(entry));

  const rows = chapters.flatMap((each) => each.rows);
  const missed = rows.filter(({ right, rightLater }) => right === false && !rightLater);
  const ideas = missed.map((row) => goTo(row.at, row.idea || row.title));
  const isComplete = rows.every(({ asks, right, solved }) => (!asks || right) && solved !== false);
  const summary = html(
    "div.lesson-summary",
    html("h1", { tabindex: -1 }, [words.record, title].filter(Boolean).join(": ")),
    former.length > 0 && [
      html("h2", words.former),
      tallies(former, words),
      html("div.answers", former.map(entry)),
      html("h2", words.current),
    ],
    tallies(rows, words),
    isComplete && html("p.notice", words.all_done),
    ideas.length > 0 && [html("h2", words.summary), html("div.revisit", ideas)],
    html("h2", words.first_answers),
    html("div.answers", chapters.map(chapter)),
    html("p.caption", words.not_proof),
  );
  const actions = html(
    "div.row",
    chip(words.contents, () => python.send({ do: "go", screen: "contents" })),
    chip(words.print, () => print()),
    chip(words.start_again, () => python.send({ do: "start-again" })),
  );
  return html("div.lesson-record", actions, summary);
}

// The summary is printed from a copy outside the app's frame, which scrolls and would cut it off.
addEventListener("beforeprint", () => {
  const summary = document.querySelector(".lesson-record .lesson-summary");
  if (summary) document.body.append(html("div.lesson-printed", summary.cloneNode(true)));
});
addEventListener("afterprint", () => document.querySelector(".lesson-printed")?.remove());
