// From a filter to a feature: the deeper the layer, the more of the picture one place sees.

import { html, put } from "../common/dom.js";
import { term } from "../common/glossary.js";
import { drawGlow } from "./glow.js";

const LEAD =
  " A later filter also multiplies and adds, but its patch is 3×3 places on every map of the layer before. So it can join edges into shapes, and shapes into larger ones. Here are 5 of the network’s 17 layers of filters.";
const HEADINGS = ["", "one filter’s map", "the pixels that the dot depends on"];
const OPACITY = 0.95; // of the glow: the first maps are thin lines
const LINE = 3;

export function mount(root) {
  const lead = html("p.lead.prose.page-only", html("b", "From a filter to a feature."), LEAD);
  const headings = html(
    "div.depth.headings",
    HEADINGS.map((text) => html("span", text)),
  );
  const [depths, ending] = [html("div.depths"), html("p.ending")];
  put(root, html("div.card", lead, depths, ending));
  let shown;

  return async (data) => {
    if (data.picture === shown) return;
    shown = data.picture;
    const picture = html("img", { src: shown.url });
    await picture.decode();
    put(
      depths,
      headings,
      data.depths.map((depth) => oneDepth(depth, picture)),
    );
    put(
      ending,
      [
        "The average of each map of the last layer is a ",
        term("features", "feature"),
        ": an input for our model. ",
      ],
      [`For this horse (${data.title}), the last map above gives `, html("b", data.feature), "."],
    );
  };
}

function oneDepth({ layer, mapCount, filterShape, glow, dot, box, sees }, picture) {
  const [left, top, width, height] = box;
  const map = canvas(picture, `One map of layer ${layer}`);
  const context = map.getContext("2d");
  drawGlow(context, picture, new Uint8Array(glow.bytes), [0, 0, picture.width, picture.height], OPACITY);
  Object.assign(context, { strokeStyle: "white", fillStyle: "white", lineWidth: LINE });
  context.strokeRect(left + LINE / 2, top + LINE / 2, width - LINE, height - LINE);
  context.arc(...dot, 3.5, 0, 2 * Math.PI);
  context.fill();

  const seen = canvas({ width, height }, `One place of layer ${layer} sees ${sees}`);
  seen.getContext("2d").drawImage(picture, -left, -top);
  return html(
    "div.depth",
    html(
      "p",
      html("b", `layer ${layer}`),
      html("span.caption", `${mapCount} filters`),
      html("span.caption.shape", `of ${filterShape.join("×")} weights`),
    ),
    html("div.onward", map),
    html("p", seen, html("span.caption", sees)),
  );
}

const canvas = ({ width, height }, description) =>
  html("canvas", { width, height, role: "img", "aria-label": description });
