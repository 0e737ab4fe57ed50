// The lesson's guide: one idea, a prediction, a reply and a challenge. A clicker drives it.

import { chip, html, put, set } from "../common/dom.js";
import { summary } from "./record.js";
import { stageOf } from "./stage.js";

export function mount(root, python) {
  let data, drawn;
  const current = () => data.outline[data.number - 1];
  const isOpen = () => Boolean(data.step?.choices);
  const send = (message, options) => python.send({ at: data.number, ...message }, options);
  const goTo = (to) => send({ do: "go", to });
  const answer = (number) => send({ do: "answer", answer: number });
  const [forward, backward, reset, startAgain] = ["forward", "back", "reset", "start-again"].map(
    (action) => () => send({ do: action }),
  );

  const keys = { PageDown: forward, PageUp: backward, r: reset, R: reset };
  const onKey = (event) => {
    const isTyping =
      event.key.length === 1 &&
      event.target.matches?.("select, textarea, input:not([type=range], [type=checkbox])");
    if (!(event.key in keys) || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) keys[event.key]();
  };
  // In the capture phase, so that a focused slider never sees the clicker's keys.
  window.addEventListener("keydown", onKey, { capture: true, signal: python.signal });

  const [back, again, next] = [backward, reset, forward].map((onclick) => chip("", onclick));
  const dots = html("nav", { class: "dots" });
  const [counter, title] = [html("span", { class: "caption" }), html("h1", { tabindex: -1 })];
  const [body, reply] = [html("div", { class: "body" }), html("div", { role: "status" })];
  const [task, solved] = [html("div", {}), html("p", { class: "sign", role: "status" })];
  const challenge = html("div", { class: "challenge" }, task, solved);
  const keyHelp = html("p", { class: "caption prose key-help" });
  const stage = stageOf(python, send);
  const guide = html(
    "div",
    { class: "guide" },
    html("div", { class: "top" }, dots, counter),
    title,
    body,
    reply,
    challenge,
    html("div", { class: "row moves" }, back, again, next),
    keyHelp,
  );
  put(root, html("div", { class: "lesson-step" }, guide, stage.element));

  function drawStep({ text, question, choices, reply: said, challenge: offered }, { right }, words) {
    const choice = (text, at) =>
      html("button", { class: "choice", type: "button", onclick: () => answer(at + 1) }, text);
    put(
      body,
      html("p", { class: said && "idea answered" }, text),
      question && html("p", { class: "question" }, question),
      choices && html("div", { class: "choices" }, choices.map(choice)),
    );
    const [tone, headline] =
      right === null
        ? ["", words.answer]
        : right
          ? ["right", `✓ ${words.right}`]
          : ["wrong", `✕ ${words.wrong}`];
    const chosen = right === null ? said?.chosen : `${words.you_said} “${said?.chosen}”`;
    put(
      reply,
      said &&
        html(
          "div",
          { class: `notice ${tone}` },
          html("p", {}, html("span", { class: "sign" }, headline), " ", html("b", {}, chosen)),
          html("p", {}, said.text),
        ),
    );
    put(
      task,
      offered && [
        html("p", {}, html("b", {}, `${words.challenge}: `), offered.task),
        html("details", {}, html("summary", {}, words.hint), offered.hint),
      ],
    );
  }

  function drawDots({ outline, words }) {
    const names = [...outline.map(({ title }, at) => `${words.step} ${at + 1}: ${title}`), words.summary];
    if (dots.children.length !== names.length) {
      put(
        dots,
        names.map((name, at) =>
          html("button", { type: "button", title: name, "aria-label": name, onclick: () => goTo(at + 1) }),
        ),
      );
    }
    [...dots.children].forEach((dot, at) => {
      const isHere = at + 1 === data.number;
      set(dot, {
        "aria-current": isHere && "step",
        tabindex: isHere ? 0 : -1,
        class: outline[at]?.done && "done",
      });
    });
    set(dots, { "aria-label": words.step });
  }

  return (newData) => {
    data = newData;
    const { words, outline, step } = data;
    drawDots(data);
    put(counter, step && `${data.number} ${words.of} ${outline.length}`);
    put(title, step ? current().title : words.summary);
    // Redraw only on a change, so that an open hint stays open while the learner drags.
    const wanted = JSON.stringify([data.number, step, step ? current().right : outline]);
    const hasChanged = drawn && drawn !== wanted;
    if (drawn !== wanted) {
      drawn = wanted;
      put(reply);
      if (step) drawStep(step, current(), words);
      else put(body, summary(data, goTo, startAgain));
    }
    set(challenge, { hidden: !step?.challenge, class: `challenge ${current()?.solved ? "right" : ""}` });
    put(solved, current()?.solved && `✓ ${words.solved}`);
    set(put(back, words.back), { disabled: data.number === 1 });
    set(put(again, words.reset), { hidden: !step });
    set(put(next, isOpen() ? words.reveal : words.next), {
      hidden: !step,
      class: isOpen() ? "chip" : "chip primary",
    });
    put(keyHelp, words.keys);
    guide.classList.toggle("at-end", !step);
    // The button that had the focus may be gone: carry on from the title.
    if (hasChanged && !guide.contains(document.activeElement)) title.focus({ preventScroll: true });
    return stage.draw(data.stage, data.number, words);
  };
}
