// One step: its idea, its question and its challenge, beside the view that it is about.

import { chip, html, put, set } from "../common/dom.js";
import { questionBox } from "./asking.js";
import { prose } from "./prose.js";
import { stageOf } from "./stage.js";

export function stepScreen(python) {
  let step, words, wasShowing;
  const send = (message, options) => python.send({ at: step.at, ...message }, options);
  const stage = stageOf(python, send);
  const asking = questionBox(python, send, stage.isMoved);

  const toContents = () => python.send({ do: "go", screen: "contents" });
  const [contents, smallContents] = [chip("", toContents), chip("☰", toContents, { class: "chip menu" })];
  const [chapter, dots, counter] = [html("span.chapter"), html("nav.lesson-dots"), html("span.caption")];
  const title = html("h1", { tabindex: -1 });
  const [text, recap, task, hint] = ["div.lesson-text", "div", "div.task", "div"].map(prose);

  function toggle(event, fold) {
    event.preventDefault();
    const others = step.unfolded.filter((each) => each !== fold);
    step = { ...step, unfolded: step.unfolded.includes(fold) ? others : [...others, fold] };
    drawFolds();
    send({ do: "unfold", folds: step.unfolded });
  }
  const foldName = (fold) => html("summary", { onclick: (event) => toggle(event, fold) });
  const [recapName, hintName] = [foldName("recap"), foldName("hint")];
  const recapBox = html("details.lesson-recap", recapName, recap.element);
  const hintBox = html("details", hintName, hint.element);
  const readOn = html("button.lesson-read-on", { type: "button", onclick: (event) => toggle(event, "text") });
  const idea = html("div.lesson-idea", text.element, readOn);
  const [taskName, solved] = [html("b.unsolved"), html("b.solved", { role: "status" })];
  const checking = html("b.checking");
  const taskLine = html("div", taskName, checking, solved, " ", task.element);
  const challenge = html("div.lesson-challenge", taskLine, hintBox);

  function reset() {
    stage.forgetPresses();
    return send({ do: "reset" });
  }
  const goOn = () => asking.checkIfBegun() || python.send({ do: "next" });
  const [back, again, next] = [() => python.send({ do: "back" }), reset, goOn].map((each) => chip("", each));

  const heading = html("div.lesson-heading", title, recapBox);
  const body = html("div.lesson-body", heading, idea, asking.grid, asking.element, stage.element);
  const element = html(
    "div.lesson-step",
    html("div.lesson-top.control", contents, chapter, dots, counter),
    body,
    html(
      "div.lesson-foot.control",
      challenge,
      html("div.row.lesson-moves", smallContents, back, again, next),
    ),
  );

  // A view can hold dozens of controls, so once its challenge is solved the next Tab goes straight to Next.
  let isJustSolved = false;
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || !isJustSolved) return;
    isJustSolved = false;
    if (event.shiftKey || event.target === next) return;
    event.preventDefault();
    next.focus();
  });

  // On a phone the words give way to the view and the question, and open again on request.
  const watcher = new ResizeObserver(() => {
    const isCut = text.element.scrollHeight > text.element.clientHeight + 2;
    set(idea, { "data-cut": isCut });
  });
  watcher.observe(text.element);
  python.signal.addEventListener("abort", () => watcher.disconnect());

  function drawTop() {
    const { heading: name, place, stops } = step.chapter;
    put(contents, words.contents);
    set(smallContents, { "aria-label": words.contents });
    const badge = step.isSecondLook && html("span.badge", words.second_look);
    put(chapter, name, badge);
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

  function drawIdea() {
    put(title, step.title);
    text.draw(step.text);
    put(readOn, words.read_on);
    set(recapBox, { hidden: !step.recap });
    put(recapName, words.recap);
    recap.draw(step.recap);
  }

  function drawFolds() {
    const isUnfolded = (fold) => step.unfolded.includes(fold);
    set(idea, { "data-unfolded": isUnfolded("text") });
    set(readOn, { "aria-expanded": String(isUnfolded("text")) });
    set(recapBox, { open: isUnfolded("recap") });
    set(hintBox, { open: isUnfolded("hint") });
  }

  function drawFoot() {
    set(challenge, { hidden: !step.challenge, "data-solved": step.solved });
    task.draw(step.challenge?.task);
    hint.draw(step.challenge?.hint);
    set(hintBox, { hidden: step.meetsGoal });
    put(taskName, !step.solved && words.challenge);
    put(checking, !step.solved && words.checking);
    put(hintName, words.hint);
    put(solved, step.challenge && step.solved && `★ ${words.solved}`);
    put(back, words.back);
    set(put(again, words.reset), { hidden: !step.question && !step.stage });
    set(put(next, words.next), { class: step.isOpen ? "chip" : "chip primary" });
  }

  async function draw(newStep, newWords, isShowing) {
    const before = step;
    [step, words] = [newStep, newWords];
    if (!step) return stage.draw(null);
    const isNewShowing = wasShowing !== isShowing;
    const isNew = before?.at !== step.at || isNewShowing;
    wasShowing = isShowing;
    isJustSolved = !isNew && (isJustSolved || (step.meetsGoal && !before.meetsGoal));
    asking.draw(step, words, isNew, isNewShowing);
    for (const drawPart of [drawTop, drawIdea, drawFolds, drawFoot]) drawPart();
    set(element, {
      "data-open": step.isOpen,
      "data-answered": Boolean(step.outcome),
      "data-challenges": Boolean(step.challenge),
      "data-alone": !step.stage && !asking.grid.firstChild,
    });
    if (isNew) body.scrollTop = 0;
    if (isNew && before?.outcome) set(idea, { "data-cut": false }); // its words may have been folded away
    const hasTurned = !isNew && before.isOpen !== step.isOpen;
    if (hasTurned) (step.isOpen ? title : asking.outcome).focus({ preventScroll: true });
    await stage.draw(step.stage, step.at, words);
    if (hasTurned && step?.outcome) asking.outcome.scrollIntoView({ block: "nearest" });
  }

  return {
    element,
    draw,
    reset,
    proposeNext: asking.proposeNext,
    pressNextButton: () => !step.meetsGoal && stage.pressNextButton(),
    pending: () => ({ at: step.at, answer: asking.begun() }),
  };
}
