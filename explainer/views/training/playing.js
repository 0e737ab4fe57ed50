// The Play button. The browser already holds every step, and Python hears where playing comes to rest.

import { chip, put, set } from "../common/dom.js";

const isShortcut = ({ ctrlKey, metaKey, key }) => (ctrlKey || metaKey) && key?.length === 1;

// `course()` gives { step, last, seconds }: where it is now, where it ends, and how long all of it takes.
// `move(position)` previews a place, which may lie between two steps. `message(step)` is for Python.
// With an `easing` above 1, the first steps, which change most, get more of the time.
export function playButton(python, { course, move, message, easing = 1, onPlay }) {
  let [frame, position] = [null, 0];
  const button = chip("Play", () => (frame ? pause() : play()), {
    class: "chip primary play",
    "data-repeats": true,
  });

  function play() {
    const { step, last, seconds } = course();
    const before = step < last ? (step / last) ** (1 / easing) : 0;
    const began = performance.now();
    const tick = () => {
      const fraction = Math.min(before + (performance.now() - began) / (1000 * seconds), 1);
      // The run may have been swapped for a shorter one since Play was pressed.
      position = Math.min(Math.max(last * fraction ** easing, step % last), course().last);
      showPlaying(requestAnimationFrame(tick));
      if (fraction < 1) move(position);
      else pause();
    };
    onPlay?.();
    tick();
  }

  function pause() {
    if (!frame) return;
    showPlaying(null);
    move(Math.floor(position));
    python.send(message(Math.floor(position)));
  }

  function showPlaying(nextFrame) {
    cancelAnimationFrame(frame);
    frame = nextFrame;
    set(put(button, frame ? "Pause" : "Play"), { "data-playing": Boolean(frame) });
  }

  python.signal.addEventListener("abort", () => showPlaying(null));
  return {
    button,
    play,
    pause,
    stop: () => showPlaying(null),
    isPlaying: () => Boolean(frame),
    position: () => position,
    // Python must know the step before a tab, a link, Undo or another page can use it.
    pauseOnLeaving(root) {
      const early = { capture: true, signal: python.signal };
      addEventListener("click", (event) => event.composedPath().includes(root) || pause(), early);
      addEventListener("keydown", (event) => isShortcut(event) && pause(), early);
      addEventListener("popstate", pause, early);
    },
  };
}
