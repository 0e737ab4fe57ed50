// The Training player: drag the epoch or the threshold, and everything that depends on them follows at once.

import { html, put, set, whileSliding } from "./dom.js";
import { fixed, percent, withCommas } from "./format.js";
import { curves } from "./training-curves.js";
import { confusionMatrix, logitAxis } from "./training-dots.js";
import { gallery } from "./training-gallery.js";
import { openRun, preview, weightPicture } from "./training-run.js";
import { presetChips, settingsRow } from "./training-settings.js";

const WHOLE_RUN_MS = 7000;
const LONGEST_EPOCH_MS = 400;
const PARCELS_KEPT = 6;

// Python sends a run once. It is kept here, where it outlives a visit to another page.
const parcels = new Map();

export function mount(root, python) {
  let data, view, run, drawnEpoch;
  let playing = null;

  const redraw = (changes) => {
    Object.assign(view, changes);
    draw(preview(run, view));
  };
  const change = (changes) => {
    redraw(changes);
    python.send(view);
  };
  const retrain = (changes) => {
    stop();
    view = { ...view, settings: { ...view.settings, ...changes }, epoch: null, threshold: 0 };
    card.inert = true; // until the new run is here
    python.send(view);
  };

  const presets = presetChips(retrain);
  const settings = settingsRow(retrain);
  const play = html("button", { class: "chip primary play", type: "button", onclick: () => (playing ? pause() : start()) });
  const slider = html("input", { type: "range", min: 0, "aria-label": "Epoch" });
  const slide = () => {
    stop();
    redraw({ epoch: slider.valueAsNumber });
  };
  whileSliding(slider, python, slide, () => view);
  slider.addEventListener("pointerdown", () => stop());
  const counter = html("b", { class: "counter" });
  const meaning = html("span", { class: "caption meaning" });
  const loss = curves("Loss", "how wrong, on average", (value) => fixed(value, value < 10 ? 3 : 1));
  const accuracy = curves("Accuracy", "at threshold 0", percent);
  const weights = weightPicture();
  const axis = logitAxis(python, (threshold) => redraw({ threshold }), () => change({ threshold: 0 }), () => view);
  const matrix = confusionMatrix((cell) => {
    change({ cell: cell === view.cell ? "mistakes" : cell });
    pictures.element.scrollIntoView({ block: "nearest", behavior: "smooth" });
  });
  const pictures = gallery(python.signal);
  // Python must know the epoch before a picture can open with that epoch's model.
  pictures.element.addEventListener("pointerdown", () => playing && pause());
  const [tally, doubt, blowUp] = [html("b", {}), html("span", { class: "doubt" }), html("span", { class: "blow-up" })];
  const verdict = html("p", { class: "verdict result", role: "status" }, tally, doubt, blowUp);
  const complaint = html("p", { class: "notice problem", role: "alert", hidden: true });
  const epochs = html(
    "div",
    { class: "epochs" },
    html("div", { class: "transport" }, play, slider, counter, meaning),
    html("div", { class: "panels" }, loss.element, accuracy.element),
    weights.element,
  );
  const judging = html("div", { class: "judging" }, axis.element, matrix.element);
  const card = html("div", { class: "card" }, epochs, judging);
  python.signal.addEventListener("abort", () => cancelAnimationFrame(playing));

  function start() {
    const first = view.epoch < run.epochs ? view.epoch : 0;
    const began = performance.now();
    const tick = () => {
      const passed = (performance.now() - began) / Math.min(WHOLE_RUN_MS / run.epochs, LONGEST_EPOCH_MS);
      const epoch = Math.min(first + Math.floor(passed), run.epochs);
      python.hold();
      playing = requestAnimationFrame(tick);
      if (epoch !== view.epoch) redraw({ epoch });
      if (epoch === run.epochs) pause();
    };
    tick();
    drawPlay();
  }

  function stop() {
    cancelAnimationFrame(playing);
    playing = null;
    drawPlay();
  }

  function pause() {
    stop();
    python.send(view);
  }

  function drawPlay() {
    const word = playing ? "Pause" : "Play";
    // Replacing the text under a pressed pointer would lose the click.
    if (play.textContent !== word) set(put(play, word), { "data-shows": word });
    set(verdict, { "aria-busy": playing ? "true" : null });
  }

  function draw(answer) {
    const { epoch } = view;
    const things = data.set === "real" ? "pictures" : "sketches";
    slider.value = epoch;
    put(counter, `epoch ${epoch} of ${run.epochs}`);
    if (data.part !== "threshold" && epoch !== drawnEpoch) [loss, accuracy, weights].forEach((panel) => panel.draw(epoch));
    drawnEpoch = epoch;
    if (data.part !== "epochs") {
      axis.draw(run, view, things);
      matrix.draw(answer.confusion, data.part === "all" ? view.cell : null);
    }
    if (data.part === "all") pictures.draw(run, view, answer.shown, answer !== data.answer);
    drawVerdict(answer.confusion, things);
  }

  function drawVerdict([[horses], [, humans]], things) {
    const correct = horses + humans;
    const count = run.labels.length;
    const [low, high] = run.intervals[correct];
    const sum = data.part === "epochs" ? correct : `${horses} + ${humans} = ${correct}`;
    put(tally, `${sum} of ${count} test ${things} are right: ${percent(correct / count)}.`);
    put(doubt, ` With so few, luck matters: the 95% interval is ${percent(low)} to ${percent(high)}.`);
  }

  function showRun(parcel) {
    if (run?.parcel === parcel) return;
    stop();
    run = openRun(parcel);
    set(slider, { max: run.epochs });
    loss.show(run.loss, run.testLoss, [0, run.highestLoss], String);
    const lowest = Math.min(0.5, Math.floor(10 * Math.min(...run.accuracy, ...run.testAccuracy)) / 10);
    accuracy.show(run.accuracy, run.testAccuracy, [lowest, 1], (value) => `${Math.round(100 * value)}%`);
    weights.show(run);
  }

  function arrange(part) {
    root.dataset.part = part;
    set(epochs, { hidden: part === "threshold" });
    set(judging, { hidden: part === "epochs" });
    const all = part === "all";
    put(root, part !== "threshold" && presets.element, all && settings.element, complaint, card, verdict, all && pictures.element);
  }

  return (newData, refusal) => {
    const [runParcel, sheet] = receiveParcels(newData);
    const missing = newData.wanted.filter((name) => !parcels.has(name));
    if (missing.length) return queueMicrotask(() => python.send({ ...newData.view, missing }));
    data = newData;
    if (root.dataset.part !== data.part) arrange(data.part);
    showRun(runParcel);
    const running = playing ? { epoch: view.epoch } : {};
    view = { ...data.view, ...running };
    card.inert = false;
    set(put(complaint, refusal), { hidden: !refusal });
    set(put(blowUp, data.blowUp), { hidden: !data.blowUp });
    drawnEpoch = null;
    presets.draw(data);
    settings.draw(data);
    const source = data.set === "real" ? "Horses or Humans pictures" : "sketches";
    const offer = data.realPictures && html("a", { class: "go", href: data.realPictures.href }, data.realPictures.text);
    put(meaning, `An epoch is one pass over ${withCommas(data.trainCount)} ${source}. `, offer);
    if (sheet) pictures.show(sheet, data.set, run.labels);
    drawPlay();
    draw(playing ? preview(run, view) : data.answer);
  };
}

function receiveParcels({ wanted, parcels: arrived }) {
  const found = wanted.map((name) => parcels.get(name) ?? arrived[name]);
  wanted.forEach((name, at) => {
    parcels.delete(name);
    if (found[at]) parcels.set(name, found[at]);
  });
  while (parcels.size > PARCELS_KEPT) parcels.delete(parcels.keys().next().value);
  return found;
}
