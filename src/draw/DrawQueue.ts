import { Group, type Object3D, type Sphere } from 'three';
import type { View } from '../list/View.js';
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
  readonly objects: Object3D[] = [];
  /** The depth that the next thing would like to be sorted by. */
  key = 0;
  /** Shared by all that is sorted, so that three.js has no reason to reorder it. */
  renderOrder = 0;
  /** The next opaque thing's turn among ours, where that matters. */
  turn = 0;
  private lastKey = 0;
  private gap = 0;
  /** A Group for each `renderOrder` that Groups below the sorter have, and the list that is being added to. */
  private readonly groups = new Map<number, Group>();
  private target = this.objects;

  constructor(private readonly view: View) {}

  /** `most` bounds the number of transparent draws to come, whose keys then stay within half a step. */
  begin(most: number): void {
    this.objects.length = this.turn = 0;
    this.target = this.objects;
    this.lastKey = -Infinity;
    this.gap = this.view.step / 2 / Math.min(most + 8, 16384);
    for (const [order, group] of this.groups) {
      if (group.children.length === 0) this.groups.delete(order);
      group.children.length = 0;
    }
  }

  /** Puts what follows below a Group with this `renderOrder`; with 0 or NaN, below none. */
  group(order: number): void {
    if (!order) {
      this.target = this.objects;
      return;
    }
    const group = this.groups.get(order) ?? Object.assign(new Group(), { renderOrder: order });
    group.layers.enableAll();
    this.groups.set(order, group);
    this.target = group.children;
  }

  addRun(run: Run): void {
    (run.geometry.boundingSphere as Sphere).center.z = this.keyFor(!!run.pass.state.transparent);
    this.add(run);
  }

  /** `isInTurn` says that it is among the transparent things. */
  addStandIn(standIn: StandIn, isInTurn: boolean): void {
    standIn.sortAt(this.view, this.keyFor(isInTurn));
    this.add(standIn as unknown as Object3D);
  }

  /** Adds an object as it is. */
  addLoose(object: Object3D): void {
    this.target.push(object);
  }

  finish(): void {
    for (const group of this.groups.values()) if (group.children.length > 0) this.objects.push(group);
  }

  private add(object: Object3D): void {
    object.renderOrder = this.renderOrder + this.turn * NUDGE;
    this.target.push(object);
  }

  private keyFor(isInTurn: boolean): number {
    if (isInTurn) this.lastKey = Math.max(this.key, this.lastKey) + this.gap;
    return isInTurn ? this.lastKey : this.key;
  }
}
