import { Pixels } from './Pixels';
import {
  AMBER,
  BLOSSOM,
  BRICK,
  EARTH,
  INK,
  LEAF,
  PINE,
  PLASTER,
  type Ramp,
  SLATE,
  STONE,
  TEAL,
  WHITE,
  WOOD,
} from './palette';

/** 'side' looks right; `flipX` turns it left. */
export type View = 'front' | 'back' | 'side';
export type Pose = 'stand' | 'leftStep' | 'rightStep' | 'sit';

export interface Look {
  hair: Ramp;
  shirt: Ramp;
  /** Shade, then light. */
  skin: Ramp;
  longHair?: boolean;
  hat?: Ramp;
}

const FAIR: Ramp = [0xdf9f7e, 0xfbcfa6];
const TAN: Ramp = [0xb5744f, 0xdba070];
const DEEP: Ramp = [0x7a4a36, 0xa36a47];
const RAVEN: Ramp = [0x1c1828, 0x2c2740, 0x433c5c, 0x635a80];

export const HERO: Look = { hair: WOOD, shirt: SLATE, skin: FAIR, hat: BRICK };
export const BARISTA: Look = { hair: RAVEN, shirt: TEAL, skin: TAN, hat: PLASTER.slice(1) };
export const GUARD: Look = { hair: WOOD, shirt: BRICK, skin: TAN, hat: STONE };
export const TOWNSFOLK: readonly Look[] = [
  { hair: AMBER.slice(2), shirt: TEAL, skin: FAIR, longHair: true },
  { hair: RAVEN, shirt: AMBER.slice(1), skin: DEEP },
  { hair: WOOD, shirt: LEAF, skin: TAN, hat: EARTH.slice(1) },
  { hair: RAVEN, shirt: BLOSSOM, skin: TAN, longHair: true },
  { hair: STONE.slice(2), shirt: BRICK, skin: FAIR },
  { hair: BRICK.slice(1), shirt: PLASTER, skin: FAIR, longHair: true },
  { hair: RAVEN, shirt: STONE, skin: FAIR, hat: TEAL },
  { hair: WOOD, shirt: AMBER, skin: DEEP, longHair: true },
  { hair: AMBER.slice(2), shirt: PINE, skin: TAN },
  { hair: STONE.slice(2), shirt: SLATE, skin: DEEP, longHair: true },
];

const HEADS: Record<View, string> = {
  front: `
    ...hhhhhh...
    .hhllllhhhh.
    .hllhhhhhhh.
    hhhhhhhhhhhH
    hhhHshhHshHH
    HhsssssssshH
    HssessssessH
    SssessssessS
    .srssssssrs.
    ..SssssssS..`,
  back: `
    ...hhhhhh...
    .hhllllhhhh.
    .hllhhhhhhh.
    hhlhhhhhhhhH
    hhhhhhhhhhhH
    HhhhhhhhhhHH
    HhhhhhhhhhHH
    SHhHhhHhhHHS
    .HHHHHHHHHH.
    ..SSSSSSSS..`,
  side: `
    ...hhhhhh...
    .hhllllhhhh.
    .hllhhhhhhhh
    hhhhhhhhhhhh
    hhhhhhHshHs.
    HhhhhHsssss.
    HhhhSsssess.
    HHhHSsssess.
    .HHHssrssss.
    ...SSsssss..`,
};

const TORSOS: Record<View, string> = {
  front: 'ccwwwwcC cLcwwccC cLcccccC ccccccCC bbbyybbb pppppppp',
  back: 'CCCCCCCC cLLccccC cLcccccC ccccccCC bbbbbbbb pppppppp',
  side: '.Cccww.. .Ccccc.. .CcccLc. .Cccccc. .bbbbby. .pppppp.',
};

const TROUSERS = 0x45405e;
const blank = () => new Pixels(20, 28, 1);
/** People sink as they sit, and dip with each step. */
const dip = (pose: Pose) => ({ stand: 0, leftStep: 1, rightStep: 1, sit: 2 })[pose];

function drawLimbs(body: Pixels, { shirt, skin }: Look, view: View, pose: Pose): void {
  const swing = { stand: 0, leftStep: 1, rightStep: -1, sit: 0 }[pose];
  const shoulder = 18 + dip(pose);
  const leg = (x: number, bottom: number) =>
    body.rect(x, 23, 3, bottom - 23, TROUSERS).rect(x, bottom - 1, 3, 2, WOOD[1]);
  const arm = (x: number, length: number) =>
    body.rect(x, shoulder, 2, length, shirt[2]).rect(x, shoulder + length, 2, 2, skin[1]);

  if (view !== 'side') {
    leg(6, swing < 0 ? 25 : 26).rect(9, 23, 2, 1, TROUSERS);
    leg(11, swing > 0 ? 25 : 26);
    arm(4, 2 - swing);
    arm(14, 2 + swing);
  } else if (pose === 'sit') {
    leg(13, 26).rect(8, 23, 6, 2, TROUSERS);
    arm(10, 2);
  } else {
    leg(swing ? 6 : 8, swing > 0 ? 25 : 26);
    leg(swing ? 11 : 9, swing < 0 ? 25 : 26);
    arm(9 + swing * 2, 2);
  }
}

export function drawPerson(look: Look, view: View, pose: Pose): Pixels {
  const { hair, shirt, skin } = look;
  const top = 7 + dip(pose);
  const body = blank();
  const clothes = { C: shirt[2], c: shirt[3], L: shirt[4], w: WHITE, b: WOOD[1], y: AMBER[4], p: TROUSERS };
  body.stamp(6, top + 10, TORSOS[view], clothes);
  drawLimbs(body, look, view, pose);
  body.stamp(4, top, HEADS[view], { H: hair[1], h: hair[2], l: hair[3], S: skin[0], s: skin[1], e: INK, r: 0xe88a7c });
  if (look.longHair) {
    const locks = { front: 'Hh..........hH', back: 'HhhhlhhhhhhhHH', side: 'HhhhH' }[view];
    body.stamp(3, top + 4, `${locks} `.repeat(7), { H: hair[1], h: hair[2], l: hair[3] });
  }
  return body.outline();
}

/** A layer of the outfit, the same size as the person whom it fits. */
export function drawHat(felt: Ramp, view: View, pose: Pose): Pixels {
  const top = 3 + dip(pose);
  const hat = blank().stamp(
    2,
    top,
    `.....llllcc.....
     ....lllccccC....
     ....lccccccC....
     ....bbbbbbbb....
     .llllcccccccccC.
     lcccccccccccccCC
     .CCCCCCCCCCCCCC.`,
    { C: felt[2], c: felt[3], l: felt[4], b: felt[0] },
  );
  return hat
    .stamp(view === 'front' ? 12 : 5, top - 1, view === 'front' ? '..w .ww .w. w..' : 'w.. ww. .w. ..w', { w: WHITE })
    .outline();
}

/** An arrow to hang over a head. */
export function drawMarker(): Pixels {
  return new Pixels(10, 7)
    .stamp(1, 1, 'wwwwwwww yyyyyyyy .yyyyyy. ..yyyy.. ...yy...', { w: WHITE, y: AMBER[5] })
    .outline();
}

export function drawHen(pecking: boolean): Pixels {
  const rows = pecking
    ? '.......... .......... ww........ www.ww.... wwwwwww.r. SwSSwwwwrr .SwwwwSwe. ..SSSS.ww. ...y.y..y.'
    : '......rr.. ......ww.. w....wwey. ww...wwwr. wwwwwwww.. SwSSwwww.. .SwwwwS... ..SSSS.... ...y.y....';
  return new Pixels(12, 11).stamp(1, 1, rows, { w: WHITE, S: PLASTER[2], r: BRICK[3], y: AMBER[4], e: INK }).outline();
}

/** A sheet with two eyes and a ragged hem. */
export function drawGhost(): Pixels {
  const cloth = (x: number) => STONE[x > 10 ? 4 : 5];
  const ghost = new Pixels(16, 22).oval(8, 8, 6, 7, cloth).rect(2, 8, 12, 10, cloth);
  for (const x of [2, 6, 10]) ghost.rect(x, 18, 3, 1, cloth).dot(x + 1, 19, cloth);
  return ghost.rect(5, 9, 2, 3, SLATE[0]).rect(9, 9, 2, 3, SLATE[0]).rect(7, 14, 2, 1, SLATE[1]).outline(SLATE[2]);
}

export function drawGhostArm(): Pixels {
  return new Pixels(14, 8).oval(7, 4, 5.5, 2.5, STONE[5]).outline(SLATE[2]);
}
