// All the pictures of one class, under its name, where any of them can be removed.

import { arrange, chip, html, set } from "../common/dom.js";

export function gallery(python) {
  const element = html("div.picture-cards.gallery", { role: "group", tabindex: 0 });
  let figures = new Map(); // by digest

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

  function update(pictures, className) {
    const wanted = new Map(pictures?.map((each) => [each.digest, figures.get(each.digest) ?? figure(each)]));
    for (const [digest, old] of figures) if (!wanted.has(digest)) watcher.unobserve(old);
    figures = wanted;
    arrange(element, [...figures.values()]);
    set(element, { hidden: !figures.size, "aria-label": `All the pictures of ${className}` });
  }

  return { element, update };
}
