// The record: first answers, solved challenges and ideas to revisit, on one printable page.

import { chip, html } from "../common/dom.js";

// Each kind of result has a sign, and its words are the key beneath the list.
const MARKS = {
  key_right: ["✓", "right"],
  key_wrong: ["✕", "wrong"],
  key_shown: ["?", "tied"],
  solved: ["★", "right"],
  key_open: ["–", ""],
};

function markOf({ asks, wasSeen, right, solved }) {
  if (!asks) return solved ? "solved" : "key_open";
  if (!wasSeen) return "key_open";
  return { true: "key_right", false: "key_wrong", null: "key_shown" }[right];
}

function detailsOf({ asks, wasSeen, right, said, truth, rightLater, solved }, words) {
  const parts = [
    asks && !wasSeen && words.unanswered,
    right === true && said,
    right === false && `${words.you_said} ${said}`,
    wasSeen && !right && `${words.answer} ${truth}`,
    !right && rightLater && words.right_later,
    solved === true && `${asks ? "★ " : ""}${words.solved}`,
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

export function record({ title, chapters, former, isTheRooms }, words, python) {
  const goTo = (at, text) =>
    html("button", { type: "button", onclick: () => python.send({ do: "go", to: at }) }, text);
  const sign = (mark) =>
    html("span", { class: `sign ${MARKS[mark][1]}`, role: "img", "aria-label": words[mark] }, MARKS[mark][0]);
  const entry = (row) =>
    html("li", sign(markOf(row)), goTo(row.at, row.title), " ", html("span.caption", detailsOf(row, words)));
  const chapter = ({ title: name, rows }) =>
    html("section", name && html("h3", name), html("ul", rows.map(entry)));

  const rows = chapters.flatMap((each) => each.rows);
  const missed = rows.filter(({ wasSeen, right, rightLater }) => wasSeen && !right && !rightLater);
  const ideas = missed.map((row) => html("li", goTo(row.at, row.idea || row.title)));
  const isComplete = rows.every(({ asks, right, solved }) => (!asks || right) && solved !== false);
  const key = Object.keys(MARKS).map((mark) => html("span", sign(mark), words[mark]));
  return html(
    "div.lesson-record",
    html(
      "div.row.control",
      chip(words.contents, () => python.send({ do: "go", screen: "contents" })),
      chip(words.print, () => print()),
      chip(words.start_again, () => python.send({ do: "start-again" })),
    ),
    html("h1", { tabindex: -1 }, [isTheRooms ? words.room : words.record, title].filter(Boolean).join(": ")),
    former.length > 0 && [
      html("h2", words.former),
      tallies(former, words),
      html("ul.answers", former.map(entry)),
      html("h2", words.current),
    ],
    tallies(rows, words),
    isComplete && html("p.notice", words.all_done),
    ideas.length > 0 && [html("h2", words.summary), html("ul.revisit", ideas)],
    html("div.row", html("h2", words.first_answers), html("p.caption.key", key)),
    html("div.answers", chapters.map(chapter)),
    html("p.caption", isTheRooms ? words.not_kept : words.not_proof),
  );
}
