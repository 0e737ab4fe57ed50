// A picture shrinks to numbers, and the numbers add up to one logit.

import { html, put, set } from "./dom.js";
import { alter, FULL, weigh } from "./flow-arithmetic.js";
import { breakingControls, modelControls, UNALTERED } from "./flow-controls.js";
import { earlierPanels, FEATURE_PLACES, flowPanels } from "./flow-panels.js";
import { showVerdict, sumAndCurve } from "./flow-sum.js";
import { pixelTrace } from "./flow-trace.js";

const PATCH = 100;

export function mount(root, python) {
  let data, settings, pixels, weights, numbers, newest;
  let traced = { x: 0.5, y: 0.5 };
  let isMovingPatch = false;
  const cells = () => (data.features ? FEATURE_PLACES : data.side);
  const tracedCell = () => [traced.y, traced.x].map((along) => Math.min(Math.max(Math.floor(along * cells()), 0), cells() - 1));

  const preview = (fields) => {
    settings = { ...settings, alteration: { ...settings.alteration, ...fields } };
    draw(null);
  };
  const change = (fields) => {
    preview(fields);
    python.send(settings);
  };
  const patchAtTrace = () => {
    const [left, top] = [traced.x, traced.y].map((along) => Math.min(Math.max(Math.round(along * FULL - PATCH / 2), 0), FULL - PATCH));
    return { blank: [left, top, left + PATCH, top + PATCH] };
  };

  const models = modelControls((fields) => {
    settings = { ...settings, ...fields };
    models.show(settings, data);
    python.send(settings);
  });
  const breaking = breakingControls(python, {
    preview,
    change,
    state: () => settings,
    toggleBlank: () => {
      traced = { x: 0.5, y: 0.5 };
      change(settings.alteration.blank ? { blank: null } : patchAtTrace());
    },
  });
  const panels = flowPanels({
    point(x, y, isPressed) {
      traced = { x, y };
      if (!(isPressed && settings.alteration.blank)) return drawTrace();
      isMovingPatch = true;
      python.hold();
      preview(patchAtTrace());
    },
    release() {
      if (isMovingPatch) python.send(settings);
      isMovingPatch = false;
    },
    step(across, down) {
      const [row, column] = tracedCell();
      traced = { x: (column + across + 0.5) / cells(), y: (row + down + 0.5) / cells() };
      drawTrace();
    },
    press: () => settings.alteration.blank && change(patchAtTrace()),
  });
  const [trace, earlier] = [pixelTrace(), earlierPanels()];
  const sum = sumAndCurve(earlier.element);
  const [pixelVerdict, featureVerdict] = [0, 1].map(() => html("p", { role: "status" }));
  const note = html("div", { class: "note" });
  const card = html("div", { class: "card" }, models.element, panels.element, trace.element, sum.element);

  function drawTrace() {
    const [row, column] = tracedCell();
    panels.showMark(row, column, cells(), Boolean(data.features));
    if (data.features) trace.showPlace(numbers.altered, data.features.places, row, column, FEATURE_PLACES);
    else trace.showPixel(numbers, row, column);
  }

  // With no answer from Python yet, the browser's own sum stands in. Features have to wait for Python.
  function draw(answer) {
    const { features, truth } = data;
    const isAltered = Object.keys(UNALTERED).some((field) => settings.alteration[field] !== UNALTERED[field]);
    const before = isAltered && (data.before ?? data.answer);
    numbers = weigh(alter(pixels, settings.alteration), weights, data.side, data.answer.bias);
    root.classList.toggle("awaiting-features", Boolean(features) && !answer);
    root.classList.toggle("has-patch", settings.alteration.blank !== null);
    panels.showPicture(numbers.altered, data.title);
    if (features) {
      panels.showFeatures(features);
      sum.show(features.answer, isAltered && features.before);
      showVerdict(featureVerdict, { name: "Features say", answer: features.answer, before: isAltered && features.before, truth });
    } else {
      panels.showPixels(numbers);
      sum.show(answer ?? numbers.answer, before);
    }
    set(featureVerdict, { hidden: !features });
    showVerdict(pixelVerdict, { name: features ? "Pixels say" : "The model says", answer: answer ?? numbers.answer, before, truth });
    breaking.show(settings.alteration, isAltered);
    drawTrace();
  }

  return async (newData) => {
    newest = newData;
    const [newPixels, newWeights] = await Promise.all([
      newData.pixels === data?.pixels ? pixels : fetchPixels(newData.pixels),
      newData.weights === data?.weights ? weights : fetchWeights(newData.weights),
    ]);
    if (newest !== newData) return;
    [data, pixels, weights] = [newData, newPixels, newWeights];
    if (!python.isEditing()) settings = data.settings;
    if (!root.children.length) put(root, card, html("div", { class: "verdicts" }, pixelVerdict, featureVerdict), breaking.element, note);
    root.classList.toggle("compact", data.compact);
    models.show(settings, data);
    showNote(note, data);
    const { logit } = data.features?.before ?? data.before ?? data.answer;
    earlier.show(weigh(alter(pixels, UNALTERED), weights, data.side, data.answer.bias), data.features, logit);
    draw(python.isEditing() ? null : data.answer);
  };
}

function showNote(note, { truth, trainedOn, crop, compact }) {
  const words = `The model learned only from ${trainedOn} of horses and humans. It must answer horse or human, whatever it is shown.`;
  set(note, { hidden: compact || truth !== null });
  if (!crop) return put(note, words);
  const [left, top, right, bottom] = crop.box.map((edge) => 100 * edge);
  const kept = html("i", { style: `inset: ${top}% ${100 - right}% ${100 - bottom}% ${left}%` });
  const whole = html("span", { class: "crop" }, html("img", { src: crop.preview, alt: "Your whole picture, with the square that was kept" }), kept);
  put(note, whole, `${words} It sees the centre square of your ${crop.size.join("×")} picture.`);
}

async function fetchPixels(address) {
  const inflated = (await fetch(address)).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}

const fetchWeights = async (address) => new Float32Array(await (await fetch(address)).arrayBuffer());
