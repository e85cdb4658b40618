import { Vector3 } from 'three';
import { grown, IntList, NONE } from '../data/growth.js';
import { KeySort } from '../data/sorting.js';
import type { Members } from '../list/Members.js';
import type { Sequence } from '../list/Sequence.js';
import type { Rectangle } from '../list/View.js';
import { cull } from './cull.js';
import { writeKeys } from './values.js';

/** How much wider than the view, on each side, the window of still entries is. */
const MARGIN = 0.25;

/**
 * Finds the entries that one view can see, and sorts them. Still entries near the view are kept in order from frame to
 * frame, and the others are not looked at until the view leaves its window.
 */
export class Candidates {
  /** The still entries in the window, and those of them in view; both in order. */
  private readonly nearby = new IntList();
  private readonly still = new IntList();
  /** What `nearby` was found for. The rectangles here are in view axes, but do not move with the camera. */
  private stillVersion = NONE;
  private readonly axes = [new Vector3(), new Vector3(), new Vector3()];
  private readonly window: Rectangle = { left: 0, right: 0, bottom: 0, top: 0 };
  private readonly area: Rectangle = { left: 0, right: 0, bottom: 0, top: 0 };
  /** The entries that have to be sorted this time. */
  private readonly movers = new IntList();
  /** By entry: its key, and the last gathering that is known to have taken it. */
  private keys = new Float64Array(0);
  private takenIn = new Int32Array(0);
  private gathering = 0;
  private readonly keySort = new KeySort();

  constructor(private readonly sequence: Sequence) {}

  /** Fills `members`. With `keepsAll`, nothing is out of view. */
  gather(members: Members, keepsAll: boolean): void {
    const { area, still, movers, sequence } = this;
    const { list, view } = sequence;
    const reach = keepsAll ? Infinity : 0;
    area.left = view.left + view.eye.x - reach;
    area.right = view.right + view.eye.x + reach;
    area.bottom = view.bottom + view.eye.y - reach;
    area.top = view.top + view.eye.y + reach;
    this.keys = grown(this.keys, list.entries.capacity);
    if (this.isNearbyCurrent()) this.dropRecent();
    else this.findNearby();

    cull(sequence, this.nearby, area, still);
    cull(sequence, list.recent, area, movers);
    if (list.listCount > 0) this.takeOuter();
    this.sort(movers);
    this.merge(members);
  }

  private sort(entries: IntList): void {
    writeKeys(this.sequence, entries, this.keys);
    this.keySort.sort(entries.items, entries.length, this.keys, this.sequence.list.treeOrder);
  }

  /** A host or a block has to take its place wherever it is, if something in it can be seen. */
  private takeOuter(): void {
    const { list } = this.sequence;
    this.takenIn = grown(this.takenIn, list.entries.capacity);
    const { takenIn, still, movers } = this;
    const gathering = ++this.gathering;
    for (const { items, length } of [still, movers]) for (let i = 0; i < length; i++) takenIn[items[i]] = gathering;
    for (const taken of [still, movers]) {
      for (let i = 0; i < taken.length; i++) {
        const outer = list.outerOf(taken.items[i]);
        if (outer === NONE || takenIn[outer] === gathering) continue;
        takenIn[outer] = gathering;
        movers.push(outer);
      }
    }
  }

  private merge(members: Members): void {
    const { treeOrder } = this.sequence.list;
    const { items: still, length: stillCount } = this.still;
    const { items: movers, length: moverCount } = this.movers;
    const { keys } = this;
    const count = stillCount + moverCount;
    members.reserve(count);
    members.count = count;
    const { entry, key } = members;
    let [from, mover] = [0, 0];
    while (from < stillCount && mover < moverCount) {
      const lead = keys[still[from]] - keys[movers[mover]];
      const to = from + mover;
      entry[to] = (lead === 0 ? treeOrder(still[from], movers[mover]) : lead) < 0 ? still[from++] : movers[mover++];
    }
    entry.set(from < stillCount ? still.subarray(from, stillCount) : movers.subarray(mover, moverCount), from + mover);
    for (let i = 0; i < count; i++) key[i] = keys[entry[i]];
    members.piece.fill(NONE, 0, count);
  }

  private isNearbyCurrent(): boolean {
    const { area, window, axes } = this;
    const { list, view } = this.sequence;
    const isInside =
      area.left >= window.left && area.right <= window.right && area.bottom >= window.bottom && area.top <= window.top;
    const isTight = !(window.right - window.left > 4 * (area.right - area.left));
    const isTurned = !(axes[0].equals(view.xAxis) && axes[1].equals(view.yAxis) && axes[2].equals(view.screenUp));
    return this.stillVersion === list.stillVersion && isInside && isTight && !isTurned;
  }

  private findNearby(): void {
    const { area, window, axes, nearby, sequence } = this;
    const { list, view } = sequence;
    const across = (area.right - area.left) * MARGIN;
    const up = (area.top - area.bottom) * MARGIN;
    window.left = area.left - across;
    window.right = area.right + across;
    window.bottom = area.bottom - up;
    window.top = area.top + up;
    axes[0].copy(view.xAxis);
    axes[1].copy(view.yAxis);
    axes[2].copy(view.screenUp);
    this.stillVersion = list.stillVersion;

    nearby.length = 0;
    for (let entry = 0; entry < list.entries.ids.end; entry++)
      if (list.entries.changedAt[entry] === 0) nearby.push(entry);
    cull(sequence, nearby, window, nearby);
    this.sort(nearby);
  }

  private dropRecent(): void {
    const { changedAt } = this.sequence.list.entries;
    const { items, length } = this.nearby;
    let kept = 0;
    for (let i = 0; i < length; i++) if (changedAt[items[i]] === 0) items[kept++] = items[i];
    this.nearby.length = kept;
  }
}
