// A whole run: drag the epoch or the threshold, and everything that depends on them follows at once.

import { blockDrawer } from "../common/blocks.js";
import { html, put, set } from "../common/dom.js";
import { percent, withMinus } from "../common/format.js";
import { term } from "../common/glossary.js";
import { count, judge } from "./counting.js";
import { learningCurves } from "./curves.js";
import { logitAxis } from "./dots.js";
import { epochPlayer } from "./epoch-player.js";
import { cellGallery } from "./gallery.js";
import { confusionMatrix } from "./matrix.js";
import { panelToggles } from "./panels.js";
import { precisionAndRecall } from "./precision.js";
import { rocChart, rocCurve } from "./roc.js";
import { samplePictures } from "./samples.js";
import { settingsPanel } from "./settings.js";
import { weightPicture } from "./weights.js";

export function mount(root, python) {
  let data, place;
  const panels = panelToggles(python);
  const has = (part) => data.parts.includes(part);
  const preview = (change) => {
    Object.assign(place, change);
    draw(true);
  };

  const [epochs, judging] = [html("div.epochs"), html("div.judging")];
  const player = epochPlayer(
    python,
    (epoch) => preview({ epoch }),
    // The page's tabs must not name an epoch that is no longer on show.
    () => has("panels") && python.send({ do: "playing" }),
  );
  const curves = learningCurves();
  const weights = weightPicture("Weights", "The weights, as a picture");
  const axis = logitAxis(python, (threshold) => preview({ threshold }));
  axis.element.addEventListener("pointerdown", player.pause, { capture: true });
  const matrix = confusionMatrix((name) => {
    player.pause();
    preview({ cell: name === place.cell ? "mistakes" : name });
    python.send({ do: "cell", cell: place.cell });
    gallery.element.scrollIntoView({ block: "nearest", behavior: "smooth" });
  });
  const fractions = precisionAndRecall((name) => set(judging, { "data-points-at": name }));
  const roc = rocChart();
  const samples = samplePictures();
  const gallery = cellGallery(python);
  // Python must know the epoch before a picture, a tab or another page can use that epoch's model.
  set(gallery.element, { onpointerdown: player.pause, onfocusin: player.pause });
  panels.element.addEventListener("click", player.pause, { capture: true });
  player.pauseOnLeaving(root);
  const settings = settingsPanel((name, value) => {
    player.pause();
    python.send({ do: "setting", name, value });
  });
  const [lead, notices] = [html("p.lead.prose.page-only"), html("div.stack")];
  const drawNotices = blockDrawer(notices, python);
  const card = html("div.card");
  const [tally, source, blowUp] = [html("b"), html("small"), html("small.blow-up")];
  const verdict = html("p.verdict.sticks", { role: "status" }, tally, " ", source, blowUp);

  function layOut() {
    put(epochs, data.curves.length > 0 && curves.element, has("weights") && weights.element);
    put(
      judging,
      has("dots") && axis.element,
      has("matrix") && matrix.element,
      has("roc") && [fractions.element, roc.element, roc.explanation],
    );
    // These stay in the card while hidden, since rearranging it would take the focus from a toggle.
    set(samples.element, { hidden: !has("samples") });
    set(settings.element, { hidden: !has("settings") });
    put(
      card,
      has("player") && player.element,
      epochs,
      samples.element,
      panels.element,
      settings.element,
      judging,
    );
    set(gallery.element, { hidden: !has("pictures") });
    put(root, lead, notices, card, has("verdict") && verdict, gallery.element);
  }

  function redraw() {
    layOut();
    draw(place.epoch !== data.place.epoch);
  }

  function draw(isPreview) {
    if (has("player")) player.draw(data, place.epoch);
    if (data.curves.length) curves.draw(place.epoch);
    if (has("weights")) weights.draw(data.weights, place.epoch);
    if (!data.test) return;
    const pictures = judge(data.test, place);
    const { confusion, inCell } = isPreview ? count(pictures, place) : data.counts;
    if (has("dots"))
      axis.draw({
        pictures,
        threshold: place.threshold,
        reach: data.test.reach,
        pictureNoun: data.pictureNoun,
      });
    if (has("matrix")) matrix.draw(confusion, has("pictures") ? place.cell : null);
    if (has("pictures"))
      gallery.draw(
        data.gallery,
        place,
        inCell.map((index) => pictures[index]),
        isPreview,
      );
    if (has("roc")) {
      fractions.draw(confusion);
      roc.draw(isPreview ? rocCurve(pictures) : data.roc, confusion);
    }
    drawVerdict(confusion, pictures.length);
  }

  function drawVerdict([[horses], [, humans]], total) {
    const correct = horses + humans;
    const [low, high] = new Float64Array(data.test.intervals.bytes).subarray(2 * correct);
    const sum = has("matrix") ? `${horses} + ${humans} = ${correct}` : correct;
    const model = data.fileTitle ?? `the run at epoch ${place.epoch}`;
    put(tally, `${sum} of ${total} test ${data.pictureNoun} are right: ${percent(correct / total)}.`);
    const interval =
      has("matrix") && ` On more like these, expect ${percent(low)} to ${percent(high)} (95% interval).`;
    put(source, `From ${model}, with threshold ${withMinus(place.threshold)}.`, interval);
    set(verdict, { "aria-busy": player.isPlaying() && "true" });
  }

  return (newData) => {
    const startsPlaying = !data && newData.startsPlaying;
    data = newData;
    panels.show(data);
    if (!has("player")) player.pause();
    const isPlaying = player.isPlaying() && place.epoch <= data.player.epochs;
    place = isPlaying ? { ...data.place, epoch: place.epoch } : { ...data.place };
    if (data.curves.length) curves.show(data);
    if (data.settings) settings.show(data.settings);
    if (data.samples) samples.show(data.samples, data.pictureNoun);
    put(lead, data.recipe && introduction(data.recipe));
    put(blowUp, data.blowUp);
    drawNotices(data.notices);
    redraw();
    if (!startsPlaying) return;
    if (matchMedia("(prefers-reduced-motion)").matches) python.refresh();
    else player.play();
  };
}

function introduction({ preset, title, notice }) {
  if (preset !== "steady") return [html("b", `${title}. `), notice];
  return [
    html("b", "What do many steps do? "),
    term("step", "Gradient descent"),
    " repeats the step on batches of pictures. The ",
    term("loss"),
    " falls, and a figure emerges in the weights.",
  ];
}
