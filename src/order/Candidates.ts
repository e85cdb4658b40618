import { Vector3 } from 'three';
import { grown, IntList, NONE } from '../data/growth.js';
import { KeySort } from '../data/sorting.js';
import { Row } from '../list/DrawList.js';
import { Members } from '../list/Members.js';
import type { Sequence } from '../list/Sequence.js';
import { dotAt, type Rectangle } from '../list/View.js';
import { keyOf } from './values.js';

/** How much wider than the view, on each side, the window of still entries is. */
const MARGIN = 0.25;

/**
 * Finds the entries that one view can see, and sorts them. Still entries near the view are kept in order from frame to
 * frame, and the others are not looked at until the view leaves its window.
 */
export class Candidates {
  private readonly still = new Members();
  /** What `still` was found for. The rectangles here are in view axes, but do not move with the camera. */
  private stillVersion = NONE;
  private readonly axes = [new Vector3(), new Vector3(), new Vector3()];
  private readonly window: Rectangle = { left: 0, right: 0, bottom: 0, top: 0 };
  private readonly area: Rectangle = { left: 0, right: 0, bottom: 0, top: 0 };
  /** The entries that have to be sorted this time, and by entry their keys. */
  private readonly movers = new IntList();
  private keys = new Float64Array(0);
  private readonly keySort = new KeySort();
  /** By entry, the last gathering that took it. */
  private takenIn = new Int32Array(0);
  private gathering = 0;

  constructor(private readonly sequence: Sequence) {}

  /** Fills `members`. With `keepsAll`, nothing is out of view. */
  gather(members: Members, keepsAll: boolean): void {
    const { area, still, sequence } = this;
    const { list, view } = sequence;
    const { recent, entries } = list;
    const reach = keepsAll ? Infinity : 0;
    area.left = view.left + view.eye.x - reach;
    area.right = view.right + view.eye.x + reach;
    area.bottom = view.bottom + view.eye.y - reach;
    area.top = view.top + view.eye.y + reach;
    this.keys = grown(this.keys, entries.capacity);
    this.takenIn = grown(this.takenIn, entries.capacity);
    if (!this.isStillCurrent()) this.findStill();

    this.gathering++;
    members.reserve(still.count + recent.length);
    members.count = this.movers.length = 0;
    // The still ones wait at the front of `members`, and the movers are then merged in from the back.
    for (let i = 0; i < still.count; i++) {
      const entry = still.entry[i];
      if (recent.has(entry) || !this.meets(entry, area)) continue;
      this.takenIn[entry] = this.gathering;
      members.entry[members.count] = entry;
      members.key[members.count++] = still.key[i];
    }
    for (let i = 0; i < recent.length; i++) if (this.meets(recent.items[i], area)) this.take(recent.items[i]);
    for (let i = 0; i < members.count; i++) this.takeOuter(members.entry[i]);
    for (let i = 0; i < this.movers.length; i++) this.takeOuter(this.movers.items[i]);
    this.keySort.sort(this.movers.items, this.movers.length, this.keys, list.treeOrder);
    this.merge(members);
  }

  private take(entry: number): void {
    this.takenIn[entry] = this.gathering;
    this.keys[entry] = keyOf(this.sequence, entry);
    this.movers.push(entry);
  }

  /** A host or a block has to take its place wherever it is, if something in it can be seen. */
  private takeOuter(entry: number): void {
    const outer = this.sequence.list.outerOf(entry);
    if (outer !== NONE && this.takenIn[outer] !== this.gathering) this.take(outer);
  }

  private merge(members: Members): void {
    const { treeOrder } = this.sequence.list;
    let from = members.count - 1;
    members.count += this.movers.length;
    members.reserve(members.count);
    const { entry, key } = members;
    for (let i = this.movers.length - 1, to = members.count - 1; i >= 0; i--, to--) {
      const mover = this.movers.items[i];
      const moverKey = this.keys[mover];
      for (; from >= 0 && (key[from] - moverKey || treeOrder(entry[from], mover)) > 0; from--, to--) {
        entry[to] = entry[from];
        key[to] = key[from];
      }
      entry[to] = mover;
      key[to] = moverKey;
    }
    members.piece.fill(NONE, 0, members.count);
  }

  /** Whether any of an entry's own rows may reach into a rectangle. */
  private meets(entry: number, { left, right, bottom, top }: Rectangle): boolean {
    const { list, view } = this.sequence;
    const { next, sphere, flags } = list.rows;
    for (let row = list.entries.firstRow[entry]; row !== NONE; row = next[row]) {
      if (flags[row] & Row.LIST) continue;
      const x = dotAt(view.xAxis, sphere, row * 4);
      const y = dotAt(view.yAxis, sphere, row * 4);
      const radius = sphere[row * 4 + 3];
      if (x + radius > left && x - radius < right && y + radius > bottom && y - radius < top) return true;
      if (flags[row] & (Row.UNBOUNDED | Row.WIDE)) return true;
    }
    return false;
  }

  private isStillCurrent(): boolean {
    const { area, window, axes } = this;
    const { list, view } = this.sequence;
    const isInside =
      area.left >= window.left && area.right <= window.right && area.bottom >= window.bottom && area.top <= window.top;
    const isTight = !(window.right - window.left > 4 * (area.right - area.left));
    const isTurned = !(axes[0].equals(view.xAxis) && axes[1].equals(view.yAxis) && axes[2].equals(view.screenUp));
    return this.stillVersion === list.stillVersion && isInside && isTight && !isTurned;
  }

  private findStill(): void {
    const { area, window, axes, still } = this;
    const { list, view } = this.sequence;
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

    still.count = this.movers.length = 0;
    for (let entry = 0; entry < list.entries.ids.end; entry++) {
      if (!list.recent.has(entry) && this.meets(entry, window)) this.take(entry);
    }
    this.keySort.sort(this.movers.items, this.movers.length, this.keys, list.treeOrder);
    for (let i = 0; i < this.movers.length; i++)
      still.push(this.movers.items[i], this.keys[this.movers.items[i]], NONE);
  }
}
