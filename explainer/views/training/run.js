// A whole run: drag the epoch or the threshold, and everything that depends on them follows at once.

import { blockDrawer } from "../common/blocks.js";
import { html, put, set } from "../common/dom.js";
import { percent, withMinus } from "../common/format.js";
import { count, judge } from "./counting.js";
import { learningCurves } from "./curves.js";
import { logitAxis } from "./dots.js";
import { cellGallery } from "./gallery.js";
import { confusionMatrix } from "./matrix.js";
import { epochPlayer } from "./player.js";
import { settingsPanel } from "./settings.js";
import { weightPicture } from "./weights.js";

export function mount(root, python) {
  let data, place;
  const has = (part) => data.parts.includes(part);
  const preview = (change) => {
    Object.assign(place, change);
    draw();
  };

  const player = epochPlayer(python, (epoch) => preview({ epoch }));
  const curves = learningCurves();
  const weights = weightPicture("Weights", "The weights, as a picture");
  const axis = logitAxis(python, (threshold) => preview({ threshold }));
  axis.element.addEventListener("pointerdown", player.pause, { capture: true });
  const matrix = confusionMatrix((name) => {
    preview({ cell: name === place.cell ? "mistakes" : name });
    python.send({ do: "cell", cell: place.cell });
    gallery.element.scrollIntoView({ block: "nearest", behavior: "smooth" });
  });
  const gallery = cellGallery(python.signal);
  // Python must know the epoch before a picture can open with that epoch's model.
  set(gallery.element, { onpointerdown: player.pause, onfocusin: player.pause });
  const settings = settingsPanel((name, value) => {
    player.pause();
    python.send({ do: "setting", name, value });
  });
  const [lead, notices] = [html("p", { class: "prose result" }), html("div", { class: "stack" })];
  const drawNotices = blockDrawer(notices, python);
  const [epochs, judging] = [html("div", { class: "epochs" }), html("div", { class: "judging" })];
  const card = html("div", { class: "card" });
  const [tally, source, blowUp] = [html("b", {}), html("small", {}), html("small", { class: "blow-up" })];
  const verdict = html("p", { class: "verdict result sticks", role: "status" }, tally, " ", source, blowUp);

  function arrange() {
    put(epochs, data.curves.length > 0 && curves.element, has("weights") && weights.element);
    put(judging, has("dots") && axis.element, has("matrix") && matrix.element);
    put(card, has("player") && player.element, epochs, judging);
    put(
      root,
      has("settings") && [lead, settings.element],
      notices,
      card,
      has("verdict") && verdict,
      has("pictures") && gallery.element,
    );
  }

  // Without Python's counts, this is a preview.
  function draw(pythonCounts) {
    if (has("player")) player.draw(data, place.epoch);
    if (data.curves.length) curves.draw(place.epoch);
    if (has("weights")) weights.draw(data.weights, place.epoch);
    if (!data.test) return;
    const pictures = judge(data.test, place);
    const { confusion, inCell } = pythonCounts ?? count(pictures, place);
    axis.draw({ pictures, threshold: place.threshold, reach: data.test.reach, things: data.things });
    matrix.draw(confusion, has("pictures") ? place.cell : null);
    if (has("pictures"))
      gallery.draw(
        data.gallery,
        place.cell,
        inCell.map((index) => pictures[index]),
        !pythonCounts,
      );
    drawVerdict(confusion, pictures.length);
  }

  function drawVerdict([[horses], [, humans]], total) {
    const correct = horses + humans;
    const [low, high] = new Float64Array(data.test.intervals.bytes).subarray(2 * correct);
    const sum = matrix.element.isConnected ? `${horses} + ${humans} = ${correct}` : correct;
    const model = data.fileTitle ?? `the run at epoch ${place.epoch}`;
    put(tally, `${sum} of ${total} test ${data.things} are right: ${percent(correct / total)}.`);
    put(
      source,
      `From ${model}, with threshold ${withMinus(place.threshold)}. The 95% interval is ${percent(low)} to ${percent(high)}.`,
    );
    set(verdict, { "aria-busy": player.isPlaying() && "true" });
  }

  return (newData) => {
    data = newData;
    if (!has("player")) player.pause();
    const isPlaying = player.isPlaying() && place.epoch <= data.player.epochs;
    place = isPlaying ? { ...data.place, epoch: place.epoch } : { ...data.place };
    if (data.curves.length) curves.show(data.curves);
    if (has("settings")) settings.show(data.settings);
    put(lead, data.settings?.notice);
    put(blowUp, data.blowUp);
    drawNotices(data.notices);
    arrange();
    draw(isPlaying ? null : data.counts);
  };
}
