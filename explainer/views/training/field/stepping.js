// Take a step, Play and Start again, for the three views of the plane.

import { chip } from "../../common/dom.js";
import { stepButton } from "../../common/formula.js";
import { playButton } from "../playing.js";

// The `python` that it returns says which part of the page speaks, and ends Play before any other edit.
export function playingView(root, host, part, options) {
  const send = (message, how) => host.send({ part, ...message }, how);
  const player = playButton({ ...host, send }, { ...options, message: (steps) => ({ do: "play", steps }) });
  const afterPausing =
    (act) =>
    (...values) => {
      player.pause();
      return act(...values);
    };
  const python = { ...host, hold: afterPausing(host.hold), send: afterPausing(send) };
  player.pauseOnLeaving(root);
  return {
    player,
    python,
    stepButtons: [stepButton(() => python.send({ do: "step" })), player.button],
    restartButton: chip("Start again", () => python.send({ do: "restart" })),
  };
}
