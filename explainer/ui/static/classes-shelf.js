// Step 1 of Own classes: a row for each class, with its name, its pictures and the ways to add more.

import { actionsTo, camera, chooseFiles, counted, heading, onChange, problemNote } from "./classes-parts.js";
import { chip, html, put, set } from "./dom.js";
import { withCommas } from "./format.js";

export function mount(root, python) {
  const actions = actionsTo(python);
  const rows = new Map();
  const list = html("ul", { class: "class-list" });
  const messages = html("div", { class: "messages", "aria-live": "polite" });
  let latest;
  let filming;

  const webcam = camera({
    signal: python.signal,
    onFrame: (frame) => actions.send({ do: "add-frame", key: filming, frame }),
    burst: 10,
    hint: "Move between pictures: near-identical frames flatter the result.",
  });
  const adder = chip("+ Class", () => actions.send({ do: "add-class" }), { "aria-label": "Add a class" });
  const restart = chip("", () => actions.send({ do: latest.justSketches ? "start-empty" : "start-with-sketches" }));
  put(root, heading(1, "Classes", restart, adder), list, messages);

  function classRow(key) {
    const send = (action) => actions.send({ key, ...action });
    const select = () => key !== latest.selected && send({ do: "select" });
    const name = html("input", {
      class: "field name",
      maxlength: latest.rules.longestName,
      onchange: () => send({ do: "rename", name: name.value }),
      onkeydown: (event) => event.key === "Enter" && name.blur(),
    });
    const count = html("span", { class: "caption count" });
    const upload = chip("Upload", () => chooseFiles("shelf"));
    const film = chip("Camera", () => {
      filming = key;
      element.append(webcam.element);
      webcam.open();
    });
    const icon = (sign, action) => html("button", { type: "button", class: "icon", onclick: () => send(action) }, sign);
    const remove = icon("✕", { do: "remove-class" });
    const newer = icon("‹", { do: "turn-page", by: -1 });
    const older = icon("›", { do: "turn-page", by: 1 });
    const strip = html("div", { class: "strip" });
    const element = html(
      "li",
      { onclick: select },
      html("div", { class: "row title" }, name, count, upload, film, remove),
      html("div", { class: "pictures" }, newer, strip, older),
    );
    const drawPictures = onChange((pictures) =>
      put(strip, pictures.length ? pictures.map(thumbnail) : html("p", { class: "caption" }, "No pictures yet. 20 or more work best.")),
    );
    let shownName;
    const update = (own, index) => {
      // Leave a name alone while it is being typed.
      if (document.activeElement !== name || shownName !== own.name) name.value = shownName = own.name;
      set(name, { "aria-label": `Name of class ${index}` });
      set(element, { "aria-current": key === latest.selected && "true" });
      set(upload, { "aria-label": `Upload pictures for ${own.name}` });
      set(film, { "aria-label": `Camera for ${own.name}` });
      set(remove, { "aria-label": `Remove the class ${own.name}`, disabled: latest.classes.length <= latest.rules.fewest });
      set(newer, { "aria-label": `Newer pictures of ${own.name}`, disabled: own.page === 0 });
      set(older, { "aria-label": `Older pictures of ${own.name}`, disabled: own.page === own.pages - 1 });
      put(count, counted(own.count, "picture"));
      drawPictures(own.pictures);
    };
    return { element, update };
  }

  const thumbnail = ({ digest, name, url }) =>
    html(
      "div",
      { class: "thumbnail" },
      html("img", { src: url, alt: name, title: name }),
      html("button", { type: "button", "aria-label": `Remove ${name}`, onclick: () => actions.send({ do: "remove-picture", digest }) }, "✕"),
    );

  const drawMessages = onChange(({ problem, added, undo }) =>
    put(
      messages,
      [problem, ...(added?.refusals ?? [])].map(problemNote),
      added && addedNote(added),
      undo && html("p", { class: "row caption" }, undo, chip("Undo", () => actions.send({ do: "undo" }))),
    ),
  );

  return (data) => {
    latest = data;
    actions.answered();
    for (const [key, row] of rows) {
      if (data.classes.some((own) => own.key === key)) continue;
      if (key === filming) webcam.close();
      row.element.remove();
      rows.delete(key);
    }
    data.classes.forEach((own, index) => {
      if (!rows.has(own.key)) rows.set(own.key, classRow(own.key));
      const row = rows.get(own.key);
      if (list.children[index] !== row.element) list.insertBefore(row.element, list.children[index] ?? null);
      row.update(own, index);
    });
    adder.disabled = data.classes.length >= data.rules.most;
    put(restart, data.justSketches ? "Start empty" : "Back to sketches");
    drawMessages({ problem: data.problem, added: data.added, undo: data.undo });
  };
}

function addedNote({ kept, leftOut, leftOutCount }) {
  const summary = `Added ${counted(kept, "picture")}.`;
  if (!leftOutCount) return kept > 0 && html("p", { class: "caption" }, summary);
  const unlisted = leftOutCount - leftOut.length;
  return html(
    "div",
    { class: "notice left-out" },
    html("b", {}, `${summary} Left out ${withCommas(leftOutCount)}:`),
    html("ul", { tabindex: 0, "aria-label": "Left out" }, [...leftOut, unlisted && `And ${unlisted} more.`].map((line) => line ? html("li", {}, line) : null)),
  );
}
