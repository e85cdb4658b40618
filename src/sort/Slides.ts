import { grown } from '../data/growth.js';
import type { Actor } from './Actor.js';
import type { Context } from './Context.js';
import * as L from './layout.js';
import { snap } from './order.js';
import type { Part } from './Part.js';

/** The numbers kept for a held actor, under the slot of its first part. */
export const RECORD = 8;
export const KEY = 0;
const VALUE_OFFSET = 1;
/** The actor's world position at its last slide. */
export const POSITION = 2;
const OUTER_LAYER = 5;
const OUTER_Z = 6;
const EPOCH = 7;

/** Bits of a held actor's motion. It has moved since its last slide. */
export const SLID = 1;
/** It is nothing but instanced parts, and neither a host nor a guest. */
export const PLAIN = 2;
/** Its origin is read on any move, and perhaps without one. */
export const READS_AT_ONCE = 4;
export const READS_ALWAYS = 8;

/**
 * The short way for an actor that only moves. After a full update it is *held*: its key and its parts' places are kept
 * as offsets from its position, so a move is a few additions that touch none of its objects. Any other change lets it
 * go, and it gets a full update again.
 */
export class Slides {
  records = new Float64Array(0);
  /** By the same slot, its first drawn part; then by each part's slot, the next. -1 ends the list. */
  first = new Int32Array(0);
  next = new Int32Array(0);
  /** By each part's slot: X, Y, Z and FLOOR, less the actor's own. */
  private offsets = new Float64Array(0);

  constructor(private readonly context: Context) {}

  hold(actor: Actor, motion: number): void {
    const { table, view, rules, epoch, poses } = this.context;
    const { place } = table;
    const { node, parts } = actor;
    const items = actor.hasInner ? parts : (actor.items as Part[]);
    const size = table.draw.length;
    if (size > this.next.length) {
      this.records = grown(this.records, size * RECORD);
      this.offsets = grown(this.offsets, size * 4);
      this.first = grown(this.first, size);
      this.next = grown(this.next, size);
    }
    const { records, offsets } = this;
    const held = parts[0].slot;
    const at = held * RECORD;
    const { world } = node.mirror;
    const x = world[node.slot * 16 + 12];
    const y = world[node.slot * 16 + 13];
    const z = world[node.slot * 16 + 14];
    const { right, up, back } = view;
    const { sortAxis } = rules;
    records[at + KEY] = actor.key;
    records[at + VALUE_OFFSET] = actor.value - (sortAxis.x * x + sortAxis.y * y + sortAxis.z * z);
    records[at + POSITION] = x;
    records[at + POSITION + 1] = y;
    records[at + POSITION + 2] = z;
    records[at + OUTER_LAYER] = actor.outerLayer;
    records[at + OUTER_Z] = actor.outerZ;
    records[at + EPOCH] = epoch;

    const depth = back.x * x + back.y * y + back.z * z;
    let first = -1;
    for (let i = items.length - 1; i >= 0; i--) {
      const { slot, drawn } = items[i];
      if (!drawn) continue;
      const from = slot * L.PLACE;
      offsets[slot * 4] = place[from + L.X] - (right.x * x + right.y * y + right.z * z);
      offsets[slot * 4 + 1] = place[from + L.Y] - (up.x * x + up.y * y + up.z * z);
      offsets[slot * 4 + 2] = place[from + L.Z] - depth;
      offsets[slot * 4 + 3] = place[from + L.FLOOR] - depth - actor.value * rules.shift;
      this.next[slot] = first;
      first = slot;
    }
    this.first[held] = first;
    poses.held[node.slot] = held;
    poses.motion[node.slot] = motion;
  }

  /** Whether the held actor at a slot of the mirror is up to date, so that it needs no full update. */
  holds(nodeSlot: number, outerLayer: number, outerZ: number): boolean {
    const { records, context } = this;
    const at = context.poses.held[nodeSlot] * RECORD;
    return (
      (context.poses.motion[nodeSlot] & SLID) === 0 &&
      records[at + EPOCH] === context.epoch &&
      records[at + OUTER_LAYER] === outerLayer &&
      records[at + OUTER_Z] === outerZ
    );
  }

  /** Slides every held actor that has moved. One that takes more than that keeps its `SLID`. */
  run(): void {
    const { records, offsets, first, next, context } = this;
    const { table, view, rules, poses, epoch } = context;
    if (context.frozen) return;
    const { world, held, motion, slotCount } = poses;
    const { place, flags } = table;
    const { x: rightX, y: rightY, z: rightZ } = view.right;
    const { x: upX, y: upY, z: upZ } = view.up;
    const { x: backX, y: backY, z: backZ } = view.back;
    const { x: sortX, y: sortY, z: sortZ } = rules.sortAxis;
    const { keyScale, shift } = rules;
    let reads = 0;
    let allBits = 0;
    for (let node = 0; node < slotCount; node++) {
      const bits = motion[node];
      if (!(bits & (SLID | READS_ALWAYS)) || !(bits & READS_AT_ONCE)) continue;
      const at = held[node] * RECORD;
      const x = world[node * 16 + 12];
      const y = world[node * 16 + 13];
      const z = world[node * 16 + 14];
      if (records[at + EPOCH] !== epoch || x + y + z - (x + y + z) !== 0) continue;
      const value = sortX * x + sortY * y + sortZ * z + records[at + VALUE_OFFSET];
      records[at + KEY] = snap(value * keyScale);
      records[at + POSITION] = x;
      records[at + POSITION + 1] = y;
      records[at + POSITION + 2] = z;
      motion[node] = bits & ~SLID;
      allBits |= bits;
      reads++;

      const across = rightX * x + rightY * y + rightZ * z;
      const height = upX * x + upY * y + upZ * z;
      const depth = backX * x + backY * y + backZ * z;
      const floor = depth + value * shift;
      for (let slot = first[held[node]]; slot >= 0; slot = next[slot]) {
        const to = slot * L.PLACE;
        place[to + L.X] = across + offsets[slot * 4];
        place[to + L.Y] = height + offsets[slot * 4 + 1];
        place[to + L.Z] = depth + offsets[slot * 4 + 2];
        place[to + L.FLOOR] = floor + offsets[slot * 4 + 3];
        if (flags[slot] & L.LIT && table.draw[slot] !== L.NATIVE) table.keepTrueDepth(slot);
      }
    }
    context.originReads += reads;
    if (allBits & READS_ALWAYS) poses.stirred = true;
  }
}
