import { hash } from './chance';
import { Pixels } from './Pixels';
import { AMBER, BLOSSOM, BRICK, INK, PLASTER, type Ramp, SLATE, STONE, TEAL, WHITE, WOOD } from './palette';
import type { View } from './people';
import { blocks } from './surfaces';

/** A whole piece of furniture and, for each place in it, the part that covers whoever is there. */
export interface Piece {
  whole: Pixels;
  fronts: (Pixels | null)[];
}

/** Paints the same front on the whole piece and on a clear picture of its own. */
function withFront(whole: Pixels, paintFront: (picture: Pixels) => void): Piece {
  const front = new Pixels(whole.width, whole.height, whole.below);
  paintFront(front);
  front.outline(WOOD[0]);
  whole.outline(WOOD[0]);
  for (let at = 0; at < front.data.length; at += 4)
    if (front.data[at + 3]) whole.data.set(front.data.subarray(at, at + 4), at);
  return { whole, fronts: [front] };
}

function paintBackrest(chair: Pixels, left: number, top: number, width: number, height: number): void {
  for (let x = left + 4; x < left + width - 3; x += 6) chair.rect(x, top, 2, 9, WOOD[3]);
  for (const x of [left, left + width - 2]) chair.rect(x, top, 2, height, WOOD[2]);
  chair.slab(left, top, width, 3, WOOD, 3).slab(left, top + 8, width, 3, WOOD, 2);
}

/** `view` is that of the sitter. */
export function drawChair(view: View): Piece {
  const chair = new Pixels(20, 26, 1);
  if (view === 'back') {
    chair.slab(3, 12, 14, 8, TEAL, 3);
    return withFront(chair, (front) => paintBackrest(front, 2, 10, 16, 15));
  }
  if (view === 'front') {
    paintBackrest(chair, 2, 2, 16, 23);
    return { whole: chair.slab(2, 14, 16, 6, TEAL, 3).slab(2, 20, 16, 2, WOOD, 3).outline(WOOD[0]), fronts: [null] };
  }
  chair.rect(1, 3, 3, 18, WOOD[2]).rect(1, 3, 3, 6, WOOD[4]).slab(4, 15, 12, 6, TEAL, 3);
  return withFront(chair, (front) => {
    front.rect(1, 9, 3, 16, WOOD[3]).rect(11, 18, 2, 7, WOOD[3]).slab(1, 17, 12, 2, WOOD, 4).rect(4, 22, 7, 1, WOOD[2]);
  });
}

/** Seen from behind. Each half of the backrest covers one seat. */
export function drawBench(): Piece {
  const bench = new Pixels(44, 26, 1).slab(2, 10, 20, 10, BRICK, 3).slab(22, 10, 20, 10, BRICK, 3);
  const { whole, fronts } = withFront(bench, (front) => paintBackrest(front, 2, 11, 40, 14));
  return { whole, fronts: [0, 22].map((left) => fronts[0]?.only(left, 0, 22, 26) ?? null) };
}

export function drawBed(): Piece {
  const bed = new Pixels(30, 46, 1).slab(1, 3, 28, 12, WOOD, 3).rect(1, 1, 3, 14, WOOD[2]).rect(26, 1, 3, 14, WOOD[2]);
  bed.rect(2, 12, 26, 28, PLASTER[3]).slab(6, 11, 18, 9, PLASTER, 4);
  const patchwork = (x: number, y: number) =>
    [SLATE[3], SLATE[4], BLOSSOM[3], SLATE[4]][(Math.floor((x - 2) / 5.2) % 2) + 2 * (Math.floor(y / 5) % 2)];
  return withFront(bed, (front) => {
    front.rect(2, 22, 26, 17, patchwork).slab(2, 22, 26, 4, PLASTER, 4).slab(1, 37, 28, 6, WOOD, 3);
    front.rect(1, 35, 3, 10, WOOD[2]).rect(26, 35, 3, 10, WOOD[2]);
  });
}

/** The counter covers whoever works behind it; a mat lies under them. */
export function drawCounter(): Piece {
  const counter = new Pixels(100, 40, 1).rect(4, 8, 92, 14, blocks(BRICK, 1, 46, 7));
  return withFront(counter, (front) => {
    front.rect(2, 26, 96, 13, (x, y) => TEAL[y < 28 ? 0 : x % 12 === 2 || y > 36 ? 1 : y === 28 ? 3 : 2]);
    front.slab(1, 18, 98, 8, WOOD, 4).rect(1, 25, 98, 1, WOOD[2]);
    front.slab(6, 7, 20, 15, STONE, 3).slab(6, 6, 20, 4, BRICK, 3).rect(9, 13, 14, 7, STONE[0]);
    for (const x of [11, 18])
      front
        .rect(x + 1, 13, 1, 2, STONE[5])
        .rect(x, 17, 3, 3, WHITE)
        .dot(x + 1, 11, AMBER[4]);
    front.oval(86, 22, 9, 2, WHITE).slab(80, 15, 12, 7, BLOSSOM, 3).slab(80, 13, 12, 3, PLASTER, 4);
    for (const x of [81, 85, 89]) front.rect(x, 12, 2, 2, BRICK[2]);
  });
}

/** Its top is 12 pixels up. */
export function drawTable(width: number): Pixels {
  const middle = width / 2;
  const depth = 3 + width / 7;
  const table = new Pixels(width, 28, 4).oval(middle, 24, width / 5, 2.5, WOOD[1]).rect(middle - 2, 14, 4, 10, WOOD[2]);
  table.oval(middle, 14, middle - 1, depth, WOOD[2]).oval(middle, 12, middle - 1, depth, WOOD[5]);
  return table
    .oval(middle, 12.5, middle - 2, depth - 1, (x, y) => WOOD[hash(x >> 2, y) > 0.85 ? 5 : 4])
    .outline(WOOD[0]);
}

export function drawTray(): Pixels {
  return new Pixels(26, 12, 6).oval(13, 6, 12, 5, STONE[4]).oval(13, 6, 11, 4, STONE[3]).outline(STONE[1]);
}

export function drawCup(glaze: Ramp): Pixels {
  const colors = { w: WHITE, k: WOOD[1], c: glaze[3], C: glaze[2] };
  return new Pixels(8, 8, 1).stamp(1, 1, 'wwww.. wkkw.. wwwwcc cccC.c cccCc. .CC...', colors).outline(INK);
}
