import { SpriteMesh } from 'three-sprite-sort';
import { pack } from '../art/atlas';
import { drawBarrel, drawLampPost } from '../art/buildings';
import { drawDiagonal, drawPaving, type Face, masonry, pickets, windowPanes, withWindows } from '../art/isometric';
import { drawBush, drawCypress, drawPine, drawTree } from '../art/nature';
import type { Pixels } from '../art/Pixels';
import { BLOSSOM, WHITE } from '../art/palette';
import type { Point } from '../art/terrain';
import { box } from '../game/Collider';
import { Prop } from '../game/Prop';
import type { Stage } from '../game/Stage';

const TILES = 14;
export const WIDTH = 480;
export const HEIGHT = 300;
/** The y of the courtyard's far corner. */
const FAR = 240;

/** The world point of a place on the grid: `u` runs down to the right, and `v` down to the left. */
export const onGrid = (u: number, v: number): Point => [WIDTH / 2 + (u - v) * 16, FAR - (u + v) * 8];

/** Grid places of the wood behind the two high walls. */
const PINES = [1.5, 3, 5.5, 7, 9.5, 11, 13].flatMap((along, index): Point[] => {
  const out = -1.1 - (index % 3) * 0.5;
  return [
    [along + out, out],
    [out, along + out],
  ];
});

/** A wall or fence between two points on one line of the grid, the left one first. */
export class Diagonal extends Prop {
  /** The line on which it meets the ground, in its own space. */
  readonly groundLine: [number, number, number][];

  constructor(name: string, [leftX, leftY]: Point, [rightX, rightY]: Point, height: number, face: Face, glow?: Face) {
    const [x, y] = [(rightX - leftX) / 2, (rightY - leftY) / 2];
    const draw = (surface: Face) => drawDiagonal(x * 2, height, Math.sign(y), surface);
    const blocks: Point[] = [
      [-x, -y - 1],
      [x, y - 1],
      [x, y + 4],
      [-x, -y + 4],
    ];
    super({ name, art: pack(draw(face).outline()), blocks }, leftX + x, leftY + y);
    this.groundLine = [
      [-x, -y, 0],
      [x, y, 0],
    ];
    if (glow) this.visual.add(new SpriteMesh(pack(draw(glow))));
  }
}

export interface Grounds {
  walls: Diagonal[];
  fences: Diagonal[];
  lampPosts: Prop[];
}

export function buildGrounds(stage: Stage): Grounds {
  stage.addGround(drawPaving(WIDTH, HEIGHT, HEIGHT - FAR, TILES), true);
  const walls = [
    new Diagonal('west wall', onGrid(0, TILES), onGrid(0, 0), 52, withWindows(masonry(52, 2)), windowPanes),
    new Diagonal('north wall', onGrid(0, 0), onGrid(TILES, 0), 52, withWindows(masonry(52, 3)), windowPanes),
    new Diagonal('long wall', onGrid(3, 10), onGrid(11, 10), 34, masonry(34, 3)),
    new Diagonal('short wall', onGrid(4, 6), onGrid(4, 2), 34, masonry(34, 2)),
    new Diagonal('south parapet', onGrid(0, TILES), onGrid(TILES, TILES), 13, masonry(13, 3)),
    new Diagonal('east parapet', onGrid(TILES, TILES), onGrid(TILES, 0), 13, masonry(13, 2)),
  ];
  const fences = [
    new Diagonal('white fence', onGrid(8.5, 4), onGrid(12.5, 4), 22, pickets(22, true)),
    new Diagonal('red fence', onGrid(10.5, 6), onGrid(10.5, 2), 22, pickets(22, false)),
  ];

  const scatter = (name: string, picture: Pixels, shadow: number, places: Point[]) => {
    const kind = { name, art: pack(picture), shadow, blocks: box(8, 5) };
    return places.map((place) => new Prop(kind, ...onGrid(...place)));
  };
  const lampPosts = scatter('lamp post', drawLampPost(), 10, [
    [1.5, 12],
    [12.75, 8],
    [5.5, 1.5],
  ]);
  stage.world.add(
    ...walls,
    ...fences,
    ...lampPosts,
    ...scatter('pine', drawPine(1), 0, PINES),
    ...scatter('cherry tree', drawTree(BLOSSOM, 2), 44, [[1.5, 1.5]]),
    ...scatter('cypress', drawCypress(), 20, [
      [0.75, 5],
      [0.75, 8],
      [0.75, 11],
      [6, 0.75],
      [9, 0.75],
      [12, 0.75],
    ]),
    ...scatter('bush', drawBush(WHITE), 28, [
      [4, 13.25],
      [8, 13.25],
      [13.25, 10.5],
      [13.25, 2],
    ]),
    ...scatter('barrel', drawBarrel(), 18, [
      [1, 13],
      [13, 13],
      [12.25, 13.25],
    ]),
  );
  return { walls, fences, lampPosts };
}
