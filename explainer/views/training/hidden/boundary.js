// On the plane of width and height: each unit's line, and the curve that they make together.

import { html, put, set, svg } from "../../common/dom.js";
import { drawing } from "../field/field.js";
import { between, ends, zeroCurve } from "../field/geometry.js";
import { logitOf } from "./preview.js";

export const badge = (unit) => html("b.badge", unit + 1);

export function boundaryOn(plane) {
  const [edge, curve, lines] = [svg("path.edge"), svg("path"), svg("path", { class: "unit-lines" })];
  const [badges, badgeLayer] = [[], html("div")];
  const element = html(
    "div.line.boundary",
    { "aria-hidden": "true" },
    drawing("", edge, curve, lines),
    badgeLayer,
  );
  plane.area.append(element);

  return function draw(network) {
    set(element, { hidden: !network });
    if (!network) return;
    const { path, style, bounds } = plane.scale;
    const d = path(...zeroCurve(plane.shade((point) => logitOf(network, point))));
    for (const each of [edge, curve]) set(each, { d });
    const spans = network.units.map(({ line }) => ends(line, bounds));
    set(lines, { d: path(...spans.filter(Boolean)) });
    const placed = spans.map((span, unit) => {
      badges[unit] ??= badge(unit);
      // At the end that is further up and to the right.
      const upwards = span?.toSorted((a, b) => a[0] + a[1] - b[0] - b[1]);
      return set(badges[unit], { hidden: !span, style: span && style(between(...upwards, 0.97)) });
    });
    put(badgeLayer, placed);
  };
}
