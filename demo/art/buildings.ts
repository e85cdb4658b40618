import { hash } from './chance';
import { Pixels } from './Pixels';
import {
  AMBER,
  BLOSSOM,
  BRICK,
  INK,
  LEAF,
  PLASTER,
  type Ramp,
  SLATE,
  STONE,
  TEAL,
  tone,
  WATER,
  WHITE,
  WOOD,
} from './palette';
import { blocks, shingles } from './surfaces';

/** A shuttered window, 20 by 17, over a box of flowers. */
export function paintWindow(wall: Pixels, left: number, top: number): void {
  wall
    .slab(left, top, 20, 13, TEAL, 2)
    .rect(left + 3, top, 14, 13, WOOD[1])
    .rect(left + 4, top + 1, 12, 11, (x, y) => WATER[(x - left + y - top) % 9 < 2 ? 5 : y - top < 4 ? 2 : 4])
    .rect(left + 9, top + 1, 2, 11, WOOD[2])
    .rect(left + 4, top + 6, 12, 1, WOOD[2])
    .slab(left + 2, top + 13, 16, 4, WOOD, 2)
    .rect(
      left + 2,
      top + 11,
      16,
      3,
      (x, y) => [LEAF[2], LEAF[3], LEAF[3], BLOSSOM[3], WHITE][Math.floor(hash(x, y) * 5)],
    );
}

function paintDoor(house: Pixels, middle: number, bottom: number): void {
  const planks = (x: number) => WOOD[(x - middle + 8) % 4 === 0 ? 2 : 3];
  house
    .oval(middle, bottom - 20, 10, 8, STONE[3])
    .rect(middle - 10, bottom - 20, 20, 20, blocks(STONE, 3, 20, 4))
    .oval(middle, bottom - 20, 8, 6, WOOD[0])
    .rect(middle - 8, bottom - 20, 16, 20, WOOD[0])
    .oval(middle, bottom - 19, 7, 5, planks)
    .rect(middle - 7, bottom - 19, 14, 19, planks)
    .rect(middle - 7, bottom - 17, 5, 1, INK)
    .rect(middle - 7, bottom - 6, 5, 1, INK)
    .rect(middle + 3, bottom - 11, 2, 2, AMBER[5])
    .slab(middle - 11, bottom - 1, 22, 4, STONE, 4);
}

function paintGable(house: Pixels, middle: number, roof: Ramp): void {
  for (let row = 0; row < 25; row++) {
    const y = 30 + row;
    house.rect(middle - row - 2, y, row * 2 + 4, 1, (x) => {
      const inset = row + 1.5 - Math.abs(x + 0.5 - middle);
      if (inset < 5) return roof[inset < 1 || inset >= 4 ? 1 : x < middle ? 5 : 3];
      return inset < 7 ? PLASTER[1] : row > 22 ? WOOD[2] : PLASTER[4];
    });
  }
  house.oval(middle, 46, 5, 5, WOOD[1]).oval(middle, 46, 3.6, 3.6, (x, y) => WATER[x - middle + y < 45 ? 5 : 3]);
}

/** A half-timbered cottage. Its chimney's mouth is 22 pixels in from the right edge, at the top. */
export function drawHouse(width: number, roof: Ramp): Pixels {
  const house = new Pixels(width, 92, 4);
  const middle = width / 2;
  house.rect(7, 52, width - 14, 36, (x, y) => PLASTER[y < 58 ? 1 : y < 60 ? 2 : hash(x >> 1, y) > 0.93 ? 3 : 4]);
  for (const x of [7, middle - 15, middle + 12, width - 10])
    house.rect(x, 52, 3, 30, WOOD[1]).rect(x, 58, 2, 24, WOOD[2]);
  house.rect(6, 81, width - 12, 7, blocks(STONE, 2, 7, 4));
  for (const side of [-1, 1]) paintWindow(house, Math.round(middle + side * (width / 4 + 2.5)) - 10, 62);
  for (let y = 10; y < 53; y++) {
    const inset = 1 + Math.floor((52 - y) / 5);
    house.rect(inset, y, width - inset * 2, 1, shingles(roof, 13, 40));
    house.rect(inset, y, 2, 1, roof[4]).rect(width - inset - 2, y, 2, 1, roof[1]);
  }
  house.slab(8, 9, width - 16, 4, roof, 4).slab(1, 52, width - 2, 3, WOOD, 1);
  house.rect(width - 27, 4, 10, 17, blocks(STONE, 3, 5, 3)).rect(width - 26, 21, 11, 2, roof[1]);
  house.slab(width - 28, 1, 12, 4, STONE, 4).rect(width - 26, 2, 8, 1, INK);
  paintGable(house, middle, roof);
  paintDoor(house, middle, 88);
  return house.outline();
}

export function drawWell(): Pixels {
  const well = new Pixels(34, 46, 5);
  const masonry = blocks(STONE, 2, 6, 4);
  well.oval(17, 39, 13, 6, masonry).rect(4, 31, 26, 8, masonry);
  well.oval(17, 31, 13, 6, STONE[4]).oval(17, 31, 10, 4, STONE[0]).oval(17, 33, 8, 2, WATER[2]);
  for (const x of [5, 26]) well.rect(x, 12, 3, 20, WOOD[2]).rect(x, 16, 1, 16, WOOD[4]);
  well.slab(8, 18, 18, 3, WOOD, 2).rect(16, 18, 2, 7, WOOD[5]).slab(14, 24, 6, 5, WOOD, 3);
  for (let row = 0; row < 13; row++) {
    const inset = 4 - (row >> 2);
    well.rect(inset, 1 + row, 34 - inset * 2, 1, shingles(SLATE, 0, 30));
  }
  return well.outline();
}

export function drawStall(): Pixels {
  const stall = new Pixels(52, 50, 2);
  for (const x of [4, 45]) stall.rect(x, 12, 3, 36, WOOD[2]).rect(x, 18, 1, 30, WOOD[4]);
  stall.rect(3, 39, 46, 10, blocks(WOOD, 2, 23, 3)).slab(2, 35, 48, 5, WOOD, 4);
  for (const [index, fruit] of [BRICK, LEAF, AMBER.slice(1)].entries()) {
    const left = 8 + index * 13;
    for (const x of [2, 5, 0, 3, 7])
      stall.stamp(left + x, x % 3 === 2 ? 31 : 33, 'lcc ccC .CC', { l: fruit[4], c: fruit[3], C: fruit[2] });
    stall.slab(left - 1, 35, 12, 3, WOOD, 2);
  }
  paintAwning(stall, 2, 1, 48, 17, BRICK);
  return stall.outline();
}

/** Striped cloth with a scalloped hem. */
export function paintAwning(
  picture: Pixels,
  left: number,
  top: number,
  width: number,
  height: number,
  dye: Ramp,
): void {
  picture.rect(left, top, width, height, (x, y) => {
    const across = (x - left) % 6;
    const fromHem = top + height - 1 - y;
    if (fromHem === 0 && (across === 0 || across === 5)) return undefined;
    const level = fromHem < 4 ? 2 : fromHem === 4 ? 4 : 3;
    return (x - left) % 12 < 6 ? dye[level] : PLASTER[level + 1];
  });
}

/** Sixteen pixels of fence; pieces side by side join up. */
export function drawFence(): Pixels {
  const fence = new Pixels(16, 17, 1);
  fence.slab(0, 5, 16, 3, WOOD, 3).slab(0, 10, 16, 3, WOOD, 3);
  fence.rect(6, 2, 4, 14, (x) => WOOD[10 - x + (x > 6 ? 1 : 0)]).rect(7, 1, 2, 2, WOOD[5]);
  return fence.dot(8, 6, WOOD[1]).dot(8, 11, WOOD[1]).outline(WOOD[0]);
}

/** A post with the rail that runs up the screen from it. */
export function drawFenceEnd(): Pixels {
  const rail = new Pixels(6, 22, 1).rect(2, 1, 2, 8, WOOD[3]);
  return rail
    .rect(1, 7, 4, 14, (x) => WOOD[x === 1 ? 4 : 6 - x])
    .rect(2, 6, 2, 2, WOOD[5])
    .outline(WOOD[0]);
}

export function drawSign(): Pixels {
  const sign = new Pixels(22, 23, 1).rect(9, 1, 4, 21, WOOD[2]).slab(1, 3, 20, 11, WOOD, 4).rect(9, 14, 4, 2, WOOD[1]);
  return sign
    .stamp(4, 6, 'xxx.xx.xxxx.xx .............. xx.xxxx.xx..x. ..........xxxx ............x.', { x: WOOD[1] })
    .outline(WOOD[0]);
}

export function drawBarrel(): Pixels {
  const staves = (x: number, y: number) => {
    const hoop = (y - (Math.abs(x - 7.5) < 4 ? 1 : 0)) % 6 === 2;
    return hoop ? STONE[x < 8 ? 3 : 1] : tone(WOOD, 4 - x / 6 - (x % 3 === 0 ? 0.8 : 0));
  };
  const barrel = new Pixels(16, 20, 2).oval(8, 16, 6, 3, staves).oval(8, 11, 7, 8, staves);
  return barrel.oval(8, 4, 6, 3, WOOD[4]).oval(8, 4, 4.5, 2, WOOD[2]).outline(WOOD[0]);
}

/** The glass and cap of a lamp, 6 by 8. */
export function paintLamp(picture: Pixels, left: number, top: number): Pixels {
  const rows = '..ii.. .iiii. iiiiii iyWWyi iyWWyi ioyyoi iooooi .iiii.';
  return picture.stamp(left, top, rows, { i: STONE[1], o: AMBER[4], y: AMBER[5], W: WHITE });
}

export function drawLampPost(): Pixels {
  const post = new Pixels(10, 40, 1).rect(4, 9, 2, 28, (x) => STONE[6 - x]).slab(2, 35, 6, 4, STONE, 2);
  return paintLamp(post.rect(3, 12, 4, 1, STONE[2]), 2, 1).outline();
}
