import type { Object3D } from 'three';
import { Columns, Ids, IntList, NONE } from '../data/growth.js';
import { LIMITS } from '../data/limits.js';
import type { Flagged } from '../objects/family.js';

/** The sorter's own slot. */
export const ROOT = 0;

/** The bits of `Tree.flags`. */
export const Node = {
  VISIBLE: 1 << 0,
  /** It and all its ancestors below the sorter are visible. */
  SHOWN: 1 << 1,
  STATIC: 1 << 2,
  /** It, or one of those ancestors, is static. */
  STILL: 1 << 3,
  MAY_SLEEP: 1 << 4,
  /** A static object of the user's, which is not polled. */
  ASLEEP: 1 << 5,
  /** It has a pose of its own. */
  POSED: 1 << 6,
  /** Its world matrix is not its parent's times its own. */
  OWN_WORLD: 1 << 7,
  /** It has an `updateMatrixWorld` of its own; or an `updateMatrix`. */
  CUSTOM_WORLD: 1 << 8,
  CUSTOM_LOCAL: 1 << 9,
  /** Its place among its siblings means nothing. */
  MARKER: 1 << 10,
  /** A row or an origin follows it, so its turns are logged even if it has no pose of its own. */
  FOLLOWED: 1 << 11,
  /** Its options are an actor's or a block's settings. */
  CONFIGURES: 1 << 12,
  /** It carries an origin that has to be read when it moves. */
  CARRIES: 1 << 13,
  POLLED: 1 << 14,
  /** No one has its array of children, so that cannot change unreported. */
  HIDES_CHILDREN: 1 << 15,
  /** Its actor's bounds turn and scale with it. */
  FRAMES: 1 << 16,
} as const;

export interface TreeListener {
  added(slot: number): void;
  /** Its children have gone already, and its parent has not. */
  dropping(slot: number): void;
  /** It has been passed by a sibling, or is no longer the first. */
  displaced(slot: number): void;
}

/** The shape of the tree below a sorter, as columns. Each object has a *slot*. */
export class Tree extends Columns {
  readonly slots = new Ids();
  readonly objects: (Flagged | null)[] = [];
  /** Each object's `children` when they were last matched, and how many there were. */
  readonly arrays: (Object3D[] | null)[] = [];
  childCount = new Int32Array(1);
  parent = new Int32Array(1);
  firstChild = new Int32Array(1);
  nextSibling = new Int32Array(1);
  index = new Int32Array(1);
  depth = new Int32Array(1);
  flags = new Int32Array(1);
  /** As last seen. */
  renderOrder = new Float64Array(1);
  private lastChild = new Int32Array(1);
  /** While children are matched: the slot that each already has, if any. */
  private readonly kept = new IntList();
  private readonly slotOf = new Map<Object3D, number>();

  constructor(private readonly listener: TreeListener) {
    super();
  }

  find(object: unknown): number {
    return this.slotOf.get(object as Object3D) ?? NONE;
  }

  objectAt(slot: number): Flagged {
    return this.objects[slot] as Flagged;
  }

  /** Negative if slot `a` comes first in the tree. */
  compare(a: number, b: number): number {
    const { parent, depth, index } = this;
    const deeper = depth[a] - depth[b];
    for (let i = deeper; i > 0; i--) a = parent[a];
    for (let i = deeper; i < 0; i++) b = parent[b];
    if (a === b) return deeper;
    while (parent[a] !== parent[b]) {
      a = parent[a];
      b = parent[b];
    }
    return index[a] - index[b];
  }

  /** The innermost slot that two others are at or below. */
  commonAncestor(a: number, b: number): number {
    while (a !== b) {
      if (this.depth[a] > this.depth[b]) a = this.parent[a];
      else b = this.parent[b];
    }
    return a;
  }

  /** Whether a child is where it was when its parent was last matched. */
  isInPlace(slot: number): boolean {
    return (this.arrays[this.parent[slot]] as Object3D[])[this.index[slot]] === this.objects[slot];
  }

  /** Gives an object a slot, with no children yet. */
  add(object: Object3D, parent: number): number {
    const slot = this.slots.take();
    this.reserve(slot + 1);
    this.objects[slot] = object;
    this.arrays[slot] = null;
    this.parent[slot] = parent;
    this.depth[slot] = parent === NONE ? 0 : this.depth[parent] + 1;
    this.firstChild[slot] = this.lastChild[slot] = this.nextSibling[slot] = NONE;
    this.childCount[slot] = 0;
    // An object that has changed parent has two slots for a moment, until the old parent is matched.
    this.slotOf.set(object, slot);
    return slot;
  }

  /** Takes in the children that were appended since the last match, without checking the earlier ones. */
  append(parent: number, children: Object3D[]): boolean {
    const last = this.lastChild[parent];
    if (last === NONE || children !== this.arrays[parent] || !this.isInPlace(last)) return false;
    if (this.childCount[parent] === children.length) return false;
    for (let index = this.childCount[parent]; index < children.length; index++) {
      if (this.parent[this.find(children[index])] === parent) return false;
    }
    for (let index = this.childCount[parent]; index < children.length; index++) {
      const slot = this.add(children[index], parent);
      this.link(slot, parent, index);
      this.listener.added(slot);
    }
    this.childCount[parent] = children.length;
    return true;
  }

  /** Brings a slot's children into line with the object's. Returns whether anything has changed. */
  match(parent: number, children: Object3D[]): boolean {
    const count = this.depth[parent] < LIMITS.nesting ? children.length : 0;
    const oldCount = this.childCount[parent];
    this.arrays[parent] = children;
    this.childCount[parent] = children.length;
    let same = 0;
    let next = this.firstChild[parent];
    let last = NONE;
    for (; next !== NONE && this.objects[next] === children[same]; same++) {
      last = next;
      next = this.nextSibling[next];
    }
    if (next === NONE && same === count) return oldCount !== children.length;

    // The rest are looked up, unless they follow each other as they did. Those that stay have their index negated.
    const firstOld = next;
    const { kept } = this;
    kept.length = 0;
    for (let index = same; index < count; index++) {
      const slot = next !== NONE && this.objects[next] === children[index] ? next : this.find(children[index]);
      const stays = slot !== NONE && this.parent[slot] === parent && this.index[slot] >= same;
      kept.push(stays ? slot : NONE);
      if (!stays) continue;
      this.index[slot] = ~this.index[slot];
      next = this.nextSibling[slot];
    }
    for (let slot = firstOld; slot !== NONE; slot = this.nextSibling[slot]) {
      if (this.index[slot] >= 0) this.drop(slot);
    }

    this.lastChild[parent] = last;
    if (last === NONE) this.firstChild[parent] = NONE;
    else this.nextSibling[last] = NONE;
    for (let index = same, highest = 0; index < count; index++) {
      const old = kept.items[index - same];
      const slot = old === NONE ? this.add(children[index], parent) : old;
      const oldIndex = ~this.index[slot];
      this.link(slot, parent, index);
      if (old === NONE) this.listener.added(slot);
      else if (oldIndex > highest) highest = oldIndex;
      else this.listener.displaced(slot);
    }
    return true;
  }

  drop(slot: number): void {
    for (let child = this.firstChild[slot]; child !== NONE; child = this.nextSibling[child]) this.drop(child);
    this.listener.dropping(slot);
    if (this.isCurrent(slot)) this.slotOf.delete(this.objectAt(slot));
    this.objects[slot] = this.arrays[slot] = null;
    this.flags[slot] = 0;
    this.slots.give(slot);
  }

  private isCurrent(slot: number): boolean {
    return this.slotOf.get(this.objectAt(slot)) === slot;
  }

  private link(slot: number, parent: number, index: number): void {
    const last = this.lastChild[parent];
    if (last === NONE) this.firstChild[parent] = slot;
    else this.nextSibling[last] = slot;
    this.lastChild[parent] = slot;
    this.nextSibling[slot] = NONE;
    this.index[slot] = index;
  }
}
