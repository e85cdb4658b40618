// Writes a sprite to a row, whether it is a SpriteMesh or one of a batch's.

import { AdditiveBlending, type Color, Matrix3, NormalBlending, type Vector4 } from 'three';
import { STYLE_BITS } from '../../shaders/layout.js';
import { HARD, HARD_IF_MAGNIFIED } from '../data/Picture.js';
import type { Sprite } from '../data/Sprite.js';
import {
  ACROSS,
  type DrawList,
  EFFECT_DATA,
  FLASH,
  FRAME,
  KEPT,
  LOOK_SIZE,
  Row,
  type Rows,
  SHAPE_SIZE,
  STYLE,
  TINT,
  UP,
} from './DrawList.js';

const ALL_KEPT = [0, 0, 1, 1];

/** Returns the flag that follows from it, if any. */
export function writeTint({ shapes: { data } }: Rows, row: number, { r, g, b }: Color, opacity: number): number {
  const at = row * SHAPE_SIZE + TINT;
  data[at] = r;
  data[at + 1] = g;
  data[at + 2] = b;
  data[at + 3] = opacity;
  return r === 1 && g === 1 && b === 1 && opacity === 1 ? 0 : Row.TINTED;
}

/** Returns the flag that follows from it, if any. */
export function writeFlash({ looks }: Rows, row: number, { x, y, z, w }: Vector4): number {
  if (w === 0) return 0;
  const at = row * LOOK_SIZE + FLASH;
  looks[at] = x / w;
  looks[at + 1] = y / w;
  looks[at + 2] = z / w;
  looks[at + 3] = w;
  return Row.FLASHED;
}

/** Writes what goes with an effect or with peers. Returns the flags that follow from it. */
function writeReach(rows: Rows, row: number, { effect, effectData, packing, fade, lineWidth }: Sprite): number {
  rows.effects[row] = effect;
  rows.padding[row] = (effect?.padding ?? 0) + lineWidth;
  effectData.toArray(rows.looks, row * LOOK_SIZE + EFFECT_DATA);
  if (packing) packing.writeKept(rows.looks, row * LOOK_SIZE + KEPT);
  else rows.looks.set(ALL_KEPT, row * LOOK_SIZE + KEPT);
  return (effect ? Row.EFFECT : 0) | (fade < 1 || lineWidth > 0 ? Row.PEERED : 0);
}

/** The share of a row's edge by which it may reach past its frame, on each side. `side` is 0 across and 1 up. */
export const paddingOf = ({ flags, padding, shapes }: Rows, row: number, side: number): number =>
  flags[row] & (Row.EFFECT | Row.PEERED) && !(flags[row] & Row.MESH)
    ? padding[row] / shapes.data[row * SHAPE_SIZE + FRAME + 2 + side]
    : 0;

/** Writes all of a sprite's shape but its edges. Returns the flags that follow from it. */
export function writeLook({ rows, pictures }: DrawList, row: number, sprite: Sprite, hardness: number): number {
  const { data } = rows.shapes;
  const at = row * SHAPE_SIZE;
  const { frame, color, opacity, cutoff, blending, effect, fade, lineWidth } = sprite;
  data[at + ACROSS + 3] = sprite.anchorX;
  data[at + UP + 3] = sprite.anchorY;
  for (let i = 0; i < 4; i++) data[at + FRAME + i] = frame[i];
  data[at + STYLE] = cutoff;
  data[at + STYLE + 1] = fade;
  data[at + STYLE + 2] =
    (blending === AdditiveBlending ? STYLE_BITS.ADDS : 0) |
    (effect ? STYLE_BITS.EFFECT : 0) |
    (sprite.billboard ? STYLE_BITS.BILLBOARD : 0);
  data[at + STYLE + 3] = lineWidth;
  rows.picture[row] = pictures.swap(rows.picture[row], sprite.picture);
  rows.quad[row * 4] = sprite.ux;
  rows.quad[row * 4 + 1] = sprite.uy;
  rows.quad[row * 4 + 2] = sprite.vx;
  rows.quad[row * 4 + 3] = sprite.vy;
  return (
    (hardness === HARD ? Row.HARD : hardness === HARD_IF_MAGNIFIED ? Row.HARD_IF_MAGNIFIED : 0) |
    writeTint(rows, row, color, opacity) |
    (sprite.billboard ? Row.BILLBOARD : 0) |
    writeFlash(rows, row, sprite.flash) |
    (blending === NormalBlending ? 0 : blending === AdditiveBlending ? Row.ADDS : Row.MULTIPLIES) |
    (effect || fade < 1 || lineWidth > 0 || rows.flags[row] & Row.EFFECT ? writeReach(rows, row, sprite) : 0) |
    (cutoff > 0 ? Row.TESTED : 0)
  );
}

const turn = new Matrix3();
const facing = new Float64Array(6);

/** In view space, axes as long as these, and mirrored if they are. */
function facingAxes(axes: Float64Array, from: number): Float64Array {
  const isMirrored = turn.fromArray(axes, from).determinant() < 0;
  facing[0] = Math.hypot(axes[from], axes[from + 1], axes[from + 2]) * (isMirrored ? -1 : 1);
  facing[4] = Math.hypot(axes[from + 3], axes[from + 4], axes[from + 5]);
  return facing;
}

/** Turns a row's quad to world space, or a billboard's to view space, by three axes that follow each other in `axes`. */
export function writeEdges(rows: Rows, row: number, axes: Float64Array, from: number): void {
  if (rows.flags[row] & Row.BILLBOARD) {
    axes = facingAxes(axes, from);
    from = 0;
  }
  const { quad, shapes } = rows;
  const { data } = shapes;
  const at = row * SHAPE_SIZE;
  const ux = quad[row * 4];
  const uy = quad[row * 4 + 1];
  const vx = quad[row * 4 + 2];
  const vy = quad[row * 4 + 3];
  let width = 0;
  let height = 0;
  for (let i = 0; i < 3; i++) {
    const across = axes[from + i] * ux + axes[from + 3 + i] * uy;
    const up = axes[from + i] * vx + axes[from + 3 + i] * vy;
    data[at + ACROSS + i] = across;
    data[at + UP + i] = up;
    width += Math.abs(across);
    height += Math.abs(up);
  }
  const radius =
    width * (0.5 + Math.abs(data[at + ACROSS + 3] - 0.5) + paddingOf(rows, row, 0)) +
    height * (0.5 + Math.abs(data[at + UP + 3] - 0.5) + paddingOf(rows, row, 1));
  // NaN fails every test of being in view, and infinity would pass them all.
  rows.radius[row] = radius < Infinity ? radius : NaN;
  shapes.touch(at, SHAPE_SIZE);
}
