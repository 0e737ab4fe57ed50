// A PNG of an element. The browser draws a copy of it, with the page's own styles, inside an SVG picture.

import { html, set, svg } from "../views/common/dom.js";

const MOST_PIXELS = 4096 ** 2; // an iPad refuses a larger canvas
const SAFARI_DECODES_MS = 250;

export async function pictureOf(element, { classes, width, height, margin, scale }) {
  const [outerWidth, outerHeight] = [width + 2 * margin, height + 2 * margin];
  const root = document.documentElement;
  const { font, fontSize } = {
    font: getComputedStyle(element).font,
    fontSize: getComputedStyle(root).fontSize,
  };
  const [copy, styles] = await Promise.all([copyOf(element), pageStyles()]);
  const sheet = html("div", { class: `host ${classes}` }, html("style", styles), copy);
  sheet.style.cssText = `font: ${font}; width: ${outerWidth}px; padding: ${margin}px; box-sizing: border-box`;
  // As wide as the window, so that the same media queries hold.
  const size = { width: Math.max(innerWidth, Math.ceil(outerWidth)), height: Math.ceil(outerHeight) };
  const drawing = svg(
    "svg",
    { ...size, class: root.className, "data-theme": root.dataset.theme },
    svg("foreignObject", size, sheet),
  );
  drawing.style.cssText = `font-size: ${fontSize}; --screen-height: ${innerHeight}px`;

  const source = new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" });
  const picture = html("img", { src: await asAddress(source) });
  await picture.decode();
  const times = Math.min(scale, Math.sqrt(MOST_PIXELS / (outerWidth * outerHeight)));
  const canvas = html("canvas", {
    width: Math.round(outerWidth * times),
    height: Math.floor(outerHeight * times),
  });
  const pen = canvas.getContext("2d");
  pen.fillStyle = getComputedStyle(element).getPropertyValue("--card");
  // Safari starts to decode the pictures inside only when it first draws.
  for (const wait of [SAFARI_DECODES_MS, 0]) {
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(picture, 0, 0, size.width * times, size.height * times);
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}

// An SVG picture can load nothing and run nothing, so all that is on show goes into its markup.
async function copyOf(element) {
  const copy = element.cloneNode(true);
  const twins = copy.querySelectorAll("*");
  const pictures = new Map(); // many thumbnails are cut from one sheet
  const inline = (address) =>
    pictures.get(address) ?? pictures.set(address, inlinedPicture(address)).get(address);
  const filling = [...element.querySelectorAll("*")].map(async (original, at) => {
    const twin = twins[at];
    if (original.matches("input")) set(twin, { value: original.value, checked: original.checked });
    if (original.matches("option")) set(twin, { selected: original.selected });
    if (original.matches("canvas, video")) twin.replaceWith(stillOf(original));
    if (original.matches("img[src]")) set(twin, { loading: null, src: await inline(original.src) });
    if (original.matches("image")) set(twin, { href: await inline(original.href.baseVal) });
    const style = twin.getAttribute("style");
    if (style?.includes("url(")) set(twin, { style: await withFilesInlined(style, inline) });
  });
  await Promise.all(filling);
  return copy;
}

function stillOf(source) {
  const [width, height] = [source.videoWidth ?? source.width, source.videoHeight ?? source.height];
  const canvas = html("canvas", { width, height });
  if (width && height) canvas.getContext("2d").drawImage(source, 0, 0);
  const still = html("img", { src: canvas.toDataURL() });
  const style = getComputedStyle(source);
  for (const name of style) still.style.setProperty(name, style.getPropertyValue(name));
  return still;
}

async function pageStyles() {
  const unquoted = (family) => family.replace(/["']/g, "");
  const used = [...document.fonts]
    .filter(({ status }) => status === "loaded")
    .map(({ family }) => unquoted(family));
  const rulesOf = (sheet) =>
    [...sheet.cssRules].flatMap((rule) => {
      if (rule.styleSheet) return rulesOf(rule.styleSheet);
      if (!(rule instanceof CSSFontFaceRule)) return rule.cssText;
      const isUsed = used.includes(unquoted(rule.style.getPropertyValue("font-family")));
      const inline = (address) => inlinedFile(new URL(address, sheet.href ?? document.baseURI));
      return isUsed ? withFilesInlined(rule.cssText, inline) : [];
    });
  return (await Promise.all([...document.styleSheets].flatMap(rulesOf))).join("\n");
}

async function withFilesInlined(css, inline) {
  let whole = css;
  for (const [written, address] of css.matchAll(/url\("?([^"#)][^")]*)"?\)/g))
    whole = whole.replace(written, `url("${await inline(address)}")`);
  return whole;
}

const inlinedFile = async (address) => asAddress(await (await fetch(address)).blob());

// Through a canvas, since a server's security policy may let the page show a blob: and not fetch it.
async function inlinedPicture(src) {
  const picture = html("img", { src });
  await picture.decode();
  const canvas = html("canvas", { width: picture.naturalWidth, height: picture.naturalHeight });
  canvas.getContext("2d").drawImage(picture, 0, 0);
  return canvas.toDataURL();
}

const asAddress = (blob) =>
  new Promise((resolve, onerror) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result), onerror });
    reader.readAsDataURL(blob);
  });
