// One of the network's maps, drawn as light on the picture that it was made from.

import { html } from "../common/dom.js";
import { paint } from "../common/maps.js";

const SHADE = [12, 18, 30];
const GLOW = [40, 235, 175];

// The picture is in shade except where the map is strong. The glow shows that on a dark figure too.
export function drawGlow(context, picture, map, box, opacity = 0.62) {
  const [tint, strongest] = [html("canvas"), Math.max(...map) || 1];
  const cover = (colour, opacityAt) => {
    const bytes = [...map].flatMap((value) => [...colour, 255 * opacityAt(value / strongest)]);
    paint(tint, Uint8ClampedArray.from(bytes), Math.sqrt(map.length));
    context.drawImage(tint, ...box);
  };
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, ...box);
  cover(SHADE, (strength) => 0.78 * (1 - strength));
  cover(GLOW, (strength) => opacity * strength);
}
