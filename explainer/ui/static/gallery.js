// A strip of thumbnails to choose a picture from.

import { html, put, set } from "./dom.js";

export function mount(root, python) {
  let data;
  const shelves = html("select", { class: "field", "aria-label": "Pictures to browse", onchange: () => python.send(`${shelves.value}:0`) });
  const turn = (sign, label, direction) =>
    html("button", { class: "turn", type: "button", "aria-label": label, onclick: () => python.send(data[direction]) }, sign);
  const [labelled, others] = [html("span", { class: "thumbnails" }), html("span", { class: "thumbnails" })];
  put(root, shelves, html("span", { class: "strip" }, turn("‹", "Earlier pictures", "earlier"), labelled, turn("›", "Later pictures", "later")), others);

  function mark(chosen) {
    for (const button of root.querySelectorAll("[data-name]")) {
      set(button, { "aria-pressed": String(button.dataset.name === chosen) });
    }
  }

  function thumbnail(name, title, style) {
    const onclick = () => {
      mark(name);
      python.send(name);
    };
    return html("button", { type: "button", "data-name": name, "aria-label": title, title, style, onclick });
  }

  return (newData) => {
    const isSameStrip = data?.sheet === newData.sheet && data?.upload === newData.upload;
    data = newData;
    if (!isSameStrip) {
      const last = data.pictures.length - 1;
      const buttons = data.pictures.map(([name, title], at) =>
        thumbnail(name, title, `background: url(${data.sheet}) ${(100 * at) / last}% / auto 100%`),
      );
      const isLabelled = (button) => button.dataset.name.includes(":");
      put(labelled, buttons.filter(isLabelled));
      put(others, buttons.filter((button) => !isLabelled(button)), data.upload && thumbnail("upload", "your picture", `background: url(${data.upload}) 0 / cover`));
    }
    put(shelves, data.shelves.map(([value, title]) => html("option", { value }, title)));
    shelves.value = data.shelf;
    mark(data.chosen);
  };
}
