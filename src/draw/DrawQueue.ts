import type { Layers, Object3D, Sphere } from 'three';
import type { View } from '../list/View.js';
import { clipperOf, type Flagged } from '../objects/family.js';
import { Branch, EVERY_LAYER } from './Branch.js';
import type { Run } from './Run.js';
import type { StandIn } from './StandIn.js';

/** A share of one `renderOrder`, too small to pass anything of the user's. */
const NUDGE = 2 ** -24;

/**
 * The flat list that the renderer walks in place of the sorter's children.
 *
 * three.js draws transparent things in the order of their depth. Ours must come in the order that they are added here,
 * so each gets a *key*, a depth to be sorted by, a little nearer than the last.
 */
export class DrawQueue {
  readonly root = new Branch();
  /** For one view of an `ArrayCamera`: layers that only that view passes. */
  gate: Layers | null = null;
  /** The depth that the next thing would like to be sorted by. */
  key = 0;
  /** Shared by all that is sorted, so that three.js has no reason to reorder it. */
  renderOrder = 0;
  /** The next opaque thing's turn among ours, where that matters. */
  turn = 0;
  private lastKey = 0;
  private gap = 0;
  /** The `renderOrder` of the Group that things are being added to; 0 or NaN for none. */
  private order = 0;
  private count = 0;
  private isGrouped = false;

  constructor(
    private readonly view: View,
    private readonly sorter: Object3D,
  ) {}

  /** `most` bounds the number of transparent draws to come, whose keys then stay within half a step. */
  begin(most: number, isGrouped: boolean): void {
    this.root.clear();
    this.turn = this.order = this.count = 0;
    this.isGrouped = isGrouped;
    this.lastKey = -Infinity;
    this.gap = this.view.step / 2 / Math.min(most + 8, 16384);
  }

  /** Puts what follows below a Group with this `renderOrder`; with 0 or NaN, below none. */
  group(order: number): void {
    this.order = order;
  }

  addRun(run: Run, clipper: Object3D | null): void {
    (run.geometry.boundingSphere as Sphere).center.z = this.keyFor(!!run.pass.state.transparent);
    this.add(run, clipper);
  }

  /** `isInTurn` says that it is among the transparent things. */
  addStandIn(standIn: StandIn, isInTurn: boolean): void {
    standIn.sortAt(this.view, this.keyFor(isInTurn));
    this.add(standIn as unknown as Object3D, this.isGrouped ? clipperOf(standIn.source) : null);
  }

  /** Adds an object as it is. It is, or stands for, `owner`. */
  addLoose(object: Object3D, owner = object): void {
    this.branchFor(clipperOf(owner)).objects.push(object);
  }

  /** The `renderOrder` of the nearest Group above the sorter, which all that has no Group of its own is drawn in. */
  inheritedOrder(): number {
    let above: Flagged | null = this.sorter;
    while (above && !above.isGroup) above = above.parent;
    return above?.renderOrder ?? 0;
  }

  private add(object: Object3D, clipper: Object3D | null): void {
    // three.js takes depths from the ArrayCamera itself, so there the keys are of no use.
    object.renderOrder = this.renderOrder + (this.gate ? ++this.count : this.turn) * NUDGE;
    object.layers = this.gate ?? EVERY_LAYER;
    const branch = this.branchFor(clipper);
    (this.order ? branch.below(this.order) : branch).objects.push(object);
  }

  private branchFor(clipper: Object3D | null): Branch {
    if (!clipper || clipper === clipperOf(this.sorter)) return this.root;
    return this.branchFor(clipperOf(clipper)).below(clipper, this.inheritedOrder());
  }

  private keyFor(isInTurn: boolean): number {
    if (isInTurn) this.lastKey = Math.max(this.key, this.lastKey) + this.gap;
    return isInTurn ? this.lastKey : this.key;
  }
}
