// A player, a tree and tall grass, in each of the three ways to draw them.
import { drawTexture } from './art.js';

export const SHIRT = 0xe04040;
export const TRUNK = 0x805030;
export const LEAVES = 0x208040;
export const BLADES = 0x90d040;
export const COAT = 0x4060e0;

export const GARDEN_STYLES = {
  'masked unlit': { sprite: { alphaMode: 'masked' } },
  'masked lit': { sprite: { alphaMode: 'masked', lit: true } },
  "user's masked mesh": { user: 'masked' },
  "user's lit mesh": { user: 'lit' },
  fallback: { user: 'transparent', sort: { sortingMode: 'render-order' } },
  'fallback SpriteMesh': { sprite: { alphaMode: 'blended' }, sort: { sortingMode: 'render-order' } },
};

export const personTexture = (clothes) =>
  drawTexture(12, 24, (x, y) => {
    if (y < 7) return x > 2 && x < 9 ? 0xf0c090 : null;
    return y < 19 || x < 5 || x > 6 ? clothes : null;
  });

const treeTexture = () =>
  drawTexture(32, 44, (x, y) => {
    if (Math.hypot(x - 15.5, y - 14) < 15) return LEAVES;
    return y > 14 && x >= 12 && x < 20 ? TRUNK : null;
  });

const grassTexture = () => drawTexture(24, 12, (x, y) => (y >= (x % 3) * 2 ? BLADES : null));

/** Returns functions that each add an actor at a pixel. */
export function garden(world, style) {
  const { user, sprite, sort } = GARDEN_STYLES[style];
  const adder = (map) => (x, y) =>
    world.actor(x, y, user ? world.userMesh(user, map) : world.sprite({ map, ...sprite }), sort);
  return {
    addPlayer: adder(personTexture(SHIRT)),
    addNpc: adder(personTexture(COAT)),
    addTree: adder(treeTexture()),
    addGrass: adder(grassTexture()),
  };
}
