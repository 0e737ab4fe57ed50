// One step: its idea, its question and the reply, beside the view that it is about.

import { blockDrawer } from "../common/blocks.js";
import { chip, html, put, set } from "../common/dom.js";
import { GUESSES } from "./guesses.js";
import { stageOf } from "./stage.js";

const SHOWN = "-"; // in place of an answer: reveal with no prediction

export function stepScreen(python) {
  let step, words, guess, proposals;
  const send = (message, options) => python.send({ at: step.at, ...message }, options);
  const answer = (given) => send({ do: "answer", answer: given });
  const reset = () => send({ do: "reset" });
  const prose = (selector) => {
    const element = html(selector);
    return { element, draw: blockDrawer(element, python) };
  };

  const toContents = chip("", () => python.send({ do: "go", screen: "contents" }));
  const [chapter, counter] = [html("span.chapter"), html("span.caption")];
  const dots = html("nav.lesson-dots");
  const title = html("h1", { tabindex: -1 });
  const [text, question, replies] = ["lesson-text", "lesson-question", "lesson-replies"].map((name) =>
    prose(`div.${name}`),
  );
  const [control, grid] = [html("div"), html("div.lesson-grid")];
  const check = html("button.chip.primary");
  const actions = html(
    "div.row",
    check,
    chip("", () => answer(SHOWN), { class: "chip quiet" }),
  );
  const onsubmit = (event) => {
    event.preventDefault();
    if (guess.value() === null) python.complain(words.drag_first);
    else answer(guess.value());
  };
  const form = html("form", { onsubmit }, question.element, control, actions);
  const headline = html("p.headline");
  const outcome = html("div.lesson-outcome", { tabindex: -1 }, headline, replies.element);
  const another = chip("", () => send({ do: "another" }));
  const [back, again, next] = [
    () => python.send({ do: "back" }),
    reset,
    () => python.send({ do: "next" }),
  ].map((action) => chip("", action));
  const [task, hint] = [prose("div.task"), prose("div")];
  const [taskName, hintName, solved] = [html("b"), html("summary"), html("b.solved", { role: "status" })];
  const hintBox = html("details", hintName, hint.element);
  const challenge = html("div.lesson-challenge", taskName, task.element, solved, hintBox);
  const [recapName, recap] = [html("summary"), prose("div.lesson-text")];
  const recapBox = html("details.lesson-recap", recapName, recap.element);
  const stage = stageOf(python, send);
  const element = html(
    "div.lesson-step",
    html("div.lesson-top", toContents, chapter, dots, counter),
    html("div.lesson-idea", title, recapBox, text.element),
    grid,
    html("div.lesson-ask", form, html("div", { role: "status" }, outcome), another),
    html("div.lesson-foot", html("div.row.lesson-moves", back, again, next), challenge),
    stage.element,
  );

  function drawTop() {
    const { number, title: name, place, stops } = step.chapter;
    put(toContents, words.contents);
    put(chapter, name && `${number}. ${name}`, step.isSecondLook && html("span.badge", words.second_look));
    put(counter, `${place + 1} ${words.of} ${stops.length}`);
    const dot = ({ at, title: label, done }, index) =>
      html("button", {
        type: "button",
        class: done && "done",
        title: label,
        tabindex: -1, // the contents page is the way for a keyboard
        "aria-label": `${words.step} ${index + 1}: ${label}`,
        "aria-current": index === place && "step",
        onclick: () => python.send({ do: "go", to: at }),
      });
    set(put(dots, stops.map(dot)), { "aria-label": words.step });
  }

  function drawQuestion() {
    proposals = null;
    guess =
      step.question &&
      GUESSES[step.question.kind](step.question, { words, answer, send, signal: python.signal });
    put(control, guess?.element);
    put(grid, guess?.wideElement);
    question.draw(step.question?.text ?? []);
    set(form, { hidden: !guess });
    set(actions, { hidden: !step.isOpen });
    set(put(check, words.check), { hidden: !guess?.needsCheck });
    put(actions.lastChild, words.reveal);
    set(outcome, { hidden: !step.outcome });
    if (!step.outcome) return put(headline) && replies.draw([]);

    const { right, said, truth } = step.outcome;
    guess.reveal(step.outcome);
    // Circles and the page's own ink, because ticks, crosses, green and red are the model's.
    if (right === null) put(headline, html("b", words.answer), " ", truth);
    else
      put(
        headline,
        html("b", right ? `● ${words.right}` : `○ ${words.wrong}`),
        !guess.showsSaid && html("span", `${words.you_said} ${said}`),
      );
    set(outcome, { "data-right": String(right) });
    return replies.draw(step.outcome.replies);
  }

  function drawChallenge() {
    set(challenge, { hidden: !step.challenge, "data-solved": step.solved });
    task.draw(step.challenge?.task ?? []);
    hint.draw(step.challenge?.hint ?? []);
    put(taskName, words.challenge);
    put(hintName, words.hint);
    put(solved, step.challenge && step.solved && `★ ${words.solved}`);
  }

  async function draw(newStep, newWords) {
    const before = step;
    [step, words] = [newStep, newWords];
    if (!step) return stage.draw(null);
    const isNew = before?.at !== step.at;
    // Redraw only on a change, so that a half-made guess stays while the learner moves the view.
    if (isNew || before.isOpen !== step.isOpen || before.outcome?.said !== step.outcome?.said) drawQuestion();
    if (isNew) hintBox.open = recapBox.open = false;
    drawTop();
    drawChallenge();
    put(title, step.title);
    text.draw(step.text);
    set(recapBox, { hidden: !step.recap });
    put(recapName, words.recap);
    recap.draw(step.recap ?? []);
    set(put(another, words.another), { hidden: !step.hasAnother });
    put(back, words.back);
    set(put(again, words.reset), { hidden: !step.question && !step.stage });
    set(put(next, words.next), { class: step.isOpen ? "chip" : "chip primary" });
    set(element, {
      "data-open": step.isOpen,
      "data-answered": Boolean(step.outcome),
      "data-alone": !step.stage && !guess?.wideElement,
    });
    const hasTurned = !isNew && before.isOpen !== step.isOpen;
    if (hasTurned) (step.isOpen ? title : outcome).focus({ preventScroll: true });
    await stage.draw(step.stage, step.at, words);
    if (hasTurned && step?.outcome) outcome.scrollIntoView({ block: "nearest" });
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

  const pending = () => ({ at: step.at, answer: step.isOpen && guess.isBegun() ? guess.value() : null });
  return { element, draw, reset, proposeNext, pending };
}
