import { Vector2 } from 'three';
import { shaderOf } from './quads.js';

// A GPU rounds vertices to as little as 1/16 px, so a pixel centre this near a texel's edge may fall on either side.
const DOUBT = 0.08;
const NUDGES = [-DOUBT, DOUBT].flatMap((x) => [-DOUBT, DOUBT].map((y) => [x, y]));

const isSame = (a, b) => a === b || Boolean(a && b && a.every((value, channel) => value === b[channel]));

/** Returns `{ isInView, left, right, fragmentsIn(column) }` for a quad; each fragment is `{ row, color, unsure }`. */
export function rasterize(quad, view, width, height) {
  const [topLeft, topRight, bottomLeft, bottomRight] = [0, 1, 2, 3].map((index) => {
    const ndc = view.project(quad.corner(index % 2, index < 2 ? 1 : 0));
    return new Vector2(((ndc.x + 1) / 2) * width, ((1 - ndc.y) / 2) * height);
  });
  const across = topRight.clone().sub(topLeft);
  const down = bottomLeft.clone().sub(topLeft);
  const area = across.cross(down);
  const low = topLeft.clone().min(topRight).min(bottomLeft).min(bottomRight).floor();
  const high = topLeft.clone().max(topRight).max(bottomLeft).max(bottomRight).ceil();
  const shade = shaderOf(quad);

  function colorAt(x, y) {
    const [dx, dy] = [x - topLeft.x, y - topLeft.y];
    const u = (dx * down.y - dy * down.x) / area;
    const v = (across.x * dy - across.y * dx) / area;
    return shade(Math.floor(u * quad.frame[2]), Math.floor(v * quad.frame[3]));
  }

  function fragmentsIn(column) {
    const fragments = [];
    for (let row = Math.max(low.y, 0); row < Math.min(high.y, height); row++) {
      const color = colorAt(column + 0.5, row + 0.5);
      const unsure = NUDGES.some(([x, y]) => !isSame(color, colorAt(column + 0.5 + x, row + 0.5 + y)));
      if (color || unsure) fragments.push({ row, color, unsure });
    }
    return fragments;
  }

  const isInView = high.x > 0 && low.x < width && high.y > 0 && low.y < height;
  return { isInView, left: low.x, right: area ? high.x : low.x, fragmentsIn };
}
