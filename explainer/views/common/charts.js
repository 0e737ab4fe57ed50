// Draws an Altair chart: its specification is fetched once, and Python's rows are put into it.

import { html, put, set } from "./dom.js";

export async function chartDrawer(name, node, python) {
  const canvas = html("div");
  let embed, specification, shown, latest;
  try {
    const fetching = fetch(import.meta.resolve(new URL(`../${name}.chart.json`, import.meta.url))).then(
      (file) => file.json(),
    );
    [embed, specification] = await Promise.all([python.loadVegaEmbed(), fetching]);
  } catch {
    return () =>
      put(set(node, { role: "alert" }), "This chart did not arrive. Reload the page to try again.");
  }
  put(node, canvas);

  let drawing = Promise.resolve();
  const redraw = () => {
    drawing = drawing.then(async () => {
      const { datasets, parameters } = latest;
      const params = specification.params?.map((each) =>
        each.name in parameters ? { ...each, value: parameters[each.name] } : each,
      );
      const filled = structuredClone({
        ...specification,
        params,
        datasets: { ...specification.datasets, ...datasets },
      });
      shown?.finalize();
      shown = await embed(canvas, filled, { actions: false, renderer: "svg", config: theme(node) });
    });
    return drawing;
  };
  // The root element says whether the page is dark, and whether it is being presented.
  const watcher = new MutationObserver(() => latest && redraw());
  watcher.observe(document.documentElement, { attributeFilter: ["data-theme", "class"] });
  python.signal.addEventListener("abort", () => {
    watcher.disconnect();
    shown?.finalize();
  });
  return (block) => {
    if (JSON.stringify(block) === JSON.stringify(latest)) return drawing;
    latest = block;
    set(node, { "aria-label": block.description });
    return redraw();
  };
}

function theme(node) {
  const style = getComputedStyle(node);
  const [ink, soft, line] = ["--ink", "--soft", "--line"].map((name) => style.getPropertyValue(name));
  const size = 0.875 * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const words = {
    labelColor: soft,
    titleColor: soft,
    labelFontSize: size,
    titleFontSize: size,
    titleFontWeight: 500,
  };
  return {
    background: "transparent",
    font: style.fontFamily,
    view: { stroke: null },
    axis: { ...words, gridColor: line, gridOpacity: 0.5, domainColor: line, tickColor: line },
    legend: words,
    header: words,
    title: { color: ink, fontSize: size * 1.1, anchor: "start" },
    text: { color: ink, fontSize: size },
  };
}
