import { grown, NONE } from '../data/growth.js';
import { snap, sortRange } from '../data/sorting.js';
import { Entry, Row } from '../list/DrawList.js';
import type { Members } from '../list/Members.js';
import type { Scope } from '../list/Scope.js';
import type { Sequence } from '../list/Sequence.js';
import { dotAt } from '../list/View.js';

/** Turns sorted members into the sequence: each entry's rows in their order, with the lists that they hold in between. */
export class Flattener {
  /** By member, where its rows end in the sequence before any list is put in its place. */
  private ends = new Int32Array(0);
  /** By row, its own depth. */
  private depths = new Float64Array(0);
  /** By `LIST` row, its first member plus one; by member, the next of its list likewise. `heads` is 0 between sorts. */
  private heads = new Int32Array(0);
  private following = new Int32Array(0);
  /** While lists are put in their places: the rows as they were. */
  private unnested = new Int32Array(0);

  constructor(private readonly sequence: Sequence) {}

  /** The order of an actor's parts. Ties keep tree order. */
  private readonly compareParts = (a: number, b: number): number => {
    const { renderOrder } = this.sequence.list.rows;
    return renderOrder[a] - renderOrder[b] || snap(this.depths[a] - this.depths[b]);
  };

  /** Writes the sequence's `row`, `piece` and `standing`, and the flags that they have between them. */
  run(members: Members, scope: Scope): void {
    const { sequence } = this;
    this.ends = grown(this.ends, members.count);
    // How many places the pieces of solids and batches take is known only by trying.
    do {
      sequence.reserve(sequence.count);
      this.listRows(members, scope);
    } while (sequence.count > sequence.capacity);
    if (sequence.rowFlags & Row.APART && !this.hasRelief()) sequence.rowFlags &= ~Row.APART;
    if (sequence.rowFlags & (Row.APART | Row.ORDERED)) this.orderParts(members);
    sequence.piece.fill(NONE, 0, sequence.count);
    if (sequence.rowFlags & (Row.LIST | Row.BATCH) || sequence.cuts.length > 0) this.nest(members);
  }

  private listRows({ entry: entryOf, count }: Members, { showsAll, presence, layerMask: mask }: Scope): void {
    const { sequence, ends } = this;
    const { list, capacity, row: rowAt, standing } = sequence;
    const { flags: entryFlags, firstRow } = list.entries;
    const { flags, next, layerMask } = list.rows;
    let place = 0;
    let allRows = 0;
    let allEntries = 0;
    let common = ~0;
    for (let member = 0, row = NONE; member < count; ) {
      const entry = entryOf[member];
      if (row === NONE) row = firstRow[entry];
      const bits = flags[row];
      const isShown = (bits & Row.SHOWN) !== 0 && (bits & presence) !== 0 && (layerMask[row] & mask) !== 0;
      if (isShown || showsAll || bits & Row.LIST) {
        if (place < capacity) {
          rowAt[place] = row;
          standing[place] = entry;
        }
        place++;
        allRows |= bits;
        allEntries |= entryFlags[entry];
        if (entryFlags[entry] & Entry.ACTOR || bits & Row.BATCH) common &= entryFlags[entry];
      }
      row = next[row];
      if (row === NONE) ends[member++] = place;
    }
    sequence.count = place;
    sequence.rowFlags = allRows;
    sequence.entryFlags = allEntries;
    sequence.commonFlags = common;
  }

  /** Whether any row lies nearer or farther than its entry does. */
  private hasRelief(): boolean {
    const { list, view, row, standing, count } = this.sequence;
    const { flags } = list.rows;
    const { pose } = list.entries;
    const { translation } = list.poses;
    for (let place = 0; place < count && !view.tilted; place++) {
      if (!(flags[row[place]] & Row.APART)) continue;
      if (list.anchorAlong(row[place], view.zAxis) !== dotAt(view.zAxis, translation, pose[standing[place]] * 3))
        return true;
    }
    return view.tilted;
  }

  private orderParts(members: Members): void {
    const { list, view, row, count } = this.sequence;
    this.depths = grown(this.depths, list.rows.capacity);
    const { depths, ends } = this;
    for (let place = 0; place < count; place++) depths[row[place]] = list.anchorAlong(row[place], view.zAxis);
    for (let member = this.findDisorder(0); member < members.count; member = this.findDisorder(member + 1)) {
      sortRange(row, member > 0 ? ends[member - 1] : 0, ends[member], this.compareParts);
    }
  }

  /** The first member from this one on whose rows may be out of order, or else a number past them all. */
  private findDisorder(member: number): number {
    const { depths, ends } = this;
    const { list, row, count } = this.sequence;
    const { renderOrder } = list.rows;
    for (let place = (member > 0 ? ends[member - 1] : 0) + 1; place < count; ) {
      if (place > ends[member]) member++;
      else if (place++ < ends[member]) {
        const back = row[place - 2];
        const front = row[place - 1];
        if (renderOrder[back] > renderOrder[front] || depths[back] > depths[front]) return member;
      }
    }
    return ends.length;
  }

  /** Puts the members of each list in the place of its row, and gives each place its piece. */
  private nest(members: Members): void {
    const { sequence } = this;
    const { entries, rows } = sequence.list;
    const { entry, count } = members;
    this.heads = grown(this.heads, rows.capacity);
    this.following = grown(this.following, count);
    this.unnested = grown(this.unnested, sequence.count);
    this.unnested.set(sequence.row.subarray(0, sequence.count));
    const { heads, following } = this;
    const listOf = entries.list;
    let first = 0;
    for (let member = count - 1; member >= 0; member--) {
      const list = listOf[entry[member]];
      following[member] = list === NONE ? first : heads[list];
      if (list === NONE) first = member + 1;
      else heads[list] = member + 1;
    }
    do {
      sequence.reserve(sequence.count);
      sequence.count = this.addList(members, first, NONE, NONE, 0);
    } while (sequence.count > sequence.capacity);
    heads.fill(0);
  }

  /**
   * Adds a chain of members from `place` on, and returns the next place. They are cut as `outerCut` says, and stand on
   * the ground of entry `outer` unless that is `NONE`.
   */
  private addList(members: Members, first: number, outerCut: number, outer: number, place: number): number {
    const { sequence, unnested, ends, heads, following } = this;
    const { list, capacity, cuts, row: rowAt, piece: pieceAt, standing } = sequence;
    const { flags } = list.rows;
    for (let member = first - 1; member >= 0; member = following[member] - 1) {
      const piece = members.piece[member];
      const ground = outer === NONE ? members.entry[member] : outer;
      for (let i = member > 0 ? ends[member - 1] : 0; i < ends[member]; i++) {
        const row = unnested[i];
        const bits = flags[row];
        const cut = piece === NONE || bits & Row.BATCH ? outerCut : piece;
        if (bits & Row.LIST) {
          if (heads[row] > 0) place = this.addList(members, heads[row], cut, bits & Row.NESTED ? ground : NONE, place);
          continue;
        }
        // A batch cannot be cut, and goes whole with the slice in the middle of the screen.
        if (bits & Row.BATCH && cut !== NONE && !(cuts[cut] <= 0 && cuts[cut + 1] > 0)) continue;
        if (place < capacity) {
          rowAt[place] = row;
          pieceAt[place] = bits & Row.BATCH ? piece : cut;
          standing[place] = ground;
        }
        place++;
      }
    }
    return place;
  }
}
