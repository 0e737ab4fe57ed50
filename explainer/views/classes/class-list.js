// The first card: a row for each class. The chosen row has the ways to add pictures.

import { arrange, chip, html, put, redrawer, set } from "../common/dom.js";
import { acceptDrops, uploadButton } from "../common/files.js";
import { counted } from "../common/format.js";
import { gallery } from "./gallery.js";
import { importer } from "./importer.js";
import { photoBooth } from "./photo-booth.js";
import { card } from "./pieces.js";

export function classList(python, onCameraStart) {
  let rows = new Map(); // by the class's id
  const list = html("ul.class-list");
  const imports = importer(python);
  const booth = photoBooth(python, imports.addFrames);
  const allPictures = gallery(python);
  let latest;
  let chosenId;

  const restart = chip("", () =>
    python.send({ do: latest.onlySketches ? "start-empty" : "back-to-sketches" }),
  );
  const adder = chip("+ Class", addClass, { "aria-label": "Add a class" });
  const element = card(1, "Classes", [restart, adder], list, imports.element, allPictures.element);

  async function addClass() {
    const { data } = await python.send({ do: "add-class" });
    if (data) choose(data.classes.at(-1).id);
  }

  function choose(id) {
    if (id !== chosenId) booth.camera.stop();
    chosenId = id;
    for (const [rowId, row] of rows) set(row.element, { "aria-current": rowId === id && "true" });
  }

  function classRow(id, rules) {
    const name = html("input.field.name", {
      maxlength: rules.longestName,
      onchange: () => python.send({ do: "rename", id, name: name.value }),
      onkeydown: (event) => event.key === "Enter" && name.blur(),
    });
    const files = { accept: `${rules.pictureTypes},.zip`, multiple: true, mostMegabytes: rules.zipMegabytes };
    const addFiles = (chosen) => imports.addFiles(id, chosen);
    const upload = uploadButton("Upload", files, python, addFiles);
    const film = chip("Camera", () => {
      onCameraStart();
      row.append(booth.element);
      booth.open(id, rules);
    });
    const remove = chip("✕", () => python.send({ do: "remove-class", id }));
    const strip = html("div.strip");
    const row = html(
      "li",
      { onclick: () => choose(id), onfocusin: () => choose(id) },
      html("div.row.title", name, html("span.row.tools.when-chosen", upload, film, remove)),
      strip,
    );
    const drawStrip = redrawer(strip, (own) =>
      own.count
        ? [
            own.newest.map((file) => html("img", { src: file.url, alt: "" })),
            html("button.count", { onclick: () => allPictures.open(id) }, counted(own.count, "picture")),
          ]
        : html(
            "p.caption",
            "No pictures yet. ",
            html("span.when-chosen", `${rules.enoughPictures} or more work best.`),
            html("span.until-chosen", "Press here to add some."),
          ),
    );
    let shownName;
    function update(own, index) {
      // Leave a name alone while it is being typed.
      if (document.activeElement !== name || shownName !== own.name) name.value = own.name;
      shownName = own.name;
      set(name, { "aria-label": `Name of class ${index + 1}` });
      set(upload.firstChild, { "aria-label": `Upload pictures for ${own.name}` });
      set(film, { "aria-label": `Camera for ${own.name}` });
      const isNeeded = latest.classes.length <= rules.fewestClasses;
      set(remove, { "aria-label": `Remove the class ${own.name}`, hidden: isNeeded });
      drawStrip(own);
    }
    return { element: acceptDrops(row, files, python, addFiles), update };
  }

  function update(data) {
    latest = data;
    const ids = data.classes.map((own) => own.id);
    rows = new Map(ids.map((id) => [id, rows.get(id) ?? classRow(id, data.rules)]));
    const elements = [...rows.values()].map((row) => row.element);
    arrange(list, elements);
    for (const [index, own] of data.classes.entries()) rows.get(own.id).update(own, index);
    choose(ids.includes(chosenId) ? chosenId : ids[0]);
    set(adder, { disabled: ids.length >= data.rules.mostClasses });
    put(restart, data.onlySketches ? "Start empty" : "Back to sketches");
    imports.update(data);
    allPictures.update(data);
  }

  return { element, update, camera: booth.camera };
}
