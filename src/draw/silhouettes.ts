import type { Silhouette } from '../objects/optionTypes.js';
import type { Actor } from '../sort/Actor.js';
import { BatchGroup } from '../sort/BatchGroup.js';
import { reach } from '../sort/depth.js';
import * as L from '../sort/layout.js';
import { Part } from '../sort/Part.js';
import type { Sorting } from '../sort/Sorting.js';
import type { DrawQueue } from './DrawQueue.js';
import { HIDE, type Pass, RESET, SEAL, tintPass } from './passes.js';
import type { RunWriter } from './RunWriter.js';
import type { StandIns } from './StandIns.js';

const window = new Float64Array(4);

const hasSilhouette = ({ settings }: Actor): boolean => !!settings.silhouette;

/** An actor inside another is one of its parts, unless it has a silhouette of its own or is a guest elsewhere. */
function ownerOf(actor: Actor | null): Actor | null {
  return !actor || actor.settings.silhouette ? actor : ownerOf(actor.host ? null : actor.outer);
}

/**
 * Draws silhouettes after everything else. What hides a part is redrawn into the depth buffer at one level, and the part
 * is tinted where it meets exactly that depth. So it does not matter how those things were drawn, and whatever is nearer
 * still, such as a roof outside the sorter, keeps its pixels.
 */
export class Silhouettes {
  /** The last silhouette's level. */
  private level = 0.5;

  constructor(
    private readonly sorting: Sorting,
    private readonly queue: DrawQueue,
    private readonly writer: RunWriter,
    private readonly standIns: StandIns,
  ) {}

  draw(): void {
    const { sorting } = this;
    if (!sorting.collector.special.items.some(hasSilhouette)) return;
    const { sequence, count, context } = sorting;
    const { owners, layer } = context.table;
    // Each actor's places in the sequence. The map keeps the actors back to front.
    const shapes = new Map<Actor, number[]>();
    for (let i = 0; i < count; i++) {
      const part = owners[sequence[i]];
      const actor = part instanceof Part && ownerOf(part.actor);
      if (actor && layer[sequence[i]] === actor.layer) shapes.set(actor, [i, ...(shapes.get(actor) ?? [])]);
    }
    this.level = -Infinity;
    this.queue.key = sorting.top;
    for (const [actor, shape] of shapes) this.drawOne(actor, shape);
  }

  /** `shape` lists the actor's places from front to back. */
  private drawOne({ unit, settings }: Actor, shape: number[]): void {
    const { sequence, count, context } = this.sorting;
    const { table, view } = context;
    const slots = shape.map((index) => sequence[index]);
    const hiders = shape.map((): number[] => []);
    const sprites = new Map<BatchGroup, number[]>();
    let nearest = this.level;
    for (let i = shape[shape.length - 1]; i < count; i++) {
      const slot = sequence[i];
      const owner = table.owners[slot];
      let inFront = false;
      if (owner instanceof BatchGroup) {
        if (!sprites.has(owner)) sprites.set(owner, this.findSprites(owner, slots));
        for (const sprite of sprites.get(owner) as number[]) {
          const row = table.rows[sprite * 2];
          if (row < table.rows[slot * 2] || row >= table.rows[slot * 2 + 1]) continue;
          inFront = true;
          for (let k = 0; k < shape.length; k++) if (shape[k] < i) hiders[k].push(sprite);
        }
      } else {
        for (let k = 0; k < shape.length; k++) {
          if (shape[k] > i || !table.overlaps(slots[k], slot)) continue;
          inFront = true;
          if ((owner as Part).actor.unit !== unit) hiders[k].push(slot);
        }
      }
      const { place } = table;
      const at = slot * L.PLACE;
      if (inFront) nearest = Math.max(nearest, table.depth[slot] + place[at + L.THICKNESS] + reach(place, at, 1));
    }
    const last = hiders.findLastIndex((each) => each.length > 0);
    if (last < 0) return;

    // Painted sprites lie a step above their depth. As a float32 the level is the same number in every shader.
    const wanted = nearest + view.step * (this.sorting.painted ? 2 : 1);
    const most = view.near + 2 * view.step;
    const level = view.eye.z + Math.fround(Math.min(wanted, most) - view.eye.z);
    this.level = level;
    // With no level left to take, nothing can be nearer either, and the last one's marks are wiped.
    if (wanted > most) this.redraw(slots, RESET, level - view.step, null);
    for (let k = 0; k <= last; k++) {
      if (hiders[k].length > 0) {
        this.redraw(hiders[k], HIDE, level, null);
        this.redraw([slots[k]], tintPass(), level, settings.silhouette);
      }
      // The part in front has settled its pixels, tinted or not.
      if (k < last) this.redraw([slots[k]], SEAL, level + view.step / 2, null);
    }
  }

  /** Borrows slots for the sprites of a group that may overlap some slots, and notes their rows. */
  private findSprites(group: BatchGroup, slots: number[]): number[] {
    const { table } = this.sorting.context;
    const edges = (axis: number, side: number): number[] =>
      slots.map((slot) => table.place[slot * L.PLACE + axis] + table.place[slot * L.PLACE + side]);
    const sprites: number[] = [];
    for (const batch of group.batches.items) {
      batch.findWindow(
        window,
        Math.min(...edges(L.X, L.LEFT)),
        Math.max(...edges(L.X, L.RIGHT)),
        Math.min(...edges(L.Y, L.BOTTOM)),
        Math.max(...edges(L.Y, L.TOP)),
      );
      for (const id of batch.idsIn(window)) {
        const row = batch.rowOf(id, group.rowCount);
        const sprite = row < 0 ? -1 : batch.expand(id);
        if (sprite < 0) continue;
        table.rows[sprite * 2] = row;
        sprites.push(sprite);
      }
    }
    return sprites;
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
