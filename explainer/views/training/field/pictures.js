// The thumbnails on a plane, each cut to the width and height of its figure. One is chosen, or is being moved.

import { html, put, set } from "../../common/dom.js";
import { clamp } from "../../common/maths.js";
import { AFTER_KEYS, ARROWS, whileDragging } from "../../common/sliders.js";

const KEY_PIXELS = 5;
const WOBBLE_PX = 4; // a click may move this far
const MARGIN = 0.15; // keeps a moved thumbnail on the plane

// The figure at its present width and height.
export function drawFigure(image, { file, size, sizeInFile }, url = file.url) {
  return set(image, { src: url, style: `scale: ${size[0] / sizeInFile[0]} ${size[1] / sizeInFile[1]}` });
}

export function withSize({ figures, scale }, index, size) {
  const inputs = size.map((pixels) => (pixels - scale.middle) / scale.unit);
  return figures.with(index, { ...figures[index], size, inputs });
}

// `actions` may offer pick(index), and resize(index, size), which previews a move.
export function picturesOn(plane, python, actions = {}) {
  let data;
  // A form of its own keeps these radio buttons apart from those of any other plane.
  const element = html("form.pictures", {
    role: actions.pick ? "radiogroup" : null,
    "aria-label": actions.pick && "Pictures on the plane",
    "aria-hidden": !actions.pick && "true",
  });
  plane.area.append(element);
  const canMove = () => Boolean(actions.resize) && data.parts.includes("move");
  const moved = (index) => ({ do: "move", index, size: data.figures[index].size });

  function moveTo(index, [x, y]) {
    const { left, right, bottom, top } = data.bounds;
    const inputs = [clamp(x, left + MARGIN, right - MARGIN), clamp(y, bottom + MARGIN, top - MARGIN)];
    actions.resize(
      index,
      inputs.map((input) => Math.round(data.scale.middle + input * data.scale.unit)),
    );
  }

  function makeMovable(label, index) {
    let grabbed, isMoved;
    set(label, {
      onpointerdown(event) {
        grabbed = { event, at: plane.scale.pointOf(event), inputs: data.figures[index].inputs };
        isMoved = false;
      },
      onkeydown(event) {
        if (!canMove() || !event.shiftKey || !(event.key in ARROWS)) return;
        event.preventDefault();
        const [down, right] = ARROWS[event.key].map((each) => (each * KEY_PIXELS) / data.scale.unit);
        const [x, y] = data.figures[index].inputs;
        moveTo(index, [x + right, y - down]);
        python.send(moved(index), AFTER_KEYS);
      },
    });
    whileDragging(label, python, {
      move(event) {
        const travel = Math.hypot(
          event.clientX - grabbed.event.clientX,
          event.clientY - grabbed.event.clientY,
        );
        isMoved ||= canMove() && travel > WOBBLE_PX;
        const pointer = plane.scale.pointOf(event);
        if (isMoved)
          moveTo(
            index,
            grabbed.inputs.map((input, axis) => input + pointer[axis] - grabbed.at[axis]),
          );
      },
      message: () => (isMoved ? moved(index) : { do: "pick", index }),
    });
  }

  function thumbnail({ name }, index) {
    const onchange = () => actions.pick(index);
    const label = html(
      "label",
      { class: `point ${name}` },
      html("span.tile", html("img", { alt: "", draggable: "false" })),
      html("span.mark", { "aria-hidden": "true" }, "✕"),
      actions.pick && html("input.screen-reader-only", { type: "radio", name: "picture", onchange }),
    );
    if (actions.resize) makeMovable(label, index);
    return label;
  }

  // `areRight` is null while mistakes are not to be marked.
  return function draw(newData, areRight, places = newData.figures.map(({ inputs }) => inputs)) {
    data = newData;
    if (!element.children.length) put(element, data.figures.map(thumbnail));
    const hint = canMove() && "Shift and an arrow key move the chosen picture.";
    set(element, { "data-movable": canMove(), "aria-description": hint });
    for (const [index, figure] of data.figures.entries()) {
      const [wide, tall] = figure.size.map((pixels) => (pixels / data.scale.side).toFixed(3));
      const style = `${plane.scale.style(places[index])}; --wide: ${wide}; --tall: ${tall}`;
      const label = set(element.children[index], { style });
      const [tile, mark, radio] = label.children;
      const isWrong = Boolean(areRight) && !areRight[index];
      drawFigure(tile.firstChild, figure);
      set(mark, { hidden: !isWrong });
      set(label, { "data-wrong": isWrong });
      if (!radio) continue;
      const [kind, [width, height]] = [figure.isLying ? "human lying down" : figure.name, figure.size];
      const outcome = isWrong ? ", on the wrong side" : "";
      set(radio, { "aria-label": `A ${kind}, ${width} wide and ${height} tall${outcome}` });
      radio.checked = index === data.point;
    }
  };
}
