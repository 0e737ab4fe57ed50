// All the pictures of one class, in a dialog where any of them can be removed.

import { chip, html, put } from "../common/dom.js";
import { counted } from "./pieces.js";

export function gallery(python) {
  const title = html("h2", { id: "classes-gallery-title" });
  const grid = html("div", { class: "picture-cards" });
  const element = html(
    "dialog",
    { class: "card gallery", "aria-labelledby": title.id },
    html(
      "div",
      { class: "row heading" },
      title,
      chip("Close", () => element.close()),
    ),
    grid,
  );
  let figures = new Map(); // by digest
  let classes = [];
  let classId;

  const figure = ({ name, file, digest }) =>
    html(
      "figure",
      {},
      html("img", { loading: "lazy", src: file.url, alt: name, title: name }),
      chip("✕", () => python.send({ do: "remove-picture", digest }), { "aria-label": `Remove ${name}` }),
    );

  async function draw() {
    const own = classes.find((each) => each.id === classId);
    const reply = own?.count && (await python.ask({ do: "list-pictures", id: classId }));
    if (!reply) return element.close();
    const wanted = new Map(
      reply.pictures.map((each) => [each.digest, figures.get(each.digest) ?? figure(each)]),
    );
    for (const [digest, old] of figures) if (!wanted.has(digest)) old.remove();
    figures = wanted;
    put(title, `${own.name}: ${counted(figures.size, "picture")}`);
    put(grid, [...figures.values()]);
  }

  function open(id) {
    classId = id;
    put(title);
    put(grid);
    element.showModal();
    draw();
  }

  function update(data) {
    classes = data.classes;
    if (element.open) draw();
  }

  return { element, open, update };
}
