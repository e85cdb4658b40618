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

  /** Brings the held actor at a slot of the mirror up to date. Returns false if that takes a full update. */
  follow(nodeSlot: number, outerLayer: number, outerZ: number): boolean {
    const { records, context } = this;
    const { held, motion } = context.poses;
    const at = held[nodeSlot] * RECORD;
    const holds =
      records[at + EPOCH] === context.epoch &&
      records[at + OUTER_LAYER] === outerLayer &&
      records[at + OUTER_Z] === outerZ;
    return holds && ((motion[nodeSlot] & (SLID | READS_ALWAYS)) === 0 || this.slide(nodeSlot));
  }

  private slide(nodeSlot: number): boolean {
    const { records, offsets, next, context } = this;
    const { table, view, rules, poses } = context;
    const { world, motion } = poses;
    const held = poses.held[nodeSlot];
    const x = world[nodeSlot * 16 + 12];
    const y = world[nodeSlot * 16 + 13];
    const z = world[nodeSlot * 16 + 14];
    if (motion[nodeSlot] & READS_ALWAYS) poses.stirred = true;
    if (!(motion[nodeSlot] & READS_AT_ONCE) || context.frozen || x + y + z - (x + y + z) !== 0) return false;
    const { right, up, back } = view;
    const { sortAxis } = rules;
    const at = held * RECORD;
    const value = sortAxis.x * x + sortAxis.y * y + sortAxis.z * z + records[at + VALUE_OFFSET];
    records[at + KEY] = snap(value * rules.keyScale);
    records[at + POSITION] = x;
    records[at + POSITION + 1] = y;
    records[at + POSITION + 2] = z;
    motion[nodeSlot] &= ~SLID;
    context.originReads++;

    const { place, flags } = table;
    const across = right.x * x + right.y * y + right.z * z;
    const height = up.x * x + up.y * y + up.z * z;
    const depth = back.x * x + back.y * y + back.z * z;
    const floor = depth + value * rules.shift;
    for (let slot = this.first[held]; slot >= 0; slot = next[slot]) {
      const to = slot * L.PLACE;
      place[to + L.X] = across + offsets[slot * 4];
      place[to + L.Y] = height + offsets[slot * 4 + 1];
      place[to + L.Z] = depth + offsets[slot * 4 + 2];
      place[to + L.FLOOR] = floor + offsets[slot * 4 + 3];
      if (flags[slot] & L.LIT && table.draw[slot] !== L.NATIVE) table.keepTrueDepth(slot);
    }
    return true;
  }
}
