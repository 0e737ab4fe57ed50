// One step, left to right: a picture, its error, and error × rate × picture added to the weights.

import { chip, html, put, set } from "../../common/dom.js";
import { counted } from "../../common/format.js";
import { stepButton } from "../../common/formula.js";
import { term } from "../../common/glossary.js";
import { errorPanel } from "./error.js";
import { picker } from "./picker.js";
import { tracer } from "./trace.js";

export function mount(root, python) {
  let shownSteps = null;
  const send = (message, options) => python.send({ part: "step", ...message }, options);
  const [pictures, error, trace] = [picker(send), errorPanel(), tracer(send)];

  const panel = (name, ...title) => {
    const [image, caption] = [html("img", { alt: "" }), html("figcaption")];
    const heading = html("p.title", title);
    const element = html("figure", { class: name }, heading, trace.frame(image, name === "picture"), caption);
    return { element, image, caption };
  };
  const picture = panel("picture", "a picture");
  const before = panel("before", "weights before");
  const change = panel("change", "error × rate × picture");
  const after = panel("after", "weights after");
  const sign = (name, text) => html("span", { class: `joins ${name}`, "aria-hidden": "true" }, text);

  const introduction = html(
    "p.lead.prose.page-only",
    html("b", "How does a mistake change the model? "),
    ["A ", term("step"), " adds a little of the picture to its ", term("weight", "weights"), ". "],
    html("span.aside", "The larger the error, the more it adds. This is gradient descent."),
  );
  const takeStep = stepButton(() => send({ do: "step" }));
  const restart = chip("Start again", () => send({ do: "restart" }));
  const count = html("span.count.caption");
  const traceToggle = chip("Trace a pixel", () => python.send({ do: "open", name: "pixel" }), {
    class: "chip trace-toggle",
  });
  const verdict = html("p", { role: "status" });
  put(
    root,
    introduction,
    html("div.controls", html("div.row", takeStep, restart, count), pictures.element),
    html(
      "div.card",
      html(
        "div.flow",
        [picture.element, sign("first", "→"), error.element, sign("second", "→")],
        [before.element, sign("plus", "+"), change.element, sign("equals", "="), after.element],
      ),
      traceToggle,
      trace.element,
    ),
    verdict,
  );

  // The change slides over to the new weights, so that the eye sees where they came from.
  function animateAddition() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const distance = change.image.getBoundingClientRect().x - after.image.getBoundingClientRect().x;
    after.image.animate(
      { translate: [`${distance}px`, "0px"], opacity: [0.2, 1] },
      { duration: 450, easing: "ease-out" },
    );
  }

  return (data) => {
    const { name, file } = data.pictures[data.picture];
    const copy = data.error < 0 ? "negative" : "copy";
    for (const each of [introduction, traceToggle])
      set(each, { hidden: !data.parts.includes("introduction") });
    set(traceToggle, { "aria-expanded": String(Boolean(data.trace)) });
    set(restart, { disabled: data.taken === 0 });
    put(count, `${counted(data.taken, "step")} so far`);

    set(picture.image, { src: file.url, alt: `A sketch of a ${name}` });
    put(picture.caption, "true class: ", html("b", { class: name }, name));
    set(before.image, { src: data.maps.before.url, alt: "The weights before the step, drawn as a picture" });
    put(before.caption, "grey is 0");
    set(change.image, { src: data.maps.change.url, alt: `The change: a ${copy} of the picture` });
    put(change.caption, data.error < 0 ? "a negative: dark for light" : "a copy of the picture");
    set(after.image, { src: data.maps.after?.url, hidden: !data.isTaken, alt: "The weights after the step" });
    put(after.caption, "three weights for each pixel");
    after.element.classList.toggle("waiting", !data.isTaken);

    for (const part of [pictures, error, trace]) part.draw(data);
    set(verdict, { hidden: !data.verdict, class: `verdict sticks ${data.verdict?.tone ?? ""}` });
    put(verdict, html("span.sign", data.verdict?.headline), " ", html("small", data.verdict?.detail));
    if (data.isTaken && shownSteps !== null && data.taken > shownSteps) animateAddition();
    shownSteps = data.taken;
  };
}
