// The end of the lesson: what went well, and what to revisit.

import { html } from "../common/dom.js";

export function summary({ outline, words }, goTo, startAgain) {
  const tally = (steps, field, label) =>
    html(
      "p",
      { class: "card" },
      html("b", {}, `${steps.filter((step) => step[field]).length} ${words.of} ${steps.length}`),
      label,
    );
  const reasons = ({ asks, right, solved }) =>
    [
      right === false && html("span", { class: "sign wrong" }, `✕ ${words.wrong}`),
      asks && right === null && html("span", {}, words.unanswered),
      solved === false && html("span", {}, words.unsolved),
    ].filter(Boolean);
  const toRevisit = outline.flatMap((step, at) => {
    const why = html("span", { class: "caption" }, reasons(step));
    const button = html(
      "button",
      { class: "choice", type: "button", onclick: () => goTo(at + 1) },
      html("b", {}, `${at + 1}. ${step.title}`),
      why,
    );
    return why.children.length ? [button] : [];
  });
  return [
    html(
      "div",
      { class: "tallies" },
      tally(
        outline.filter(({ asks }) => asks),
        "right",
        words.predictions,
      ),
      tally(
        outline.filter(({ solved }) => solved !== null),
        "solved",
        words.challenges,
      ),
    ),
    toRevisit.length
      ? html("div", { class: "revisit" }, toRevisit)
      : html("p", { class: "notice right" }, words.all_done),
    html("p", {}, html("button", { class: "chip", type: "button", onclick: startAgain }, words.start_again)),
  ];
}
