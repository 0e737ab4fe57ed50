// A picture shrinks to numbers, and the numbers add up to one logit.

import { blockDrawer } from "../common/blocks.js";
import { html, put, set } from "../common/dom.js";
import { term } from "../common/glossary.js";
import { breakingControls, modelControls } from "./controls.js";
import { drawerRow } from "./drawers.js";
import { galleryStrip } from "./gallery.js";
import { ownPictures } from "./own.js";
import { flowPanels } from "./panels.js";
import { alter, isAltered, shrink, UNALTERED, weigh } from "./preview.js";
import { sumLine, verdictLine } from "./sum.js";
import { pixelTrace } from "./trace.js";

export function mount(root, python) {
  let data; // Python's latest, unpacked
  let alteration;
  let frame = null; // from the camera, in place of the picture
  let result; // Python's answer for what is on screen, or null while there is only a preview
  let own;

  const panels = flowPanels();
  const trace = pixelTrace(panels, () => drawers.open(trace.element));
  const breaking = breakingControls(python, panels, trace.point, (altered) => {
    [alteration, result] = [altered, frame && result];
    draw();
  });
  const gallery = galleryStrip((picture) => {
    own.camera.stop();
    python.send({ do: "choose", picture });
  });
  const [models, sum, verdict] = [modelControls(python), sumLine(), verdictLine()];
  const drawers = drawerRow(root, onOpen, [
    { title: "Trace a pixel", element: trace.element, parts: ["trace"] },
    { title: "Break it", element: breaking.element, parts: ["alter"] },
    { title: "Change the model", element: models.element, parts: ["models", "sizes", "tested"] },
  ]);
  const idea = [
    " Pixels times learned weights add up to one logit: that is ",
    term("logistic regression"),
    ".",
  ];
  const lead = html("p.lead.prose", html("b", "Pick a picture."), idea);
  const [chooser, notices] = [html("div.chooser"), html("div.stack.notices")];
  const card = html("div.card", panels.element, sum.element);
  const drawNotices = blockDrawer(notices, python);

  function onOpen(drawer) {
    // The network takes a second or two to load, so it starts before anyone has chosen it.
    if (drawer === models.element && data.choices.models.includes("features")) python.ask({ do: "warm up" });
    draw();
  }

  // Every number between a picture and its logit. Features can only come from Python.
  function numbersOf(altered, ofFeatures) {
    if (ofFeatures.features) return { altered, ...ofFeatures };
    const shrunk = shrink(altered, data.side);
    const weighed = data.model && weigh(shrunk.inputs, data.model);
    return { altered, ...shrunk, ...weighed, weights: data.model?.weights };
  }

  function draw() {
    const numbers = { ...numbersOf(alter(frame ?? data.pixels, alteration), result ?? data.now), ...result };
    const hasBefore = Boolean(data.model) && isAltered(alteration) && !frame;
    const awaitsFeatures = wantsFeatures() && !result;
    root.classList.toggle("awaiting-features", awaitsFeatures);
    panels.showPicture(numbers.altered, frame ? "your camera" : data.picture.title);
    if (numbers.features) panels.showFeatures(numbers.features);
    else panels.showPixels(numbers);
    breaking.show(alteration, hasBefore && data.has("weights"));
    trace.show(numbers);
    if (!data.model) return;
    panels.showEvidence(numbers.places);
    sum.show(numbers.answer, hasBefore ? data.before.answer : null);
    if (awaitsFeatures) verdict.wait();
    else verdict.show(numbers, data, frame ? null : data.picture.trueClass);
  }

  function showFrame(newFrame) {
    if (!newFrame) result = python.isEditing() ? null : data.now;
    else if (!frame || !wantsFeatures()) result = null;
    frame = newFrame;
    gallery.mark(frame ? null : data.gallery?.chosen);
    set(verdict.element, { "aria-live": frame && "off" }); // or a screen reader would never stop talking
    draw();
  }

  const wantsFeatures = () => Boolean(data.now.features);
  const onCamera = {
    frame: showFrame,
    stop: () => showFrame(null),
    wantsFeatures,
    features(ofFrame) {
      if (own.camera.state === "on" && wantsFeatures()) result = ofFrame;
    },
  };

  function prepare() {
    set(lead, { hidden: !data.isWholePage });
    set(chooser, { hidden: !data.gallery });
    set(sum.element, { hidden: !data.has("weights") && !data.has("share") });
    set(verdict.element, { hidden: !data.has("verdict") });
    root.classList.toggle("whole", data.isWholePage);
    root.classList.toggle("unweighed", !data.has("weights"));
    root.classList.toggle("of-features", Boolean(data.now.features));
    drawers.prepare(data);
    panels.prepare(data);
    models.prepare(data);
    if (data.gallery) {
      own ??= ownPictures(root, python, data.gallery, onCamera);
      put(chooser, gallery.elements, own.element);
      gallery.show(data.gallery);
    }
    if (data.model) {
      const { altered, places } = numbersOf(alter(data.pixels, UNALTERED), data.before);
      sum.prepare(data);
      breaking.prepare(altered, places, data.before.answer);
    }
  }

  let newest;
  return async (packed) => {
    newest = packed;
    const unpacked = await unpack(packed, data);
    if (newest !== packed || (data && python.isEditing())) return;
    const arrivesAltered = isAltered(packed.alteration) && !(data && isAltered(alteration));
    [data, alteration] = [unpacked, packed.alteration];
    put(root, lead, chooser, notices, card, verdict.element, drawers.elements);
    prepare();
    showFrame(own?.camera.state === "on" ? frame : null);
    if (arrivesAltered) drawers.open(breaking.element);
    await drawNotices(data.notices);
  };
}

async function unpack(data, earlier) {
  const { pixels } = data.picture;
  return {
    now: {},
    ...data,
    has: (part) => data.parts.includes(part),
    pixels: pixels === earlier?.picture.pixels ? earlier.pixels : await inflate(pixels),
    model: data.model && { ...data.model, weights: new Float32Array(data.model.weights.bytes) },
  };
}

async function inflate(file) {
  const inflated = new Blob([file.bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}
