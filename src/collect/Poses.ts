import { Matrix4, type Object3D, type Vector3 } from 'three';
import { Columns, NONE } from '../data/growth.js';
import { MOVED, TURNED } from '../objects/State.js';

/** The numbers kept of an object's quaternion and scale. */
const TURN = 7;
const scratch = new Matrix4();

/**
 * The matrices of the objects below a sorter, by slot. Each is split into a translation and three axes, since a move
 * touches only the first and memory is what a frame waits for.
 *
 * An object's world matrix is its *pose*. Most of an actor's objects lie just where their parent does, and use its pose.
 */
export class Poses extends Columns {
  /** The slot whose pose it uses. */
  poseOf = new Int32Array(1);
  /** The poses form a tree of their own, in no order. */
  above = new Int32Array(1);
  firstBelow = new Int32Array(1);
  nextBelow = new Int32Array(1);
  private previousBelow = new Int32Array(1);
  translation = new Float64Array(3);
  axes = new Float64Array(9);
  /** The `matrixWorld` that is kept up to date, if anyone can see it. */
  readonly worlds: (Matrix4 | null)[] = [];
  private localTranslation = new Float64Array(3);
  private localAxes = new Float64Array(9);
  /** The quaternion and the scale that `localAxes` was made from. NaN if it came from a matrix. */
  private turns = new Float64Array(TURN);
  /** Whether `localAxes`, and `axes`, are those of the identity, as most are. */
  private isLocalPlain = new Uint8Array(1);
  private isPlain = new Uint8Array(1);

  /** Readies a slot for a new object, so that its first reading is a change. */
  reset(slot: number): void {
    this.turns[slot * TURN] = this.localAxes[slot * 9] = this.axes[slot * 9] = NaN;
    this.poseOf[slot] = 0;
    this.above[slot] = this.firstBelow[slot] = NONE;
    this.worlds[slot] = null;
  }

  /** Has a pose follow another, or with `NONE` no other. */
  hang(slot: number, pose: number): void {
    const { above, firstBelow, nextBelow, previousBelow } = this;
    if (above[slot] === pose) return;
    if (above[slot] !== NONE) {
      if (nextBelow[slot] !== NONE) previousBelow[nextBelow[slot]] = previousBelow[slot];
      if (previousBelow[slot] !== NONE) nextBelow[previousBelow[slot]] = nextBelow[slot];
      else firstBelow[above[slot]] = nextBelow[slot];
    }
    above[slot] = pose;
    if (pose === NONE) return;
    nextBelow[slot] = firstBelow[pose];
    previousBelow[slot] = NONE;
    if (firstBelow[pose] !== NONE) previousBelow[firstBelow[pose]] = slot;
    firstBelow[pose] = slot;
  }

  hasBeenRead(slot: number): boolean {
    return !Number.isNaN(this.localAxes[slot * 9]);
  }

  isAtParent(slot: number): boolean {
    const at = slot * 3;
    const local = this.localTranslation;
    return this.isLocalPlain[slot] === 1 && local[at] === 0 && local[at + 1] === 0 && local[at + 2] === 0;
  }

  /** A new position is also written to `matrix`, if there is one. */
  readPosition(slot: number, { x, y, z }: Vector3, matrix: Matrix4 | null): number {
    const { localTranslation } = this;
    const at = slot * 3;
    if (x === localTranslation[at] && y === localTranslation[at + 1] && z === localTranslation[at + 2]) return 0;
    localTranslation[at] = x;
    localTranslation[at + 1] = y;
    localTranslation[at + 2] = z;
    if (matrix !== null) translate(matrix, x, y, z);
    return MOVED;
  }

  /** Whether an object's quaternion and scale are those that were last read. */
  hasTurn(slot: number, { quaternion, scale }: Object3D): boolean {
    const { turns } = this;
    const at = slot * TURN;
    return (
      scale.x === turns[at + 4] &&
      scale.y === turns[at + 5] &&
      scale.z === turns[at + 6] &&
      quaternion.x === turns[at] &&
      quaternion.y === turns[at + 1] &&
      quaternion.z === turns[at + 2] &&
      quaternion.w === turns[at + 3]
    );
  }

  /** Composes the local axes just as `Matrix4.compose` does, so that the numbers are the same to the last bit. */
  readTurn(slot: number, object: Object3D): number {
    if (this.hasTurn(slot, object)) return 0;
    const { turns, localAxes: axes } = this;
    const { x, y, z, w } = object.quaternion;
    const { x: scaleX, y: scaleY, z: scaleZ } = object.scale;
    let at = slot * TURN;
    turns[at] = x;
    turns[at + 1] = y;
    turns[at + 2] = z;
    turns[at + 3] = w;
    turns[at + 4] = scaleX;
    turns[at + 5] = scaleY;
    turns[at + 6] = scaleZ;
    at = slot * 9;
    axes[at] = (1 - (2 * y * y + 2 * z * z)) * scaleX;
    axes[at + 1] = (2 * x * y + 2 * w * z) * scaleX;
    axes[at + 2] = (2 * x * z - 2 * w * y) * scaleX;
    axes[at + 3] = (2 * x * y - 2 * w * z) * scaleY;
    axes[at + 4] = (1 - (2 * x * x + 2 * z * z)) * scaleY;
    axes[at + 5] = (2 * y * z + 2 * w * x) * scaleY;
    axes[at + 6] = (2 * x * z + 2 * w * y) * scaleZ;
    axes[at + 7] = (2 * y * z - 2 * w * x) * scaleZ;
    axes[at + 8] = (1 - (2 * x * x + 2 * y * y)) * scaleZ;
    this.isLocalPlain[slot] = +(
      x === 0 &&
      y === 0 &&
      z === 0 &&
      w * w === 1 &&
      scaleX === 1 &&
      scaleY === 1 &&
      scaleZ === 1
    );
    return TURNED;
  }

  readLocal(slot: number, matrix: Matrix4): number {
    this.turns[slot * TURN] = NaN;
    const change = split(matrix, this.localTranslation, this.localAxes, slot);
    if (change & TURNED) this.isLocalPlain[slot] = isIdentity(this.localAxes, slot * 9);
    return change;
  }

  readWorld(slot: number, matrix: Matrix4): number {
    const change = split(matrix, this.translation, this.axes, slot);
    if (change & TURNED) this.isPlain[slot] = isIdentity(this.axes, slot * 9);
    return change;
  }

  /** Works out a world translation from the parent's matrix. */
  move(slot: number): void {
    const parent = this.above[slot];
    const { localTranslation, translation, axes } = this;
    const at = slot * 3;
    let x = localTranslation[at];
    let y = localTranslation[at + 1];
    let z = localTranslation[at + 2];
    if (!this.isPlain[parent]) {
      const from = parent * 9;
      const turnedX = axes[from] * x + axes[from + 3] * y + axes[from + 6] * z;
      const turnedY = axes[from + 1] * x + axes[from + 4] * y + axes[from + 7] * z;
      z = axes[from + 2] * x + axes[from + 5] * y + axes[from + 8] * z;
      x = turnedX;
      y = turnedY;
    }
    x += translation[parent * 3];
    y += translation[parent * 3 + 1];
    z += translation[parent * 3 + 2];
    translation[at] = x;
    translation[at + 1] = y;
    translation[at + 2] = z;
    const world = this.worlds[slot];
    if (world !== null) translate(world, x, y, z);
  }

  /** Works out world axes from the parent's. */
  turn(slot: number): void {
    const parent = this.above[slot];
    const { localAxes, axes, isPlain, isLocalPlain } = this;
    const at = slot * 9;
    const from = parent * 9;
    isPlain[slot] = isLocalPlain[slot] & isPlain[parent];
    if (isLocalPlain[slot]) copyAxes(axes, from, axes, at);
    else if (isPlain[parent]) copyAxes(localAxes, at, axes, at);
    else {
      for (let to = at; to < at + 9; to += 3) {
        for (let i = 0; i < 3; i++) {
          axes[to + i] =
            axes[from + i] * localAxes[to] +
            axes[from + 3 + i] * localAxes[to + 1] +
            axes[from + 6 + i] * localAxes[to + 2];
        }
      }
    }
    const world = this.worlds[slot];
    if (world !== null) join(world, this.translation, axes, slot);
  }

  writeLocal(slot: number, target: Matrix4): Matrix4 {
    return join(target, this.localTranslation, this.localAxes, slot);
  }

  writeWorld(slot: number, target: Matrix4): Matrix4 {
    return join(target, this.translation, this.axes, this.poseOf[slot]);
  }

  /** The matrix of an object in the space of one of its ancestors. It needs no inverse, so a scale of 0 does no harm. */
  writeRelative(slot: number, ancestor: number, parents: Int32Array, target: Matrix4): Matrix4 {
    target.identity();
    for (; slot !== ancestor; slot = parents[slot]) target.premultiply(this.writeLocal(slot, scratch));
    return target;
  }
}

function copyAxes(source: Float64Array, from: number, target: Float64Array, to: number): void {
  for (let i = 0; i < 9; i += 3) {
    target[to + i] = source[from + i];
    target[to + i + 1] = source[from + i + 1];
    target[to + i + 2] = source[from + i + 2];
  }
}

function isIdentity(axes: Float64Array, at: number): number {
  for (let i = 0; i < 9; i++) if (axes[at + i] !== (i % 4 ? 0 : 1)) return 0;
  return 1;
}

/** Keeps a matrix, and returns how it differs from the last. */
function split({ elements }: Matrix4, translation: Float64Array, axes: Float64Array, slot: number): number {
  let change = 0;
  for (let i = 0; i < 3; i++) {
    if (translation[slot * 3 + i] !== elements[12 + i]) change |= MOVED;
    translation[slot * 3 + i] = elements[12 + i];
    for (let axis = 0; axis < 3; axis++) {
      if (axes[slot * 9 + axis * 3 + i] !== elements[axis * 4 + i]) change |= TURNED;
      axes[slot * 9 + axis * 3 + i] = elements[axis * 4 + i];
    }
  }
  return change;
}

function translate({ elements }: Matrix4, x: number, y: number, z: number): void {
  elements[12] = x;
  elements[13] = y;
  elements[14] = z;
}

function join(target: Matrix4, translation: Float64Array, axes: Float64Array, slot: number): Matrix4 {
  const { elements } = target;
  translate(target, translation[slot * 3], translation[slot * 3 + 1], translation[slot * 3 + 2]);
  for (let axis = 0; axis < 3; axis++) {
    elements[axis * 4] = axes[slot * 9 + axis * 3];
    elements[axis * 4 + 1] = axes[slot * 9 + axis * 3 + 1];
    elements[axis * 4 + 2] = axes[slot * 9 + axis * 3 + 2];
    // three.js may have multiplied a NaN into the last row.
    elements[axis * 4 + 3] = 0;
  }
  elements[15] = 1;
  return target;
}
