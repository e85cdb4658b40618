import type { SpriteSorter } from 'three-sprite-sort';
import { pack } from '../art/atlas';
import { drawBlock, drawDeck, drawPlateau, drawRailing, drawStairs } from '../art/cliffs';
import { drawBush, drawPine, drawTree } from '../art/nature';
import type { Pixels } from '../art/Pixels';
import { AMBER, BLOSSOM, LEAF, WHITE } from '../art/palette';
import { Prop } from '../game/Prop';

export const WIDTH = 420;
export const HEIGHT = 310;
export const RIVER = { middle: 210, halfWidth: 16 };
export const CLIFF = 36;

/** Something to stand on: a rectangle of ground, from its front left corner, and the levels that it fills. */
export interface Platform {
  name: string;
  x: number;
  y: number;
  width: number;
  depth: number;
  elevation: number;
  height: number;
  draw(width: number, depth: number, height: number): Pixels;
  /** It climbs from its front to its back. */
  slopes?: boolean;
}

const CLIFF_TOP = { name: 'cliff', y: 120, width: 146, depth: 130, elevation: 0, height: CLIFF, draw: drawPlateau };
const stack = (x: number, y: number, count: number): Platform[] =>
  Array.from({ length: count }, (_, level) => {
    return { name: 'block', x, y, width: 24, depth: 16, elevation: 12 * level, height: 12, draw: drawBlock };
  });

export const PLATFORMS: Platform[] = [
  { ...CLIFF_TOP, x: 0 },
  { ...CLIFF_TOP, x: WIDTH - CLIFF_TOP.width },
  { name: 'bridge', x: 135, y: 150, width: 150, depth: 28, elevation: CLIFF, height: 0, draw: drawDeck },
  { name: 'stairs', x: 84, y: 72, width: 34, depth: 48, elevation: 0, height: CLIFF, draw: drawStairs, slopes: true },
  ...[stack(310, 104, 3), stack(310, 88, 2), stack(310, 72, 1), stack(334, 104, 2), stack(358, 104, 1)].flat(),
];

/** Each is a picture, its shadow's width, and places as x, y and elevation. */
// biome-ignore format: a row for each plant
const PLANTS: [Pixels, number, number[][]][] = [
  [drawPine(1), 34, [[256, 144, 0], [30, 226, CLIFF], [70, 240, CLIFF], [392, 222, CLIFF], [24, 70, 0], [120, 262, 0]]],
  [drawTree(LEAF, 1), 46, [[44, 140, CLIFF], [394, 40, 0], [310, 264, 0]]],
  [drawTree(AMBER, 3), 46, [[334, 216, CLIFF]]],
  [drawTree(BLOSSOM, 2), 46, [[112, 204, CLIFF]]],
  [drawBush(WHITE), 28, [[386, 134, CLIFF], [56, 108, 0], [284, 30, 0], [126, 24, 0]]],
];

/** Adds the land to the world. Returns what turns its heights on and off. */
export function buildLand(world: SpriteSorter): (on: boolean) => void {
  const place = (name: string, picture: Pixels, [x, y, elevation]: number[], shadow = 0): Prop => {
    const prop = new Prop({ name, art: pack(picture), shadow }, x, y);
    prop.sort.elevation = elevation;
    world.add(prop);
    return prop;
  };
  for (const [picture, shadow, places] of PLANTS) for (const at of places) place('plant', picture, at, shadow);
  for (const y of [150, 177]) place('railing', drawRailing(150), [RIVER.middle, y, CLIFF]);
  const props = PLATFORMS.map(({ name, x, y, width, depth, elevation, height, draw }) =>
    place(name, draw(width, depth, height), [x + width / 2, y, elevation]),
  );

  return (on) => {
    for (const [index, { width, depth, height, slopes }] of PLATFORMS.entries()) {
      const [left, right] = [-width / 2, width / 2];
      const { sort } = props[index];
      // #region Whatever can be stood on has a height. Stairs also have their whole base as a footprint.
      // biome-ignore format: the corners, back to the first
      const base = [[left, 0], [right, 0], [right, depth], [left, depth], [left, 0]];
      sort.height = on ? height : null;
      sort.footprint = on && slopes ? base : null;
      // #endregion
    }
  };
}
