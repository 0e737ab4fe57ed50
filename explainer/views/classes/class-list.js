// The first card: a row for each class. The chosen row has the ways to add pictures.

import { arrange, chip, html, isEnter, put, redrawer, set } from "../common/dom.js";
import { acceptDrops, uploadButton } from "../common/files.js";
import { counted, withCommas } from "../common/format.js";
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

  const restart = chip("", startAgain);
  const adder = chip("+ Class", () => python.send({ do: "add-class" }), { "aria-label": "Add a class" });
  const element = card(1, "Classes", [restart, adder], list, imports.element);

  async function startAgain() {
    const { onlySketches, ownPictures } = latest;
    const { data } = await python.send({ do: onlySketches ? "start-empty" : "back-to-sketches" });
    if (data && ownPictures && !onlySketches)
      imports.say(
        data,
        `Removed ${counted(ownPictures, "picture")}, and all that was learned. Undo brings them back.`,
      );
  }

  function choose(id) {
    if (id === chosenId) return;
    markChosen(id);
    python.send({ do: "choose-class", id });
  }

  function markChosen(id) {
    if (id !== chosenId) booth.camera.stop();
    chosenId = id;
    for (const [rowId, row] of rows) set(row.element, { "aria-current": rowId === id && "true" });
  }

  function classRow(id, rules) {
    const name = html("input.field.name", {
      maxlength: rules.longestName,
      onfocus: () => choose(id),
      onchange: () => python.send({ do: "rename", id, name: name.value }),
      onkeydown: (event) => isEnter(event) && name.blur(),
    });
    const files = { accept: `${rules.pictureTypes},.zip`, multiple: true, mostMegabytes: rules.zipMegabytes };
    const addFiles = (chosen) => imports.addFiles(id, chosen);
    const upload = uploadButton("Upload", files, python, addFiles);
    const film = chip("Camera", () => {
      onCameraStart();
      row.append(booth.element);
      booth.open(
        latest.classes.find((own) => own.id === id),
        rules,
      );
    });
    const remove = chip("✕", () => python.send({ do: "remove-class", id }));
    const toggleGallery = () => {
      const isOpen = id === chosenId && latest.gallery;
      markChosen(id);
      python.send({ do: "choose-class", id, gallery: !isOpen });
    };
    const strip = html("div.strip");
    const row = html(
      "li",
      { onclick: () => choose(id) },
      html("div.row.title", name, html("span.row.tools.when-chosen.control", upload, film, remove)),
      strip,
    );
    const drawStrip = redrawer(strip, (own) =>
      own.count
        ? [
            own.newest.map((file) => html("img", { src: file.url, alt: "" })),
            html(
              "button.count",
              { onclick: toggleGallery },
              withCommas(own.count),
              " ",
              html("span", own.count > 1 ? "pictures" : "picture"),
            ),
          ]
        : html(
            "p.caption",
            html("span.when-chosen", `No pictures yet. ${rules.enoughPictures} or more work best.`),
            html("span.until-chosen", "Press here to add pictures."),
          ),
    );
    let shownName;
    function update(own, index) {
      // Leave a name alone while it is being typed.
      if (!name.matches(":focus") || shownName !== own.name) name.value = own.name;
      shownName = own.name;
      set(name, { "aria-label": `Name of class ${index + 1}` });
      set(upload.firstChild, { "aria-label": `Upload pictures for ${own.name}` });
      set(film, { "aria-label": `Camera for ${own.name}` });
      const isNeeded = latest.classes.length <= rules.fewestClasses;
      set(remove, { "aria-label": `Remove the class ${own.name}`, hidden: isNeeded });
      drawStrip(own);
      const isChosen = own.id === latest.chosenClass;
      strip.querySelector(".count")?.setAttribute("aria-expanded", isChosen && Boolean(latest.gallery));
      if (!isChosen) return;
      if (strip.nextSibling !== allPictures.element) strip.after(allPictures.element);
      allPictures.update(latest.gallery, own.name);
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
    markChosen(data.chosenClass);
    set(adder, { disabled: ids.length >= data.rules.mostClasses });
    put(restart, restartName(data));
    booth.update(data);
    imports.update(data);
  }

  return { element, update, camera: booth.camera, clearReport: imports.clearReport };
}

function restartName({ onlySketches, ownPictures }) {
  if (onlySketches) return "Start empty";
  return ownPictures ? `Remove my ${counted(ownPictures, "picture")}` : "Back to sketches";
}
