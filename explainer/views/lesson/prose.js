// A step's words, as markup.py describes them: paragraphs of text, with formulas in MathML.

import { html, put, redrawer, set } from "../common/dom.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";

function built(block) {
  if (typeof block === "string") return block;
  const element = block.tag.startsWith("m") ? document.createElementNS(MATHML, block.tag) : html(block.tag);
  return put(set(element, block.attributes), block.children.map(built));
}

export function prose(selector) {
  const element = html(selector);
  return { element, draw: redrawer(element, (blocks) => (blocks ?? []).map(built)) };
}
