// A picture shrinks to numbers, and the numbers add up to one logit.

import { blockDrawer } from "../common/blocks.js";
import { html, put, set } from "../common/dom.js";
import { term } from "../common/glossary.js";
import { breakingControls } from "./breaking.js";
import { drawerRow } from "./drawers.js";
import { galleryStrip } from "./gallery.js";
import { modelControls } from "./models.js";
import { ownPictures } from "./own.js";
import { flowPanels } from "./panels.js";
import { alter, changesIn, isAltered, shrink, UNALTERED, weigh } from "./preview.js";
import { slidingFilter } from "./sliding.js";
import { sumLine } from "./sum.js";
import { pixelTrace } from "./trace.js";
import { unpack } from "./unpacking.js";
import { verdictLine } from "./verdict.js";

const LEADS = {
  pixels: () => [
    html("b", "Pick a picture."),
    [" Pixels times learned weights add up to one logit: that is ", term("logistic regression"), "."],
  ],
  features: () => [
    html("b", "Pick a picture."),
    [" A network makes 512 maps of it, and their averages are its ", term("features"), "."],
    html("span.if-room", " Our model learned a weight for each."),
  ],
  filter: () => [
    html("b", "Drag the small square."),
    " A filter does the same multiply-and-add, one small patch at a time.",
  ],
};
const WHILE_LIVE = "These tabs explain a still picture. Press Freeze to keep what the camera sees.";

export function mount(root, python) {
  let data; // Python's latest, unpacked
  let alteration;
  let frame = null; // from the camera, in place of the picture
  let result; // Python's answer for what is on screen, or null while there is only a preview
  let own;

  const preview = (altered) => {
    [alteration, result] = [altered, frame && result];
    draw();
  };
  const [panels, models, sum, verdict] = [flowPanels(), modelControls(python), sumLine(), verdictLine()];
  const trace = pixelTrace(python, panels, () => drawers.open("trace"));
  const breaking = breakingControls(python, panels, trace.point, preview);
  const filter = slidingFilter(python, verdict, (shift_x) => preview({ ...alteration, shift_x }));
  const gallery = galleryStrip((picture) => {
    own.camera.stop();
    python.send({ do: "choose", picture });
  });
  const card = html("div.card", panels.element, sum.element);
  const drawers = drawerRow(root, card, python, draw, {
    trace: { title: "Trace a pixel", element: trace.element, parts: ["trace"] },
    break: { title: "Break it", element: breaking.element, parts: ["alter"] },
    filter: { title: "Slide a filter", element: filter.element, parts: [] },
    model: { title: "Change the model", element: models.element, parts: ["models", "sizes", "tested"] },
  });
  const [lead, chooser] = [html("p.lead.prose.page-only"), html("div.chooser.control")];
  const [notices, layers] = [html("div.stack.notices"), html("div.layers.page-only")];
  const [drawNotices, drawLayers] = [blockDrawer(notices, python), blockDrawer(layers, python)];
  const wantsFeatures = () => Boolean(data.now.features);

  // Every number between a picture and its logit. Features can only come from Python.
  function numbersOf(altered, fromPython) {
    if (wantsFeatures()) return { altered, ...fromPython };
    const shrunk = shrink(altered, data.side);
    const weighed = data.model && weigh(shrunk.inputs, data.model);
    return { altered, ...shrunk, ...weighed, weights: data.model?.weights };
  }

  function draw() {
    const altered = alter(frame ?? data.pixels, alteration);
    const title = (frame ? "your camera" : data.picture.title) + changesIn(alteration);
    if (data.sliding) return filter.show(altered, title, alteration, Boolean(frame));
    const numbers = { ...numbersOf(altered, result ?? data.now), ...result };
    const hasBefore = Boolean(data.model) && isAltered(alteration) && !frame;
    const awaitsFeatures = wantsFeatures() && !result;
    root.classList.toggle("awaiting-features", awaitsFeatures);
    panels.showPicture(altered, title);
    if (!wantsFeatures()) panels.showPixels(numbers);
    else if (result) panels.showFeatures(result.features);
    breaking.show(alteration, hasBefore && data.has("weights"));
    trace.show(numbers);
    if (!data.model) return;
    panels.showEvidence(numbers.places);
    sum.show(numbers.answer, hasBefore ? data.before.answer : null);
    if (awaitsFeatures) verdict.say("Finding the features…");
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

  const onCamera = {
    start() {
      python.coverTabs(WHILE_LIVE);
      if (!isAltered(alteration)) return;
      alteration = UNALTERED;
      python.send({ do: "alter", alteration });
    },
    frame: showFrame,
    stop(isFrozen) {
      python.coverTabs("");
      if (!isFrozen) showFrame(null);
    },
    wantsFeatures,
    features(ofFrame) {
      if (own.camera.state === "on" && wantsFeatures()) result = ofFrame;
    },
  };

  function prepare() {
    const mode = data.sliding ? "filter" : wantsFeatures() ? "features" : "pixels";
    if (root.dataset.mode !== mode) put(lead, LEADS[mode]());
    root.dataset.mode = mode;
    root.classList.toggle("whole", Boolean(data.isWholePage));
    root.classList.toggle("unweighed", !data.has("weights"));
    set(lead, { hidden: !data.isWholePage });
    set(chooser, { hidden: !data.gallery });
    set(card, { hidden: mode === "filter" });
    set(sum.element, { hidden: !data.has("weights") && !data.has("share") });
    set(verdict.element, { hidden: !(data.sliding ?? data).has("verdict") });
    drawers.prepare(data);
    filter.prepare(data);
    if (data.gallery) {
      own ??= ownPictures(root, python, data.gallery, onCamera);
      put(chooser, gallery.elements, own.element);
      gallery.show(data.gallery);
    }
    if (mode === "filter") return;
    panels.prepare(data);
    trace.prepare(data);
    models.prepare(data);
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
    [data, alteration] = [unpacked, packed.alteration];
    const inDrawers = [trace.element, breaking.element, models.element];
    put(
      root,
      lead,
      chooser,
      notices,
      card,
      filter.element,
      verdict.element,
      drawers.element,
      inDrawers,
      layers,
    );
    prepare();
    showFrame(own?.camera.state === "on" ? frame : null);
    await Promise.all([drawNotices(data.notices), models.drawNotices(data.modelNotices)]);
    drawers.keepInView();
    await drawLayers(data.layers);
  };
}
