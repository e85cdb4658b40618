import { grown, NONE } from '../data/growth.js';
import { KeySort, snap, sortRange } from '../data/sorting.js';
import { Entry, Row } from '../list/DrawList.js';
import type { Members } from '../list/Members.js';
import type { Scope } from '../list/Scope.js';
import type { Sequence } from '../list/Sequence.js';
import { dotAt } from '../list/View.js';
import { rulesOf, sortValueOf } from './values.js';

/** Turns sorted members into the sequence: each entry's rows in their order, with the lists that they hold in between. */
export class Flattener {
  /** By `LIST` row, its first member plus one; by member, the next of its list likewise. `heads` is 0 between sorts. */
  private heads = new Int32Array(0);
  private following = new Int32Array(0);
  /** The rows of the entries that are open, as a stack. */
  private stack = new Int32Array(0);
  /** By row, its own depth; then by place, its layer or its z. */
  private keys = new Float64Array(0);
  private readonly keySort = new KeySort();

  constructor(private readonly sequence: Sequence) {}

  /** The order of an actor's parts. Ties keep tree order. */
  private readonly compareParts = (a: number, b: number): number => {
    const { renderOrder } = this.sequence.list.rows;
    return renderOrder[a] - renderOrder[b] || snap(this.keys[a] - this.keys[b]);
  };

  /** Writes the sequence's rows, pieces and floors. */
  run(members: Members, scope: Scope): void {
    const { sequence } = this;
    const { entries, rows } = sequence.list;
    const { entry, count } = members;
    this.heads = grown(this.heads, rows.capacity);
    this.following = grown(this.following, count);
    this.stack = grown(this.stack, rows.capacity);
    this.keys = grown(this.keys, rows.capacity);
    const { heads, following } = this;
    const listOf = entries.list;
    let hasInner = false;
    for (let member = count - 1; member >= 0; member--) {
      const list = listOf[entry[member]];
      if (list === NONE) continue;
      following[member] = heads[list];
      heads[list] = member + 1;
      hasInner = true;
    }
    for (let member = 0; member < count; member++) {
      if (listOf[entry[member]] === NONE) this.add(members, member, scope, NONE, NONE, 0);
    }
    for (let member = 0; member < count && hasInner; member++)
      if (listOf[entry[member]] !== NONE) heads[listOf[entry[member]]] = 0;
    if (sequence.rowFlags & Row.BANDED) this.sortByBand();
  }

  /** `standing` is the entry on whose ground this one stands, if that is another. `from` is the top of the stack. */
  private add(members: Members, member: number, scope: Scope, cut: number, standing: number, from: number): void {
    const { sequence, stack } = this;
    const { list, view } = sequence;
    const { entries, rows } = list;
    const { flags, next, sphere } = rows;
    const entry = members.entry[member];
    const entryFlags = entries.flags[entry];
    const piece = members.piece[member];
    if (standing === NONE) standing = entry;
    if (piece !== NONE && entryFlags & Entry.WALL) cut = piece;

    let to = from;
    let lowest = Infinity;
    for (let row = entries.firstRow[entry]; row !== NONE; row = next[row]) {
      if (!(flags[row] & Row.LIST)) {
        const isShown = flags[row] & Row.SHOWN && flags[row] & scope.presence && rows.layerMask[row] & scope.layerMask;
        if (!isShown && !scope.showsAll) continue;
        const level = dotAt(view.levelAxis, sphere, row * 4);
        if (level < lowest) lowest = level;
      }
      stack[to++] = row;
    }
    if (to - from > 1) {
      for (let i = from; i < to; i++) this.keys[stack[i]] = dotAt(view.zAxis, sphere, stack[i] * 4);
      sortRange(stack, from, to, this.compareParts);
    }
    // Flat parts lose their own depth. They start from the actor's plane, or from the lowest of them if that is nearer.
    const rules = rulesOf(sequence, entry);
    const shift = rules.numeric ? sortValueOf(sequence, entry, rules) * rules.shift - view.step : 0;
    const plane = dotAt(view.levelAxis, entries.position, standing * 3);
    const floor = Math.max(plane, lowest) - view.eyeLevel;

    for (let i = from; i < to; i++) {
      const row = stack[i];
      if (flags[row] & Row.LIST) {
        const ground = flags[row] & Row.NESTED ? standing : NONE;
        for (let inner = this.heads[row]; inner > 0; inner = this.following[inner - 1]) {
          this.add(members, inner - 1, scope, cut, ground, to);
        }
        continue;
      }
      const isSpan = flags[row] & Row.BATCH;
      // A batch cannot be cut, and goes whole with the slice in the middle of the screen.
      if (isSpan && cut !== NONE && !(sequence.cuts[cut] <= 0 && sequence.cuts[cut + 1] > 0)) continue;
      const place = sequence.count++;
      if (place >= sequence.capacity) sequence.reserve(place + 1);
      sequence.row[place] = row;
      sequence.piece[place] = isSpan ? piece : cut;
      sequence.floor[place] = floor + shift;
      sequence.shift[place] = shift;
      if (view.tilted) sequence.ground[place] = view.groundBelow(entries.position, standing * 3);
      sequence.rowFlags |= flags[row];
      sequence.entryFlags |= entryFlags;
      if (entryFlags & Entry.ACTOR || isSpan) sequence.commonFlags &= entryFlags;
    }
  }

  /** Sorts the places by layer and then by z, keeping ties as they are. */
  private sortByBand(): void {
    const { count, row, piece, floor, shift, ground, list } = this.sequence;
    this.stack = grown(this.stack, count);
    this.keys = grown(this.keys, count);
    const { stack: order, keys } = this;
    for (let place = 0; place < count; place++) order[place] = place;
    for (const band of [list.rows.zIndex, list.rows.layer]) {
      for (let place = 0; place < count; place++) keys[place] = band[row[place]];
      this.keySort.sort(order, count, keys);
    }
    for (const column of [row, piece, floor, shift, ground]) {
      keys.set(column.subarray(0, count));
      for (let place = 0; place < count; place++) column[place] = keys[order[place]];
    }
  }
}
