// One of the network's first filters, sliding over the picture.

import { chip, html, press, put, set } from "../common/dom.js";
import { fixed, percent, withMinus } from "../common/format.js";
import { clamp } from "../common/maths.js";
import { AFTER_KEYS, ARROWS, whileDragging, whileSliding } from "../common/sliders.js";
import { averageOf, MAP_SIDE, paddedInputs, patchAt, resize, sums } from "./filtering.js";
import { FULL, rounded, shrink, weigh } from "./preview.js";
import { paintFilter, slidingPanels } from "./sliding-panels.js";

const PLACES_ON_THE_MAP = MAP_SIDE ** 2;
const SWEEP_MS = 8000;
const REACH = 60; // any further, and much of a figure leaves the picture
const HARDLY = 0.02; // of the average

const ONWARD =
  "This is the first layer of a real network, ResNet-18, which learned 64 such filters from photographs. Scroll down to see how its later layers lead to averages that can replace pixels as inputs.";
const SAME_WEIGHTS = ` The same weights are used at ${MAP_SIDE} × ${MAP_SIDE} places, and a sum below 0 counts as 0.`;

const onTheMap = (place) => place.map((at) => clamp(at, 0, MAP_SIDE - 1));

// `onMove(shift)` previews the picture, moved sideways.
export function slidingFilter(python, verdict, onMove) {
  let data, sliding, alteration;
  let unmovedPlace; // the patch's row and column before the picture was moved
  let inputs, totals, outcome; // of the picture on screen
  let isPythons; // whether that is the picture of Python's answer
  let sweep = null; // while it plays: the next frame's number, and how many places are done

  const panels = slidingPanels();
  const play = chip("Play", () => (sweep ? pause() : startSweep()), {
    class: "chip primary play",
    "data-repeats": true,
  });
  const choices = html("span.thumbnails", { role: "group", "aria-label": "Filter" });
  const filters = html("span.row.filters.control", html("span", "filter"), choices);
  const slider = html("input.control", {
    type: "range",
    min: -REACH,
    max: REACH,
    step: 2,
    "aria-label": "Move the picture",
  });
  const shift = html("span.value");
  const move = html("span.slide.control", html("span", "move the picture"), slider, shift);
  const onward = html("p.caption.prose.page-only", ONWARD);
  const element = html(
    "div.card.sliding",
    panels.element,
    html("div.row.steering", play, filters, move, onward),
  );

  whileSliding(
    slider,
    python,
    () => onMove(slider.valueAsNumber),
    () => ({ do: "alter", alteration }),
  );
  const pointMessage = () => ({
    do: "point",
    at: [unmovedPlace[1], unmovedPlace[0]].map((at) => Math.ceil((at * FULL) / MAP_SIDE)),
  });
  for (const square of panels.squares) {
    const follow = ({ clientX, clientY }) => {
      const { left, top, width } = square.getBoundingClientRect();
      moveTo([clientY - top, clientX - left].map((along) => Math.floor((along / width) * MAP_SIDE)));
    };
    whileDragging(square, python, { move: follow, message: pointMessage });
  }
  set(panels.squares[0], { role: "group", "aria-label": "Move the patch with the arrow keys", onkeydown });
  python.signal.addEventListener("abort", stopSweep);

  function onkeydown(event) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    moveTo(place().map((at, axis) => at + ARROWS[event.key][axis]));
    python.send(pointMessage(), AFTER_KEYS);
  }

  const columnsMoved = () => Math.round((alteration.shift_x * MAP_SIDE) / FULL);
  const place = () => onTheMap([unmovedPlace[0], unmovedPlace[1] + columnsMoved()]);

  function moveTo(wanted) {
    const [row, column] = onTheMap(wanted);
    unmovedPlace = onTheMap([row, column - columnsMoved()]);
    stopSweep();
    drawPlace();
  }

  // It starts slowly, so that single places can be seen.
  function startSweep() {
    const began = performance.now();
    const tick = () => {
      const passed = (performance.now() - began) / SWEEP_MS;
      const done = 1 + Math.floor(PLACES_ON_THE_MAP * (0.02 * passed + 0.98 * passed ** 3));
      if (done < PLACES_ON_THE_MAP) sweep = { frame: requestAnimationFrame(tick), done };
      else stopSweep();
      drawPlace();
    };
    set(put(play, "Pause"), { "data-playing": true });
    tick();
  }

  function stopSweep() {
    cancelAnimationFrame(sweep?.frame);
    sweep = null;
    set(put(play, "Play"), { "data-playing": false });
  }

  function pause() {
    moveTo(sweptPlace());
    python.send(pointMessage());
  }

  const sweptPlace = () => [Math.floor((sweep.done - 1) / MAP_SIDE), (sweep.done - 1) % MAP_SIDE];

  function drawPlace() {
    const [row, column] = sweep ? sweptPlace() : place();
    const [total, { bias }] = [totals[row * MAP_SIDE + column], sliding.filters[sliding.number - 1]];
    const previewed = { products: rounded(total, 2) - rounded(bias, 2), bias, total };
    const isAnswered = isPythons && String([row, column]) === String(sliding.place);
    panels.showMap(totals, sweep?.done ?? PLACES_ON_THE_MAP, outcome.average);
    panels.showPlace([row, column], patchAt(inputs, [row, column]), isAnswered ? sliding.atPlace : previewed);
  }

  function prepare(newData) {
    data = newData;
    sliding = data.sliding;
    if (!sliding) return stopSweep();
    unmovedPlace = sliding.unmovedPlace;
    panels.prepare(sliding);
    set(filters, { hidden: !sliding.has("filters") });
    set(move, { hidden: !sliding.has("move") });
    set(play, { hidden: !sliding.has("patch") });
    element.classList.toggle("without-patch", !sliding.has("patch"));
    set(panels.squares[0], { tabindex: sliding.has("patch") && 0 });
    set(onward, { hidden: !data.isWholePage });
    if (!choices.children.length) put(choices, sliding.filters.map(filterButton));
    for (const [at, button] of [...choices.children].entries()) press(button, at + 1 === sliding.number);
  }

  function filterButton({ weights }, at) {
    const canvas = html("canvas.pixelated");
    paintFilter(canvas, weights);
    const onclick = () => python.send({ do: "filter", number: at + 1 });
    return html("button", { type: "button", "aria-label": `Filter ${at + 1}`, onclick }, canvas);
  }

  function show(altered, title, newAlteration, isLive) {
    alteration = newAlteration;
    isPythons = !isLive && alteration === data.alteration;
    inputs = paddedInputs(resize(altered, sliding.mixture), sliding);
    totals = sums(inputs, sliding.filters[sliding.number - 1]);
    outcome = (isPythons && sliding.now) || previewOutcome(altered);
    slider.value = alteration.shift_x;
    put(shift, withMinus(alteration.shift_x));
    panels.showPicture(altered, title);
    drawPlace();
    if (!sliding.has("verdict")) return;
    if (alteration.shift_x && !isLive) verdict.say(...comparison(sliding.unmoved, outcome));
    else {
      const hint = sliding.has("move") && !isLive && html("span.control", " Now move the picture.");
      verdict.say("The map is bright where the picture looks like the filter.", [SAME_WEIGHTS, hint]);
    }
  }

  function previewOutcome(altered) {
    const { pixelModel } = sliding;
    const shrunk = shrink(altered, Math.sqrt(pixelModel.weights.length / 3));
    return { average: averageOf(totals), humanShare: weigh(shrunk.inputs, pixelModel).answer.human_share };
  }

  return { element, prepare, show };
}

const withShare = ({ humanShare }) => ` (${percent(Math.max(humanShare, 1 - humanShare))})`;

function comparison(before, after) {
  const change =
    Math.abs(after.average - before.average) <= HARDLY * before.average
      ? "The map moved, but its average hardly changed"
      : "Part of the picture is cut off, so the average changed";
  const [was, is] = [before, after].map(({ humanShare }) => (humanShare > 0.5 ? "human" : "horse"));
  const shares = `${percent(before.humanShare)} → ${percent(after.humanShare)}`;
  return [
    `${change}: ${fixed(before.average, 3)} → ${fixed(after.average, 3)}.`,
    was === is
      ? ` The pixel model has different weights at each place. Its share for human: ${shares}.`
      : html(
          "b",
          ` The pixel model changed from ${was}${withShare(before)} to ${is}${withShare(after)}: its weights differ at each place.`,
        ),
  ];
}
