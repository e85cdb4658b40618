import { Matrix4, type Object3D } from 'three';
import { grown, Slots } from '../data/growth.js';
import { MOVED, type Node, TURNED } from './Node.js';

/** Numbers that are kept of a local transform: position, scale, quaternion. */
export const LOCAL = 10;

/**
 * Stored in `matrixWorldNeedsUpdate`. Being truthy, it makes `getWorldPosition()` recompute the matrix without the
 * offset. three.js only ever stores booleans there, so it also shows that nobody else has touched the matrices.
 */
export const UNTOUCHED = 1 as unknown as boolean;

const scratch = new Matrix4();

/** Where the objects below a sorter are, as flat arrays by slot. A frame of plain moves needs nothing else. */
export class Poses {
  /** World matrices, with no offset. */
  world = new Float64Array(0);
  /** For an actor that `Slides` holds, the slot of its record, else -1; and its bits of motion. */
  held = new Int32Array(0);
  motion = new Uint8Array(0);
  /** Something has changed since the last sort began. */
  stirred = true;
  protected local = new Float64Array(0);
  protected parents = new Int32Array(0);
  /** Whether a world matrix is only a translation. */
  private upright = new Uint8Array(0);
  protected slots = new Slots();

  get slotCount(): number {
    return this.slots.end;
  }

  /** Has the next pass work out a slot's matrices in full. NaN equals no scale. */
  distrust(slot: number): void {
    this.local[slot * LOCAL + 3] = NaN;
  }

  protected isTrusted(slot: number): boolean {
    return !Number.isNaN(this.local[slot * LOCAL + 3]);
  }

  protected place(node: Node): void {
    const slot = this.slots.take();
    if (slot >= this.held.length) {
      this.held = grown(this.held, slot + 1);
      const { length } = this.held;
      this.motion = grown(this.motion, length);
      this.upright = grown(this.upright, length);
      this.parents = grown(this.parents, length);
      this.world = grown(this.world, length * 16);
      this.local = grown(this.local, length * LOCAL);
    }
    node.slot = slot;
    this.parents[slot] = node.parent?.slot ?? 0;
    this.held[slot] = -1;
    this.motion[slot] = 0;
    this.world[slot * 16] = NaN;
    this.distrust(slot);
  }

  protected forgetSlots(): void {
    this.slots = new Slots();
    this.held = new Int32Array(0);
    this.motion = new Uint8Array(0);
    this.upright = new Uint8Array(0);
    this.parents = new Int32Array(0);
    this.world = new Float64Array(0);
    this.local = new Float64Array(0);
  }

  /** Takes in an object's position, and returns whether it is new. */
  protected readPosition(slot: number, object: Object3D): boolean {
    const { local } = this;
    const at = slot * LOCAL;
    const { x, y, z } = object.position;
    if (x === local[at] && y === local[at + 1] && z === local[at + 2]) return false;
    const { elements } = object.matrix;
    elements[12] = local[at] = x;
    elements[13] = local[at + 1] = y;
    elements[14] = local[at + 2] = z;
    return true;
  }

  /** Works out a world matrix of which only the translation can have changed. */
  protected translate(slot: number): void {
    const { local, world } = this;
    const x = local[slot * LOCAL];
    const y = local[slot * LOCAL + 1];
    const z = local[slot * LOCAL + 2];
    const parent = this.parents[slot];
    const from = parent * 16;
    const to = slot * 16;
    if (this.upright[parent]) {
      world[to + 12] = x + world[from + 12];
      world[to + 13] = y + world[from + 13];
      world[to + 14] = z + world[from + 14];
      return;
    }
    world[to + 12] = world[from] * x + world[from + 4] * y + world[from + 8] * z + world[from + 12];
    world[to + 13] = world[from + 1] * x + world[from + 5] * y + world[from + 9] * z + world[from + 13];
    world[to + 14] = world[from + 2] * x + world[from + 6] * y + world[from + 10] * z + world[from + 14];
  }

  /** Works out a node's matrices as three.js does, and says how the world matrix has changed. */
  protected compose(node: Node): number {
    const { object, slot } = node;
    const { position, scale, quaternion } = object;
    const { local } = this;
    const at = slot * LOCAL;
    if (node.custom) object.updateMatrixWorld(true);
    else if (object.matrixAutoUpdate) object.updateMatrix();
    object.matrixWorldNeedsUpdate = UNTOUCHED;
    // This brings a node that lags behind its actor up to date, and so must come before the new position.
    node.locate();
    scratch.fromArray(this.world, this.parents[slot] * 16);

    position.toArray(local, at);
    scale.toArray(local, at + 3);
    quaternion.toArray(local, at + 6);
    const isOwn = node.custom || !object.matrixWorldAutoUpdate;
    const matrix = isOwn || !node.lazy ? object.matrixWorld : scratch;
    if (!isOwn) matrix.multiplyMatrices(scratch, object.matrix);
    // A NaN position spreads through the whole product, and must not outlive the fault.
    if (isOwn || !object.matrixAutoUpdate || object.pivot || Number.isNaN(matrix.elements[0])) this.distrust(slot);
    return this.store(slot, matrix);
  }

  /** Keeps a world matrix, and says how it differs from the last. */
  protected store(slot: number, { elements }: Matrix4): number {
    const { world } = this;
    const at = slot * 16;
    let change = 0;
    for (let i = 15; i >= 0; i--) {
      if (world[at + i] === elements[i]) continue;
      world[at + i] = elements[i];
      change = i < 12 ? TURNED : MOVED;
    }
    if (change < TURNED) return change;
    this.upright[slot] = 1;
    for (let i = 0; i < 12; i++) if (elements[i] !== (i % 5 ? 0 : 1)) this.upright[slot] = 0;
    return change;
  }
}
