// How numbers are written on screen. explainer/wording.py does the same in Python.

export const withMinus = (text) => String(text).replaceAll("-", "−").replace("Infinity", "∞");

export const withCommas = new Intl.NumberFormat("en-GB").format;

export function fixed(value, places = 2) {
  const text = value.toFixed(places);
  return withMinus(Number(text) === 0 ? text.replace("-", "") : text);
}

export function signed(value, places = 2) {
  const text = fixed(value, places);
  return text.startsWith("−") ? text : `+${text}`;
}

// One decimal, but never 0.0% or 100.0% for something that is not.
export function percent(share) {
  const text = fixed(100 * share, 1);
  if (text === "0.0" && share > 0) return "<0.1%";
  if (text === "100.0" && share < 1) return ">99.9%";
  return `${text}%`;
}

export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

// What a person typed, with a decimal comma or a true minus allowed. NaN if it is not a number.
export function typedNumber(text) {
  const plain = text.trim().replaceAll("−", "-").replace(",", ".");
  if (/^-(inf|infinity|∞)$/i.test(plain)) return -Infinity;
  const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
  return Number.isFinite(value) ? value : NaN;
}
