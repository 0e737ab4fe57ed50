// Play, Pause and the epoch slider. `move(epoch)` previews; Python hears where it comes to rest.

import { html, put, set } from "../common/dom.js";
import { withCommas } from "../common/format.js";
import { term } from "../common/glossary.js";
import { whileSliding } from "../common/sliders.js";
import { playButton } from "./playing.js";

const WHOLE_RUN_SECONDS = 7;
const LONGEST_EPOCH_SECONDS = 0.4;

export function epochPlayer(python, move, onPlay) {
  let [epoch, epochs] = [0, 1];
  const message = () => ({ do: "epoch", epoch });
  const player = playButton(python, {
    course: () => ({
      step: epoch,
      last: epochs,
      seconds: Math.min(WHOLE_RUN_SECONDS, epochs * LONGEST_EPOCH_SECONDS),
    }),
    move: (position) => Math.floor(position) === epoch || move(Math.floor(position)),
    message,
    onPlay,
  });
  const slider = html("input.control", {
    type: "range",
    min: 0,
    "aria-label": "Epoch",
    onpointerdown: player.pause,
  });
  const slide = () => {
    player.stop();
    move(slider.valueAsNumber);
  };
  whileSliding(slider, python, slide, message);
  const counter = html("b.counter");
  const meaning = html("span.caption.meaning");
  const word = term("epoch");

  return {
    ...player,
    element: html("div.transport", player.button, slider, counter, meaning),
    draw({ player: run, pictureNoun }, epochOnShow) {
      [epoch, epochs] = [epochOnShow, run.epochs];
      set(slider, { max: epochs }).value = epoch;
      put(counter, `epoch ${epoch} of ${epochs}`);
      put(meaning, "An ", word, ` is one pass over ${withCommas(run.trainCount)} ${pictureNoun}.`);
    },
  };
}
