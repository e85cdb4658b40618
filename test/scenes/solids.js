// Things with tops. Places and sizes are in pixels, and a place is on the ground.
import { drawTexture } from './art.js';

const levels = ({ pixelsPerUnit }, { elevation = 0, height }) => ({
  elevation: elevation / pixelsPerUnit,
  ...(height !== undefined && { height: height / pixelsPerUnit }),
});

/** The corners of a cube's base, from its middle. It is 32 wide and 16 deep. */
export const DIAMOND = [-16, 0, 16, 0, -16].map((x, index) => [x, [0, 8, 0, -8, 0][index]]);

/** The pixel at the middle of an isometric tile. */
export const tileAt = (across, down) => [16 * (across - down), 8 * (across + down)];

/** An isometric cube, 16 high. Its top has `color`, and its sides are darker. */
export function cubeTexture(color, alpha = 1) {
  return drawTexture(32, 32, (x, y) => {
    const half = 8 - Math.abs(x + 0.5 - 16) / 2;
    if (Math.abs(y + 0.5 - 8) < half) return [color, alpha];
    return y >= 8 && y + 0.5 < 24 + half ? [(color >> 1) & (x < 16 ? 0x7f7f7f : 0x3f3f3f), alpha] : null;
  });
}

export function addCube(world, x, y, color, { elevation, alpha, user, ...options } = {}) {
  const map = cubeTexture(color, alpha);
  const part = user ? world.userMesh(user, map) : world.sprite({ map });
  part.position.copy(world.offset(0, 8));
  part.name = options.name ?? 'cube';
  const footprint = DIAMOND.map((point) => world.offset(...point));
  return world.actor(x, y, part, { footprint, ...levels(world, { elevation, height: 16 }), ...options });
}

/** A floor whose front edge has its middle at a pixel. */
export function addDeck(world, x, y, [width, depth], color, { elevation, height = 0, opacity = 1, ...options } = {}) {
  const part = world.block(width, depth + height, color, { opacity });
  part.name = options.name ?? 'deck';
  return world.actor(x, y, part, { ...levels(world, { elevation, height }), ...options });
}

/** An actor of one colour. A `shadow` is a colour too, and is on the layer below. */
export function addWalker(world, x, y, [width, tall], color, { elevation, shadow, ...options } = {}) {
  const parts = [Object.assign(world.block(width, tall, color), { name: options.name ?? 'walker' })];
  if (shadow !== undefined) {
    parts.push(Object.assign(world.block(width + 8, 6, shadow, { at: [0, 3], sortLayer: -1 }), { name: 'shadow' }));
  }
  return world.actor(x, y, parts, { ...levels(world, { elevation }), ...options });
}
