// A step's question: the control for a prediction, and then the reply.

import { chip, html, put, set } from "../common/dom.js";
import { GUESSES } from "./guesses.js";
import { prose } from "./prose.js";

const SHOWN = "-"; // in place of an answer: reveal with no prediction

export function questionBox(python, send, isViewMoved) {
  let step, guess, proposals;
  const drafts = new Map(); // what was typed or dragged at a step that was then left
  let isSent = false;
  // Only the first answer counts, so no other is taken while that one waits for Python.
  async function answer(given) {
    if (isSent) return;
    isSent = true;
    await send({ do: "answer", answer: given });
    isSent = false;
  }
  const [question, replies] = [prose("div.lesson-question"), prose("div.lesson-replies")];
  const [control, grid] = [html("div.lesson-guess"), html("div.lesson-grid")];
  const check = html("button.chip.primary");
  const giveUp = chip("", () => answer(SHOWN), { class: "chip quiet" });
  const actions = html("div.row.lesson-actions", check, giveUp);
  const onsubmit = (event) => {
    event.preventDefault();
    answer(guess.value());
  };
  const form = html("form", { onsubmit }, question.element, control, actions);
  const headline = html("p.headline");
  const outcome = html("div.lesson-outcome", { tabindex: -1 }, headline, replies.element);
  const another = chip("", () => send({ do: "another" }));

  // The answer that has been begun but not yet checked, or null.
  const begun = () => (step.isOpen && guess.isBegun() ? guess.value() : null);

  function drawQuestion(words) {
    proposals = null;
    const kind = step.question?.kind;
    guess = kind && GUESSES[kind](step.question, { words, answer, send, isViewMoved, signal: python.signal });
    put(control, guess?.element);
    put(grid, guess?.wideElement);
    question.draw(step.question?.text);
    set(form, { hidden: !guess, "data-kind": kind });
    set(actions, { hidden: !step.isOpen });
    set(put(check, words.check), { hidden: !guess?.needsCheck });
    put(giveUp, words.reveal);
    set(outcome, { hidden: !step.outcome, "data-right": step.outcome && String(step.outcome.right) });
    replies.draw(step.outcome?.replies);
    if (!step.outcome) return put(headline);

    const { right, said, truth } = step.outcome;
    guess.reveal(step.outcome);
    // Words and the page's own ink, because beside a view the ticks, crosses, green and red are the model's.
    if (right === null) return put(headline, html("b", words.answer), " ", truth);
    const yours = html("span", { class: guess.showsSaid && "is-drawn" }, `${words.you_said} ${said}`);
    return put(headline, html("b", right ? words.right : words.wrong), " ", yours);
  }

  function draw(newStep, words, isNew, isNewShowing) {
    const before = step;
    if (isNew && guess?.keepsDraft) drafts.set(before.at, begun());
    if (isNewShowing) drafts.clear();
    step = newStep;
    // Redraw only on a change, so that a half-made guess stays while the learner moves the view.
    const isChanged = isNew || before.isOpen !== step.isOpen || before.outcome?.said !== step.outcome?.said;
    if (isChanged) drawQuestion(words);
    if (isNew && step.isOpen && drafts.get(step.at)) guess.propose(drafts.get(step.at));
    set(put(another, words.another), { hidden: !step.hasAnother });
  }

  async function proposeNext() {
    if (!step.isOpen) return;
    const asked = guess;
    proposals ??= python.ask({ do: "proposals" }).then((reply) => reply?.proposals ?? []);
    const queue = await proposals;
    if (asked !== guess || !queue.length) return;
    guess.propose(queue[0]);
    queue.push(queue.shift());
  }

  return {
    element: html("div.lesson-ask", form, html("div", { role: "status" }, outcome), another),
    grid,
    outcome,
    draw,
    proposeNext,
    begun,
    // For Next, which must not lose an answer or its reply. Gives false if there is none to wait for.
    checkIfBegun() {
      if (begun() !== null) answer(begun());
      return isSent;
    },
  };
}
