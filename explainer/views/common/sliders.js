// Dragging: preview while it goes on, and tell Python once, when it rests.

import { set } from "./dom.js";

// Options for `python.send`: a run of key presses is told to Python once, when it pauses.
export const AFTER_KEYS = { delay: 200 };
// Each arrow key's move, as [rows, columns].
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const WOBBLE_PX = 6; // a finger moves this far without meaning to

// What a finger that came down at `start` turns out to be doing: "drag", "scroll", or null so far.
function intentOf(start, point) {
  const [across, down] = [Math.abs(point.clientX - start.clientX), Math.abs(point.clientY - start.clientY)];
  if (Math.max(across, down) < WOBBLE_PX) return null;
  return across > down ? "drag" : "scroll";
}

// Calls `move(byPointer)` on every change of a range input, and sends `message()` when it rests.
export function whileSliding(slider, python, move, message) {
  let isHeld = false;
  let touch = null;
  let releasedAt = null;
  const grab = () => {
    isHeld = true;
    releasedAt = null;
    python.hold();
  };
  const release = () => {
    if (!isHeld) return;
    isHeld = false;
    python.send(message());
    releasedAt = slider.value;
    setTimeout(() => {
      releasedAt = null;
    });
  };
  const followFinger = () => {
    grab();
    slider.value = touch.wanted;
    touch = null;
    move(true);
  };
  set(slider, {
    onpointerdown(event) {
      if (event.pointerType === "touch") touch = { start: event, before: slider.value, wanted: slider.value };
      else if (event.button === 0) grab();
    },
    oninput() {
      // A browser moves the thumb to a finger at once, before anyone knows whether it will scroll.
      if (touch) {
        touch.wanted = slider.value;
        slider.value = touch.before;
        return;
      }
      // On release, Firefox moves the thumb to the pointer once more, which would undo any snapping.
      if (releasedAt !== null) {
        slider.value = releasedAt;
        return;
      }
      move(isHeld);
      if (!isHeld) python.send(message(), AFTER_KEYS);
    },
    ontouchmove(event) {
      if (!touch) return;
      touch.intent ??= intentOf(touch.start, event.touches[0]);
      if (touch.intent === "drag") followFinger();
    },
    ontouchend() {
      if (touch && !touch.intent) followFinger();
      touch = null;
      release();
    },
    ontouchcancel() {
      touch = null;
      release();
    },
  });
  // A drag that ends where it began fires no `change`, so listen to the pointer itself.
  for (const ending of ["pointerup", "pointercancel"]) {
    addEventListener(ending, (event) => event.pointerType === "touch" || release(), {
      signal: python.signal,
    });
  }
  return slider;
}

// The same for any element. Give it `touch-action: pan-y`, or `none` if it is also dragged up and down.
export function whileDragging(element, python, { move, message }) {
  let start = null;
  let isHeld = false;
  const follow = (event) => {
    if (!isHeld) python.hold();
    isHeld = true;
    move(event);
  };
  const release = () => {
    if (isHeld) python.send(message());
    isHeld = false;
    start = null;
  };
  const isDrag = (event) =>
    getComputedStyle(element).touchAction === "none" || intentOf(start, event) === "drag";
  return set(element, {
    onpointerdown(event) {
      if (event.button !== 0) return;
      start = event;
      element.setPointerCapture(event.pointerId);
      if (event.pointerType !== "touch") follow(event);
    },
    onpointermove(event) {
      if (start && (isHeld || isDrag(event))) follow(event);
    },
    onpointerup(event) {
      const isTap = start && !isHeld && !intentOf(start, event);
      if (isTap) follow(event);
      release();
    },
    onpointercancel: release,
  });
}
