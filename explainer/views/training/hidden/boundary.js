// On the plane of width and height: each unit's line, and the curve that they make together.

import { html, put, set, svg } from "../../common/dom.js";
import { drawing } from "../field/chart.js";
import { ends, zeroCurve } from "../field/geometry.js";
import { badge, badgePlaces } from "./badges.js";
import { logitOf } from "./preview.js";

const BADGE_GAP = 0.075; // of the plane's width, and no less than a badge's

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
    const places = badgePlaces(spans, BADGE_GAP * (bounds.right - bounds.left));
    const placed = places.map((place, unit) => {
      badges[unit] ??= badge(unit);
      return set(badges[unit], { hidden: !place, style: place && style(place) });
    });
    put(badgeLayer, placed);
  };
}
