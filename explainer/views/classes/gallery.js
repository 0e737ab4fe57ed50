// All the pictures of one class, in a dialog where any of them can be removed.

import { arrange, chip, html, put, set } from "../common/dom.js";
import { counted } from "../common/format.js";

export function gallery(python) {
  const title = html("h2");
  const grid = html("div.picture-cards");
  const element = html(
    "dialog.card.gallery",
    { onclose: () => isWanted && python.send({ do: "choose-class", id: classId }) },
    html(
      "div.row.heading",
      title,
      chip("Close", () => element.close()),
    ),
    grid,
  );
  let figures = new Map(); // by digest
  let isWanted = false; // by the page's state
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

  function update({ gallery: pictures, classes, chosenClass }) {
    [isWanted, classId] = [Boolean(pictures), chosenClass];
    const wanted = new Map(pictures?.map((each) => [each.digest, figures.get(each.digest) ?? figure(each)]));
    for (const [digest, old] of figures) if (!wanted.has(digest)) watcher.unobserve(old);
    figures = wanted;
    arrange(grid, [...figures.values()]);
    if (!isWanted) return element.close();
    put(title, `${classes.find(({ id }) => id === classId).name}: ${counted(figures.size, "picture")}`);
    set(element, { "aria-label": title.textContent });
    if (!element.open) element.showModal();
  }

  return { element, update };
}
