// Taking pictures for a class with the camera, with advice on what to take next.

import { Camera } from "../common/camera.js";
import { chip, html, put, set } from "../common/dom.js";
import { counted } from "../common/format.js";
import { switchButton } from "./pieces.js";

const BURST = 10;
const BURST_GAP_MS = 350;
const LONGEST_GAP_MS = 2000;
// By the number of scenes so far.
const NEXT_SCENE = [
  `Hold it in view, and press Take\u00a0${BURST}.`,
  "Now show it from another angle.",
  "Now show it against another background.",
  "Now show it closer, or in other light.",
];

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const seconds = () => Date.now() / 1000;

// `onFrames(id, files, taken)` gets the pictures, and the time of each in seconds.
export function photoBooth(python, onFrames) {
  const camera = new Camera(python, draw);
  const burst = chip(`Take ${BURST}`, () => python.protect(take(BURST), "Your burst of pictures"), {
    class: "chip primary burst",
  });
  const one = chip("Take 1", () => take(1), { "data-repeats": true });
  const close = chip("Close camera", () => camera.stop());
  const controls = html("div.row");
  const guide = html("p.guide", { "aria-live": "polite" });
  const element = html("div.booth.control", { hidden: true }, camera.video, controls, guide);
  const lastTaken = new Map(); // by the class's id
  let own; // the class that is being filled
  let rules;
  let counting; // the last count of its scenes, with its number of pictures at the time
  let isTaking = false;

  function draw() {
    element.hidden = camera.state === "off";
    for (const button of [one, burst]) set(button, { disabled: camera.state !== "on" });
    put(controls, burst, one, switchButton(camera), close);
  }

  async function take(count) {
    if (isTaking) return;
    isTaking = true;
    const [{ id }, files, taken] = [own, [], []];
    const isStillWanted = () => camera.state === "on" && own.id === id;
    // Frames that follow each other closely count as one scene, so a new burst waits its turn.
    const start = count > 1 ? (lastTaken.get(id) ?? 0) + rules.burstSeconds + 0.1 : 0;
    while (isStillWanted() && seconds() < start) {
      put(burst, `In ${Math.ceil(start - seconds())}…`);
      await pause(100);
    }
    while (isStillWanted() && files.length < count) {
      taken.push(seconds());
      lastTaken.set(id, seconds());
      files.push(camera.photo());
      if (files.length === count) break;
      put(burst, `${files.length} of ${count}`);
      // A slow camera may still be showing the frame that was just taken.
      await Promise.all([pause(BURST_GAP_MS), Promise.race([camera.nextFrame(), pause(LONGEST_GAP_MS)])]);
    }
    put(burst, `Take ${BURST}`);
    isTaking = false;
    if (files.length) onFrames(id, files, taken);
  }

  async function countScenes() {
    const { id, count } = own;
    const found = await python.ask({ do: "count-scenes", id }, { quietly: true });
    if (!found || own.id !== id || own.count !== count) return;
    const isSameAgain = count > counting?.count && found.scenes > 0 && found.scenes <= counting.scenes;
    counting = { ...found, count };
    put(guide, advice(found, isSameAgain, rules));
  }

  function open(chosen, itsRules) {
    [own, rules, counting] = [chosen, itsRules, null];
    put(guide);
    camera.start();
    countScenes();
  }

  function update({ classes }) {
    if (camera.state === "off") return;
    const before = own;
    own = classes.find(({ id }) => id === before.id) ?? before;
    if (own.count !== before.count) countScenes();
  }

  return { element, camera, open, update };
}

function advice({ scenes, isTested }, isSameAgain, { enoughScenes, burstSeconds }) {
  const dots = Array.from({ length: enoughScenes }, (_, at) => (at < scenes ? "●" : "○")).join("");
  const isEnough = scenes >= enoughScenes && isTested;
  const next = isEnough ? "More will make the score surer." : (NEXT_SCENE[scenes] ?? "Take another.");
  return [
    html("span.dots", { "aria-hidden": "true" }, dots),
    html("b", isEnough ? `${counted(scenes, "scene")}: enough to test.` : stillNeeded(scenes, enoughScenes)),
    " ",
    isSameAgain && `That was too like the last one, or within ${burstSeconds} seconds of it. `,
    next,
  ];
}

function stillNeeded(scenes, enough) {
  if (!scenes) return `Take ${enough} different scenes.`;
  return `${counted(Math.max(enough - scenes, 1), "more scene")} to take.`;
}
