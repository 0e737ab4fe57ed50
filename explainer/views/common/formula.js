// Formulas in which each number has its name written under it. formula.css draws them.

import { html } from "./dom.js";

export const named = (value, name, attributes) =>
  html("span", { class: "named" }, html("b", attributes, value), " ", html("small", {}, name), " ");

export const operator = (sign) => html("span", { class: "operator" }, ` ${sign} `);

// A negative number that follows an operator.
export const bracketed = (text) => (text.startsWith("−") ? `(${text})` : text);
