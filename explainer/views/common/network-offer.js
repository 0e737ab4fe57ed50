// Comes with the offer of the network. It brings the offer into view, and on the static site, where the
// network is one of the site's own files, it starts the download.

import { chip, html, put } from "./dom.js";

export function mount(root, python) {
  let hasStarted = false;

  async function download({ message, megabytes }) {
    python.complain("");
    put(root, html("p.caption", `Downloading the network (${megabytes} MB). After this it works offline.`));
    if (await python.ask(message)) return python.refresh();
    put(
      root,
      chip(`Try the download again (${megabytes} MB)`, () => download({ message, megabytes })),
    );
  }

  return ({ automatic }) => {
    if (hasStarted) return;
    hasStarted = true;
    if (automatic) download(automatic);
    // The choice that led here may be a screen away. Opening a page is no reason to scroll it.
    if (navigator.userActivation.isActive)
      root.parentElement.parentElement.scrollIntoView({ block: "center" });
  };
}
