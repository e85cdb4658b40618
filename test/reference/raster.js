import { Vector2 } from 'three';
import { shaderOf } from './quads.js';

// A GPU rounds vertices to as little as 1/16 px, so a pixel centre this near a texel's edge may fall on either side.
const DOUBT = 0.08;
const NUDGES = [-DOUBT, DOUBT].flatMap((x) => [-DOUBT, DOUBT].map((y) => ({ x, y })));

const isSame = (a, b) => a === b || Boolean(a && b && a.every((value, channel) => value === b[channel]));

/**
 * Returns `{ isInView, left, right, fragmentsIn(column) }` for a quad; each fragment is `{ row, color, isNear, unsure }`.
 * It `isNear` within `reach` whole texels of the quad's shape.
 */
export function rasterize(quad, view, width, height, reach = 0) {
  const [topLeft, topRight, bottomLeft, bottomRight] = [0, 1, 2, 3].map((index) => {
    const ndc = view.project(quad.corner(index % 2, index < 2 ? 1 : 0));
    return new Vector2(((ndc.x + 1) / 2) * width, ((1 - ndc.y) / 2) * height);
  });
  const across = topRight.clone().sub(topLeft);
  const down = bottomLeft.clone().sub(topLeft);
  const area = across.cross(down);
  const margin = reach * (across.length() / quad.frame[2] + down.length() / quad.frame[3]);
  const low = topLeft.clone().min(topRight).min(bottomLeft).min(bottomRight).subScalar(margin).floor();
  const high = topLeft.clone().max(topRight).max(bottomLeft).max(bottomRight).addScalar(margin).ceil();
  const shade = shaderOf(quad);

  function colorAt(x, y, right = 0, below = 0) {
    const dx = x - topLeft.x;
    const dy = y - topLeft.y;
    const u = (dx * down.y - dy * down.x) / area;
    const v = (across.x * dy - across.y * dx) / area;
    return shade(Math.floor(u * quad.frame[2]) + right, Math.floor(v * quad.frame[3]) + below);
  }

  const steps = Array.from({ length: reach && 2 * reach + 1 }, (_, i) => i - reach);
  const ways = steps.flatMap((x) => steps.map((y) => [x, y])).filter((way) => Math.hypot(...way) <= reach + 0.5);
  const isNearAt = (x, y) => reach > 0 && ways.some((way) => colorAt(x, y, way[0], way[1])?.[3] >= 0.5);

  function fragmentsIn(column, top = 0, bottom = height) {
    const fragments = [];
    for (let row = Math.max(low.y, top); row < Math.min(high.y, bottom); row++) {
      const color = colorAt(column + 0.5, row + 0.5);
      const isNear = isNearAt(column + 0.5, row + 0.5);
      const unsure = NUDGES.some(({ x, y }) => {
        const [across, below] = [column + 0.5 + x, row + 0.5 + y];
        return !isSame(color, colorAt(across, below)) || isNear !== isNearAt(across, below);
      });
      if (color || isNear || unsure) fragments.push({ row, color, isNear, unsure });
    }
    return fragments;
  }

  const isInView = high.x > 0 && low.x < width && high.y > 0 && low.y < height;
  return { isInView, left: low.x, right: area ? high.x : low.x, low, high, fragmentsIn };
}
