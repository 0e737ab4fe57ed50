// All the pictures of one class, in a dialog where any of them can be removed.

import { arrange, chip, html, put, set } from "../common/dom.js";
import { counted } from "../common/format.js";

export function gallery(python) {
  const title = html("h2", { id: "classes-gallery-title" });
  const grid = html("div.picture-cards");
  const element = html(
    "dialog.card.gallery",
    { "aria-labelledby": title.id },
    html(
      "div.row.heading",
      title,
      chip("Close", () => element.close()),
    ),
    grid,
  );
  let figures = new Map(); // by digest
  let classes = [];
  let classId;

  // Making an address for each of 2,000 pictures takes seconds, so each gets one as it comes into view.
  const files = new WeakMap();
  const watcher = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes)
      if (isIntersecting) set(target.firstChild, { src: files.get(target).url });
  });

  function figure({ name, file, digest }) {
    const remove = () => python.send({ do: "remove-picture", digest });
    const picture = html("img", { alt: name, title: name });
    const card = html("figure", picture, chip("✕", remove, { "aria-label": `Remove ${name}` }));
    files.set(card, file);
    watcher.observe(card);
    return card;
  }

  async function draw() {
    const own = classes.find((each) => each.id === classId);
    const reply = own?.count && (await python.ask({ do: "list-pictures", id: classId }));
    if (!reply) return element.close();
    const wanted = new Map(
      reply.pictures.map((each) => [each.digest, figures.get(each.digest) ?? figure(each)]),
    );
    for (const [digest, old] of figures) if (!wanted.has(digest)) watcher.unobserve(old);
    figures = wanted;
    put(title, `${own.name}: ${counted(figures.size, "picture")}`);
    arrange(grid, [...figures.values()]);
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
