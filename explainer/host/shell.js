// What surrounds every page: the pipeline strip, and the tools that are the same everywhere.

import { html, put, set } from "../views/common/dom.js";
import { GLOSSARY } from "../views/common/glossary.js";
import { linkPanel } from "./link-panel.js";
import { myWorkPanel } from "./my-work.js";

const hint = (verb, step, keys) => [verb, step?.name, keys].filter(Boolean).join(" ");

export function shell(visit) {
  const { menu, pipeline } = visit.settings;
  const stages = Object.entries(pipeline).map(([name, path]) =>
    html("li", html("a.go", { href: `./${path}` }, name)),
  );
  const strip = html("nav.pipeline", { "aria-label": "From picture to accuracy" }, html("ol", stages));

  const step = (name, sign) =>
    html(
      "button",
      {
        "aria-label": name,
        "data-repeats": true,
        onclick: () => visit.step(name.toLowerCase()),
      },
      html("span.sign", sign),
      html("span.word", name),
    );
  const [undo, redo] = [step("Undo", "↶"), step("Redo", "↷")];
  const presenter = html("input", {
    type: "checkbox",
    role: "switch",
    onchange: () => visit.present(presenter.checked),
  });
  const panels = {
    "My work": myWorkPanel(visit),
    Link: linkPanel(visit),
    Words: glossaryPanel(visit.signal),
  };
  const openers = Object.entries(panels).map(([name, panel]) => {
    set(panel, { role: "dialog", "aria-label": name });
    return Object.assign(html("button", name), { popoverTargetElement: panel });
  });
  const tools = html(
    "div.host-tools",
    undo,
    redo,
    openers,
    html("label.presenter-switch", presenter, "Present"),
  );

  function draw({ page, history, changes }) {
    for (const stage of stages) stage.classList.toggle("here", menu[page].stages.includes(stage.textContent));
    set(strip, { hidden: !menu[page].stages.length });
    const [last, next] = [history.past.length && history.present, history.future.at(-1)];
    const isUndoing = changes.some(({ kind }) => kind === "undo");
    set(undo, { disabled: !last && !changes.length, title: hint("Undo", last, "(Ctrl+Z)") });
    set(redo, { disabled: !next && !isUndoing, title: hint("Redo", next, "(Ctrl+Shift+Z)") });
    presenter.checked = visit.isPresenting;
  }

  return {
    element: html(
      "div.host-shell",
      strip,
      tools,
      Object.values(panels),
      visit.question.element,
      visit.notices.element,
    ),
    draw,
  };
}

function glossaryPanel(signal) {
  const entries = Object.entries(GLOSSARY).map(([word, meaning]) =>
    html("div", html("dt", word), html("dd", meaning)),
  );
  const panel = html("div.host-panel.glossary", { popover: "auto", tabindex: 0 });
  const explain = ({ target }) => {
    const word = target.closest("[data-term]")?.dataset.term;
    if (!word) return;
    panel.showPopover();
    for (const entry of entries) entry.classList.toggle("asked", entry.firstChild.textContent === word);
    const asked = panel.querySelector(".asked");
    if (asked) set(asked, { tabindex: -1 }).focus();
  };
  document.addEventListener("click", explain, { signal });
  return put(panel, html("dl", entries));
}
