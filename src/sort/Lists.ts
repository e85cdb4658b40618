import { FrameList, grown } from '../data/growth.js';
import type { Actor } from './Actor.js';
import { type Batch, SMALL_BATCH } from './Batch.js';
import { BatchGroup } from './BatchGroup.js';
import type { Context } from './Context.js';
import { WallCutter } from './footprints.js';
import { KeySort } from './order.js';
import { Rows } from './Rows.js';
import type { Stage } from './Stage.js';
import type { Survey } from './Survey.js';

/** Puts lists of staged entries in order, with their walls and their batches' rows. Lists nest. */
export class Lists {
  readonly rows = new Rows();
  readonly keySort = new KeySort();
  /** Groups in use come first; the rest wait to be reused. */
  readonly groups: BatchGroup[] = [];
  groupCount = 0;
  private readonly cutter: WallCutter;
  private readonly wallAt: (Actor | null)[] = [];
  private wallCount = 0;
  /** Groups of the lists that are still open, and the first of the innermost list's. */
  private readonly open = new FrameList<BatchGroup>();
  private openFrom = 0;
  /** For each open list: its first slot and entry, and the `openFrom` and `wallCount` of the one around it. */
  private readonly stack = new FrameList<number>();
  private readonly order = { ids: new Int32Array(0) };
  private sorted = new Int32Array(0);

  constructor(
    private readonly context: Context,
    private readonly stage: Stage,
    private readonly survey: Survey,
  ) {
    this.cutter = new WallCutter(context, stage);
  }

  /** Starts a sort. `depthBudget` is the most depth that the sorter may use. */
  reset(depthBudget: number): void {
    this.groupCount = this.wallCount = this.open.length = this.openFrom = this.stack.length = 0;
    this.fitRows(depthBudget);
  }

  /** Lets go of the groups that this sort had no use for. */
  trim(): void {
    if (this.groups.length === this.groupCount) return;
    this.groups.length = this.groupCount;
    this.open.trim();
  }

  begin(): void {
    const { stack, stage } = this;
    stack.push(stage.count);
    stack.push(stage.entryCount);
    stack.push(this.openFrom);
    stack.push(this.wallCount);
    this.openFrom = this.open.length;
  }

  /** Ends the innermost list. Its entries are gone afterwards, and its slots are in order. */
  end(inTreeOrder: boolean): void {
    const { items } = this.stack;
    const at = this.stack.length - 4;
    if (!inTreeOrder) this.sort(items[at], items[at + 1], this.wallCount > items[at + 3]);
    this.stage.entryCount = items[at + 1];
    this.open.length = this.openFrom;
    this.openFrom = items[at + 2];
    this.wallCount = items[at + 3];
    this.stack.length = at;
  }

  addWall(entry: number, actor: Actor): void {
    while (this.wallAt.length <= entry) this.wallAt.push(null);
    this.wallAt[entry] = actor;
    this.wallCount++;
  }

  addBatch(batch: Batch, layer: number, zIndex: number, inTreeOrder: boolean): void {
    const { open, groups } = this;
    let group: BatchGroup | undefined;
    for (let i = this.openFrom; i < open.length; i++) {
      if (open.items[i].layer === layer && open.items[i].zIndex === zIndex) group = open.items[i];
    }
    if (!group) {
      groups[this.groupCount] ??= new BatchGroup(this.context, this.rows);
      group = groups[this.groupCount++];
      group.layer = layer;
      group.zIndex = zIndex;
      group.batches.length = 0;
      if (!inTreeOrder) open.push(group);
    }
    group.batches.push(batch);
    if (!inTreeOrder) return;
    group.open(true);
    const slot = group.nextSpan(1);
    if (slot >= 0) this.stage.push(slot);
  }

  private fitRows(depthBudget: number): void {
    const { batches, view } = this.context;
    let least = Infinity;
    let most = -Infinity;
    let levels = 0;
    let sprites = 0;
    let room = depthBudget;
    for (let i = 0; i < batches.length; i++) {
      const batch = batches[i];
      batch.update();
      if (!batch.inView) continue;
      least = Math.min(least, batch.keys[0]);
      most = Math.max(most, batch.keys[1]);
      if (!batch.masked) continue;
      levels++;
      sprites += batch.candidates <= SMALL_BATCH ? batch.candidates : Infinity;
      room = Math.min(room, view.near - batch.axes[8]);
    }
    // The rest of the depth is left for the actors.
    const rowsEach = (0.6 * room) / view.step / levels;
    if (least <= most) this.rows.fit(least, most, sprites < rowsEach || levels === 0 ? Infinity : rowsEach);
  }

  /** Sorts the entries from `firstEntry` on, puts the rows of the list's batches in between, and rewrites the slots. */
  private sort(start: number, firstEntry: number, hasWalls: boolean): void {
    const { stage, order, open, openFrom, rows } = this;
    const hasBatches = open.length > openFrom;
    let count = stage.entryCount - firstEntry;
    if (hasWalls) count = this.cutter.cut(firstEntry, this.wallAt, hasBatches, order);
    else {
      order.ids = grown(order.ids, count);
      for (let i = 0; i < count; i++) order.ids[i] = firstEntry + i;
    }
    const { ids } = order;
    const { keys, ranges, slots } = stage;
    this.keySort.sort(ids, count, keys);

    for (let i = openFrom; i < open.length; i++) open.items[i].open(false);
    this.sorted = grown(this.sorted, stage.count - start + (open.length - openFrom) * rows.count);
    const { sorted } = this;
    let length = 0;
    let rowsDone = 0;
    for (let i = 0; i <= count; i++) {
      const end = !hasBatches ? 0 : i < count ? rows.behind(keys[ids[i]]) : rows.count;
      for (let each = openFrom; end > rowsDone && each < open.length; each++) {
        for (const group = open.items[each]; group.done < end; ) {
          const slot = group.nextSpan(end);
          if (slot < 0) continue;
          sorted[length++] = slot;
          this.survey.include(sorted, length - 1, length);
        }
      }
      rowsDone = end;
      if (i === count) break;
      const entry = ids[i] * 2;
      for (let from = ranges[entry], to = ranges[entry + 1]; from < to; from++) sorted[length++] = slots[from];
    }
    stage.count = start + length;
    // The outermost list is all that there is, so the two arrays can change places.
    if (this.stack.length === 4) {
      stage.slots = sorted;
      this.sorted = slots;
      return;
    }
    stage.slots = grown(slots, stage.count);
    for (let i = 0; i < length; i++) stage.slots[start + i] = sorted[i];
  }
}
