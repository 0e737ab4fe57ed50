// Why no line will do: one picture from each of the three groups, in the order in which they lie.

import { html, put } from "../../common/dom.js";

const GROUPS = [
  ["human", "tall"],
  ["horse", "in between"],
  ["human", "wide"],
];

export function whyLinesFail() {
  const images = GROUPS.map(([name, shape]) => html("img", { alt: `A ${name} whose shape is ${shape}` }));
  const group = ([name, shape], at) =>
    html("li", { class: name }, html("span.tile", images[at]), html("b", name), html("span.caption", shape));
  const cut = () => html("li.cut", { "aria-hidden": "true" });
  const groups = GROUPS.map(group);
  const element = html("div.why");
  put(
    element,
    html("ol", groups[0], cut(), groups[1], cut(), groups[2]),
    html(
      "p",
      "There are humans on both sides of the horses. ",
      html("b", "That needs two cuts, and a line makes only one."),
    ),
  );
  return {
    element,
    draw({ examples }) {
      for (const [at, image] of images.entries())
        if (image.src !== examples[at].url) image.src = examples[at].url;
    },
  };
}
