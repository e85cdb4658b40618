import { paintAwning, paintLamp, paintWindow } from './buildings';
import { hash, noise } from './chance';
import type { Piece } from './furniture';
import { Pixels } from './Pixels';
import {
  AMBER,
  BLOSSOM,
  BRICK,
  EARTH,
  INK,
  LEAF,
  PLASTER,
  type Ramp,
  SLATE,
  STONE,
  TEAL,
  WATER,
  WHITE,
  WOOD,
} from './palette';
import { blocks } from './surfaces';

/** Floorboards between two side walls, above a street `streetDepth` deep. */
export function drawFloor(width: number, height: number, streetDepth: number): Pixels {
  const street = height - streetDepth;
  const floor = new Pixels(width, height).fill(blocks(EARTH, 2, 40, 6));
  floor
    .rect(0, street, width, streetDepth, blocks(STONE, 2, 9, 6))
    .rect(0, street, width, 20, blocks(STONE, 3, 16, 10));
  floor.slab(0, street + 20, width, 3, STONE, 4).rect(0, street + 23, width, 1, STONE[1]);
  for (const x of [0, width - 6]) floor.rect(x, 0, 6, street, WOOD[0]).rect(x + 1, 0, 4, street, WOOD[1]);
  return floor;
}

export function drawBackWall(width: number): Pixels {
  const wall = new Pixels(width, 52).fill((x, y) => PLASTER[y < 8 ? 2 : x % 8 < 4 ? 4 : 3]);
  wall
    .rect(0, 38, width, 14, (x) => TEAL[x % 8 ? 2 : 1])
    .slab(0, 36, width, 3, WOOD, 3)
    .slab(0, 49, width, 3, WOOD, 1);
  return wall.slab(0, 0, width, 6, WOOD, 1);
}

/** The street wall, cut low to show the room. */
export function drawLowWall(width: number): Pixels {
  return new Pixels(width, 18)
    .fill(blocks(BRICK, 2, 8, 4))
    .slab(0, 0, width, 5, PLASTER, 3)
    .rect(0, 0, width, 1, INK)
    .rect(0, 17, width, 1, INK);
}

/** The threshold and the open door lie behind whoever is in the doorway; the frame and the awning cover them. */
export function drawDoorway(): Piece {
  const paintFrame = (picture: Pixels) => {
    for (const x of [4, 38]) picture.rect(x, 14, 6, 38, WOOD[2]).rect(x + 1, 14, 2, 38, WOOD[3]);
    picture.slab(4, 8, 40, 10, WOOD, 2);
    paintAwning(picture, 0, 13, 48, 11, TEAL);
    picture.slab(11, 1, 26, 11, WOOD, 1);
    const letters =
      'xxx..xxx..xxxx.xxxx x...x...x.x....x... x...xxxxx.xxx..xxx. x...x...x.x....x... xxx.x...x.x....xxxx';
    return picture.stamp(14, 5, letters, { x: AMBER[5] }).rect(31, 3, 2, 1, AMBER[5]).outline();
  };
  const whole = new Pixels(48, 55, 3)
    .slab(9, 44, 30, 10, STONE, 4)
    .rect(10, 20, 4, 25, TEAL[2])
    .rect(13, 20, 1, 25, TEAL[0]);
  return { whole: paintFrame(whole), fronts: [paintFrame(new Pixels(48, 55, 3))] };
}

export function drawRug(width: number, height: number, dye: Ramp): Pixels {
  return new Pixels(width, height, height / 2).fill((x, y) => {
    const inset = Math.min(x - 2, width - 3 - x, y, height - 1 - y);
    if (inset < 0) return y % 2 ? PLASTER[4] : undefined;
    if (inset < 7)
      return [dye[1], dye[1], AMBER[4], dye[2], (x + y) % 4 < 2 ? PLASTER[3] : dye[2], dye[2], dye[1]][inset];
    const diamond = Math.abs((x % 12) - 6) + Math.abs((y % 12) - 6);
    return diamond === 4 ? dye[3] : diamond === 0 ? AMBER[4] : dye[2];
  });
}

export function drawPainting(land: Ramp): Pixels {
  const hill = (x: number, y: number, top: number, seed: number) => y > top + noise(x / 6, 0, seed) * 6;
  const painting = new Pixels(26, 20).slab(1, 1, 24, 18, AMBER, 3);
  painting.rect(3, 3, 20, 14, WATER[4]).oval(17, 7, 2, 2, WHITE);
  return painting
    .rect(3, 3, 20, 14, (x, y) => (hill(x, y, 10, 1) ? land[3] : hill(x, y, 6, land[0]) ? SLATE[3] : undefined))
    .outline();
}

export function drawWindow(): Pixels {
  const window = new Pixels(22, 19);
  paintWindow(window, 1, 1);
  return window.outline();
}

export function drawClock(): Pixels {
  const clock = new Pixels(14, 14).oval(7, 7, 6, 6, WOOD[2]).oval(7, 7, 4.6, 4.6, WHITE);
  return clock.line(7, 7, 7, 4, INK).line(7, 7, 9, 8, BRICK[2]).outline();
}

export function drawMenu(): Pixels {
  const menu = new Pixels(36, 24).slab(1, 1, 34, 22, WOOD, 3).rect(3, 3, 30, 18, TEAL[0]).rect(12, 5, 12, 1, AMBER[5]);
  for (const y of [9, 12, 15, 18])
    menu.rect(5, y, 14 + (y % 5), 1, (x) => (hash(x, y) > 0.2 ? WHITE : undefined)).rect(28, y, 3, 1, BLOSSOM[4]);
  return menu.outline();
}

export function drawShelf(): Pixels {
  const shelf = new Pixels(40, 22);
  for (const y of [8, 18]) {
    for (let x = 3; x < 36; x += 6) {
      const height = 4 + Math.floor(hash(x, y) * 4);
      shelf.slab(x, y - height, 4, height, [BRICK, TEAL, AMBER, SLATE][Math.floor(hash(y, x) * 4)], 3);
    }
    shelf.slab(1, y, 38, 3, WOOD, 3);
  }
  return shelf.outline(WOOD[0]);
}

export function drawWallLamp(): Pixels {
  return paintLamp(new Pixels(8, 13).rect(3, 9, 2, 3, STONE[1]), 1, 1).outline();
}

/** Each `flicker` gives other flames. */
export function drawFireplace(flicker: number): Pixels {
  const hearth = new Pixels(44, 54, 2)
    .rect(8, 1, 28, 22, blocks(BRICK, 2, 7, 4))
    .rect(3, 22, 38, 29, blocks(STONE, 3, 8, 5));
  hearth.oval(22, 37, 12, 7, INK).rect(10, 37, 24, 13, INK).slab(1, 20, 42, 4, WOOD, 3).slab(1, 49, 42, 4, STONE, 3);
  hearth.rect(12, 32, 20, 16, (x, y) => {
    const heat = (y - 36) / 3 - Math.abs(x - 21.5) / 3 + noise(x / 2, y / 6 + flicker, flicker) * 2.4;
    return heat > 0.6 ? AMBER[Math.min(5, Math.floor(heat) + 2)] : undefined;
  });
  return hearth.slab(13, 46, 18, 3, WOOD, 1).outline();
}

export function drawHousePlant(): Pixels {
  const plant = new Pixels(22, 32, 1);
  for (const [index, [x, y]] of [
    [11, 5],
    [5, 9],
    [17, 10],
    [10, 12],
    [5, 17],
    [16, 17],
  ].entries()) {
    plant
      .line(11, 24, x, y, LEAF[2])
      .oval(x, y + 1, 4, 3, LEAF[1])
      .oval(x, y, 3.6, 2.8, LEAF[3 + (index % 2)])
      .line(x - 1, y - 1, x + 1, y, LEAF[5]);
  }
  return plant.slab(7, 24, 8, 7, BRICK, 3).slab(6, 22, 10, 3, BRICK, 4).outline();
}
