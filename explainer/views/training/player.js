// Play, Pause and the epoch slider. `move(epoch)` previews; Python hears where it comes to rest.

import { chip, html, put, set } from "../common/dom.js";
import { withCommas } from "../common/format.js";
import { term } from "../common/glossary.js";
import { whileSliding } from "../common/sliders.js";

const WHOLE_RUN_MS = 7000;
const LONGEST_EPOCH_MS = 400;

export function epochPlayer(python, move) {
  let [epoch, epochs] = [0, 1];
  let frame = null;
  const message = () => ({ do: "epoch", epoch });
  const button = chip("Play", () => (frame ? pause() : play()), {
    class: "chip primary play",
    "data-repeats": true,
  });
  const slider = html("input", {
    type: "range",
    min: 0,
    "aria-label": "Epoch",
    onpointerdown: () => pause(),
  });
  const slide = () => {
    showPlaying(null);
    move(slider.valueAsNumber);
  };
  whileSliding(slider, python, slide, message);
  const counter = html("b.counter");
  const meaning = html("span.caption.meaning");
  const word = term("epoch");
  python.signal.addEventListener("abort", () => showPlaying(null));

  function play() {
    const first = epoch < epochs ? epoch : 0;
    const began = performance.now();
    const tick = () => {
      const passed = (performance.now() - began) / Math.min(WHOLE_RUN_MS / epochs, LONGEST_EPOCH_MS);
      const reached = Math.min(first + Math.floor(passed), epochs);
      showPlaying(requestAnimationFrame(tick));
      if (reached !== epoch) move(reached);
      if (reached === epochs) pause();
    };
    tick();
  }

  function pause() {
    if (!frame) return;
    showPlaying(null);
    python.send(message());
  }

  function showPlaying(nextFrame) {
    cancelAnimationFrame(frame);
    frame = nextFrame;
    set(put(button, frame ? "Pause" : "Play"), { "data-playing": Boolean(frame) });
  }

  return {
    element: html("div.transport", button, slider, counter, meaning),
    play,
    pause,
    isPlaying: () => Boolean(frame),
    draw({ player, pictureNoun }, epochOnShow) {
      [epoch, epochs] = [epochOnShow, player.epochs];
      set(slider, { max: epochs }).value = epoch;
      put(counter, `epoch ${epoch} of ${epochs}`);
      put(meaning, "An ", word, ` is one pass over ${withCommas(player.trainCount)} ${pictureNoun}.`);
    },
  };
}
