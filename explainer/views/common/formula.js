// Formulas with each number's name written under it, and the button that applies one. formula.css draws them.

import { chip, html } from "./dom.js";

export const named = (value, name, attributes) =>
  html("span.named", html("b", attributes, value), " ", html("small", name), " ");

export const operator = (sign) => html("span.operator", ` ${sign} `);

// Python chooses `places` so that a sum holds as written. A preview has none, and may be a digit out.
export const equalsSign = ({ places }) => (places === undefined ? "≈" : "=");

// A negative number that follows an operator.
export const bracketed = (text) => (text.startsWith("−") ? `(${text})` : text);

export const stepButton = (onclick) =>
  chip("Take a step", onclick, { class: "chip primary take-a-step", "data-repeats": true });
