// Loads a view's script and stylesheet. The script exports `mount(root, python)`, which builds its
// elements once and returns `update(data)`.

import { chip, html } from "./dom.js";

const stylesheets = new Map();

// "training/shortcut" is training/shortcut.js, with the class training-shortcut. "scores/view" has scores.
export async function mountPart(name, parent, python) {
  const module = await load(new URL(`../${name}`, import.meta.url), parent);
  if (python.signal.aborted) return () => {};
  const root = html("div", { class: `live ${name.replace(/\/view$/, "").replaceAll("/", "-")}` });
  parent.append(root);
  return module.mount(root, python);
}

// For a part that can be left before its page is.
export function lifetimeWithin(signal) {
  const lifetime = new AbortController();
  signal.addEventListener("abort", () => lifetime.abort(), { signal: lifetime.signal });
  return lifetime;
}

// A crowded network drops requests.
async function load(path, parent) {
  try {
    const [module] = await Promise.all([import(`${path}.js`), loadStyles(`${path}.css`)]);
    return module;
  } catch (error) {
    console.error(error);
    dispatchEvent(new Event("part-missing"));
    const notice = html("p.notice.problem", { role: "alert" }, "Part of this page did not arrive. ");
    parent.append(notice);
    // A browser remembers a failed import until the page is reloaded, which loses no work.
    notice.append(chip("Try again", () => location.reload()));
    return new Promise(() => {});
  }
}

export function loadStyles(href) {
  if (!stylesheets.has(href)) {
    const loading = new Promise((onload, onerror) => {
      document.head.append(
        html("link", { rel: "stylesheet", href: import.meta.resolve(href), onload, onerror }),
      );
    });
    stylesheets.set(href, loading);
  }
  return stylesheets.get(href);
}
