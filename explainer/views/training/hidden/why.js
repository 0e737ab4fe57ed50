// Why no line will do: one picture from each of the three groups, in the order in which they lie.

import { html, put, set } from "../../common/dom.js";

const GROUPS = [
  ["human", "tall"],
  ["horse", "nearly square"],
  ["human", "wide"],
];

export function whyLinesFail() {
  const images = GROUPS.map(([name, shape]) => html("img", { alt: `A ${name} whose shape is ${shape}` }));
  const group = ([name, shape], at) =>
    html("li", { class: name }, html("span.tile", images[at]), html("b", name), html("span.caption", shape));
  const cut = () => html("li.cut", { "aria-hidden": "true" });
  const groups = GROUPS.map(group);
  const [title, where] = [html("span"), html("span")];
  const element = html(
    "div.why",
    html("ol", groups[0], cut(), groups[1], cut(), groups[2]),
    html("p", where, html("b", "That needs two cuts, and a line makes only one.")),
  );
  return {
    element,
    title,
    draw({ examples, isMoved }) {
      put(title, isMoved ? "Why no line would do at first" : "Why no line will do");
      put(where, isMoved ? "At first there were" : "There are", " humans on both sides of the horses. ");
      for (const [at, image] of images.entries()) set(image, { src: examples[at].url });
    },
  };
}
