import { drawTexture } from './art.js';

/**
 * Adds a wall that stands `tall` pixels high on a line of `[x, y]` pixels, given from left to right.
 * `user` names a kind of user's mesh to draw it with; other options go to the SpriteMesh.
 */
export function addWall(world, line, tall, color, { alpha = 1, user, ...options } = {}) {
  const [left, right] = [line[0][0], line.at(-1)[0]];
  const [top, bottom] = [Math.min(...line.map(([, y]) => y)) - tall, Math.max(...line.map(([, y]) => y))];
  function groundAt(x) {
    const next = line.findIndex((point) => point[0] > x);
    const [[fromX, fromY], [toX, toY]] = [line[next - 1], line[next]];
    return fromY + ((x - fromX) * (toY - fromY)) / (toX - fromX);
  }
  const map = drawTexture(right - left, bottom - top, (x, y) => {
    const above = groundAt(left + x + 0.5) - (top + y + 0.5);
    return above >= 0 && above < tall ? [color, alpha] : null;
  });
  const middle = (left + right) / 2;
  const footprint = line.map(([x, y]) => world.offset(x - middle, y - bottom));
  return world.actor(middle, bottom, user ? world.userMesh(user, map) : world.sprite({ map, ...options }), {
    footprint,
  });
}
