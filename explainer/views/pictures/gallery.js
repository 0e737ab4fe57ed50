// A strip of thumbnails to choose a picture from.

import { html, press, put } from "../common/dom.js";

export function galleryStrip(onChoose) {
  let data;
  const turn = (sign, label, direction) =>
    html(
      "button.turn",
      { "aria-label": label, "data-repeats": true, onclick: () => onChoose(data[direction]) },
      sign,
    );
  const [strip, others] = [html("span.thumbnails"), html("span.thumbnails")];
  const turns = [turn("‹", "Earlier pictures", "earlier"), turn("›", "Later pictures", "later")];
  const elements = [html("span.strip", turns[0], strip, turns[1]), others];

  function mark(chosen) {
    for (const button of [...strip.children, ...others.children]) press(button, button.value === chosen);
  }

  function fill(parent, pictures) {
    const buttons = pictures.map(([value, title, file], at) => {
      const onclick = ({ currentTarget }) => {
        onChoose(currentTarget.value);
        mark(currentTarget.value);
      };
      const button = Object.assign(parent.children[at] ?? html("button", { onclick }), { value, title });
      button.setAttribute("aria-label", title);
      button.style.backgroundImage = `url(${file.url})`;
      return button;
    });
    put(parent, buttons);
  }

  function show(newData) {
    // The mug and an upload belong to no strip, so the one being browsed stays.
    const isBrowsing = data && newData.others.some(([name]) => name === newData.chosen);
    if (!isBrowsing) data = newData;
    fill(strip, data.strip);
    fill(others, newData.others);
    others.style.setProperty("--kept", newData.keptOfUpload);
    mark(newData.chosen);
  }

  return { elements, show, mark };
}
