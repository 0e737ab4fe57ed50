// Taking files from the visitor, and giving them files and text.

import { chip, html, set } from "./dom.js";
import { withCommas } from "./format.js";

// Files over the limit are refused here, before they travel.
function offer(files, mostMegabytes, python, onFiles) {
  const fits = (file) => file.size <= mostMegabytes * 2 ** 20;
  const large = files.find((file) => !fits(file));
  if (files.some(fits)) onFiles(files.filter(fits));
  if (large) {
    const size = withCommas(Math.ceil(large.size / 2 ** 20));
    python.complain(
      `“${large.name}” is ${size} MB, and the limit is ${mostMegabytes} MB. Choose a smaller file.`,
    );
  }
}

export function uploadButton(text, { accept, multiple, mostMegabytes }, python, onFiles) {
  const input = html("input", { type: "file", accept, multiple, hidden: true });
  input.addEventListener("change", () => {
    offer([...input.files], mostMegabytes, python, onFiles);
    input.value = ""; // so that the same file can be chosen again
  });
  return html(
    "span.upload",
    chip(text, () => input.click()),
    input,
  );
}

export function acceptDrops(element, { mostMegabytes }, python, onFiles) {
  const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
  return set(element, {
    ondragover(event) {
      if (!holdsFiles(event)) return;
      event.preventDefault();
      element.classList.add("dropping");
    },
    ondragleave: () => element.classList.remove("dropping"),
    ondrop(event) {
      if (!holdsFiles(event)) return;
      event.preventDefault();
      element.classList.remove("dropping");
      offer([...event.dataTransfer.files], mostMegabytes, python, onFiles);
    },
  });
}

export const saveFile = ({ name, file }) => html("a", { href: file.url, download: name }).click();

// navigator.clipboard does not exist on a room's plain http:// address; this older way works everywhere.
export function copyText(text) {
  const write = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", write);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", write);
  return isCopied;
}
