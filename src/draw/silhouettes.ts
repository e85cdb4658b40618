import type { Silhouette } from '../objects/optionTypes.js';
import type { Actor } from '../sort/Actor.js';
import { BatchGroup } from '../sort/BatchGroup.js';
import { reach } from '../sort/depth.js';
import * as L from '../sort/layout.js';
import { Part } from '../sort/Part.js';
import type { Sorting } from '../sort/Sorting.js';
import type { DrawQueue } from './DrawQueue.js';
import { HIDE, MARK, type Pass, TINT } from './passes.js';
import type { RunWriter } from './RunWriter.js';
import type { StandIns } from './StandIns.js';

const window = new Float64Array(4);

/**
 * Draws silhouettes after everything else. Each redraws the few things that overlap its actor into the depth buffer,
 * so it does not matter how those were drawn, and the actor's own unit is simply left out.
 */
export class Silhouettes {
  constructor(
    private readonly sorting: Sorting,
    private readonly queue: DrawQueue,
    private readonly writer: RunWriter,
    private readonly standIns: StandIns,
  ) {}

  draw(): void {
    const { sorting } = this;
    let actors: Actor[] | undefined;
    for (const actor of sorting.collector.special.items)
      if (actor.settings.silhouette) actors = [...(actors ?? []), actor];
    if (!actors) return;
    const { table } = sorting.context;
    // One look at the sequence serves them all. The map keeps them back to front.
    const shapes = new Map<Actor, number[]>();
    for (const slot of sorting.sequence.subarray(0, sorting.count)) {
      const part = table.owners[slot];
      for (
        let actor = part instanceof Part && !part.overlays ? part.actor : null;
        actor;
        actor = actor.host ? null : actor.outer
      ) {
        if (actor.settings.silhouette && table.layer[slot] === actor.layer)
          shapes.set(actor, [...(shapes.get(actor) ?? []), slot]);
      }
    }
    for (const [actor, shape] of shapes) this.drawOne(actor, shape);
  }

  private drawOne(actor: Actor, shape: number[]): void {
    const { sorting } = this;
    const { table, view } = sorting.context;
    const hiders = this.findHiders(actor.unit, shape);
    if (hiders.length === 0) return;
    const nearest = (slot: number): number =>
      table.depth[slot] + table.place[slot * L.PLACE + L.THICKNESS] + reach(table.place, slot * L.PLACE, 1);
    const depth = Math.min(view.near, Math.max(...shape.map(nearest)) + view.step);
    this.queue.key = sorting.top;
    this.redraw(shape, MARK, depth, null);
    this.redraw(hiders, HIDE, depth + 2 * view.step, null);
    // This writes its depth too, so a pixel that two parts share is tinted once.
    this.redraw(shape, TINT, depth + view.step, actor.settings.silhouette);
  }

  private findHiders(unit: Actor, shape: number[]): number[] {
    const { sequence, count, context } = this.sorting;
    const { table } = context;
    const hiders: number[] = [];
    const groups = new Set<BatchGroup>();
    const first = sequence.indexOf(shape[0]);
    const covers = (slot: number, rank: number): boolean => {
      for (const own of shape) if (table.rank[own] < rank && table.overlaps(own, slot)) return true;
      return false;
    };
    for (let i = first + 1; i < count; i++) {
      const slot = sequence[i];
      const owner = table.owners[slot];
      if (owner instanceof Part && covers(slot, table.rank[slot]) && owner.actor.unit !== unit) hiders.push(slot);
      if (!(owner instanceof BatchGroup) || groups.has(owner)) continue;
      // Every later row of the group is in front too.
      groups.add(owner);
      const edge = (side: number, sign: number): number =>
        sign *
        Math.max(
          ...shape.map(
            (own) =>
              sign * (table.place[own * L.PLACE + (side < L.BOTTOM ? L.X : L.Y)] + table.place[own * L.PLACE + side]),
          ),
        );
      for (const batch of owner.batches.items) {
        batch.findWindow(window, edge(L.LEFT, -1), edge(L.RIGHT, 1), edge(L.BOTTOM, -1), edge(L.TOP, 1));
        for (const id of batch.idsIn(window)) {
          const sprite = batch.rowOf(id, owner.rowCount) >= table.rows[slot * 2] ? batch.expand(id) : -1;
          if (sprite >= 0) hiders.push(sprite);
        }
      }
    }
    return hiders;
  }

  private redraw(slots: number[], pass: Pass, depth: number, tint: Silhouette | null): void {
    const { writer, queue } = this;
    const { table } = this.sorting.context;
    writer.close();
    writer.pass = pass;
    writer.tint = tint;
    for (const slot of slots) {
      const owner = table.owners[slot];
      if (owner instanceof Part && owner.native) {
        writer.close();
        for (const part of owner.piece()) queue.addSorted(this.standIns.flat(part, slot, depth, pass, tint), true);
        continue;
      }
      const own = table.depth[slot];
      table.depth[slot] = depth;
      writer.addSlot(slot);
      table.depth[slot] = own;
    }
    writer.close();
    writer.tint = null;
  }
}
