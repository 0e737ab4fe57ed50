// How numbers are written on screen. explainer/number_format.py does the same in Python.

export const withMinus = (text) => String(text).replaceAll("-", "−").replace("Infinity", "∞");

export const withCommas = (number) => number.toLocaleString("en-GB");

export function fixed(value, places = 2) {
  if (Math.abs(value) >= 1e15) return withMinus(value.toExponential(2).replace(/\.?0*e/, "e"));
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

export const counted = (count, noun) => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

// Whether a typed comma could mark either thousands or decimals, as in 1,000.
export const hasUnclearComma = (text) => /^[+\-−]?[1-9]\d{0,2},\d{3}$/.test(text.trim());

// What a person typed, with a decimal comma or a true minus allowed. NaN if it is not clearly a number.
export function typedNumber(text) {
  if (hasUnclearComma(text)) return NaN;
  const plain = text.trim().replaceAll("−", "-").replace(",", ".");
  if (/^-(inf|infinity|∞)$/i.test(plain)) return -Infinity;
  const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

// Why `typedNumber` refused this text.
export function notANumber(text) {
  if (!hasUnclearComma(text)) return `“${text}” is not a number. Type one such as -1.5.`;
  return `“${text}” could be ${text.replace(",", "")} or ${text.replace(",", ".")}. Type it without the comma.`;
}
