import type { Batch } from '../sort/Batch.js';
import type { BatchGroup } from '../sort/BatchGroup.js';
import * as L from '../sort/layout.js';
import type { Sorting } from '../sort/Sorting.js';
import type { RunWriter } from './RunWriter.js';

/** Turns the spans of batches into draws: a table of depths for the masked ones, sorted quads for the rest. */
export class BatchDraws {
  /** Where sprites go instead of into runs, in an override pass. */
  plain: number[] | null = null;
  private changed = false;
  private length = 0;

  constructor(
    private readonly sorting: Sorting,
    private readonly writer: RunWriter,
  ) {}

  begin(): void {
    const { groups } = this.sorting.collector.lists;
    this.length = 0;
    this.changed = false;
    for (let i = 0; i < groups.length; i++) {
      const group = groups[i];
      const batches = group.batches.items;
      group.tableOffset = this.length;
      group.direct = null;
      this.length += group.levels > 0 ? group.rowCount : 0;
      for (let level = 0; level < batches.length; level++) {
        const batch = batches[level];
        if (this.isMasked(batch)) continue;
        batch.sortByRow(group.rowCount);
        // A run can read one batch's records. The others' sprites are copied, which keeps the runs long.
        if (batch.candidates > (group.direct?.candidates ?? 0)) group.direct = batch;
      }
      group.done = 0;
    }
    this.writer.rowDepths.reserve(this.length);
  }

  /** Writes the depths of a span's rows, and of any empty rows before it. */
  writeDepths(span: number, group: BatchGroup): void {
    const { table, view } = this.sorting.context;
    const { data } = this.writer.rowDepths;
    const { filledBefore, tableOffset } = group;
    const from = table.rows[span * 2];
    const end =
      filledBefore[table.rows[span * 2 + 1]] === filledBefore[group.rowCount]
        ? group.rowCount
        : table.rows[span * 2 + 1];
    const base = table.depth[span] - view.eye.z;
    const stride = group.levels * group.step;
    const last = filledBefore[end] - filledBefore[from] - 1;
    let { changed } = this;
    for (let row = group.done; row < end; row++) {
      const depth = Math.fround(base + Math.min(last, filledBefore[row] - filledBefore[from]) * stride);
      changed ||= data[tableOffset + row] !== depth;
      data[tableOffset + row] = depth;
    }
    group.done = end;
    this.changed = changed;
  }

  addMasked(): void {
    const { groups } = this.sorting.collector.lists;
    if (this.changed) this.writer.rowDepths.touch(0, this.length);
    for (let i = groups.length - 1; i >= 0; i--) {
      const batches = groups[i].batches.items;
      for (let level = 0; level < batches.length && groups[i].done > 0; level++) {
        if (this.isMasked(batches[level])) this.writer.addMaskedBatch(batches[level], groups[i], level);
      }
    }
  }

  /** Adds the sprites of a span that are blended, row by row and batch by batch. */
  addBlended(span: number, group: BatchGroup): void {
    const { table } = this.sorting.context;
    const { filledBefore } = group;
    const batches = group.batches.items;
    const from = table.rows[span * 2];
    const to = table.rows[span * 2 + 1];
    if (batches.length === 1) {
      this.addRows(batches[0], from, to, span, group);
      return;
    }
    const base = table.depth[span];
    const step = this.sorting.painted || group.levels === 0 ? 0 : group.step;
    for (let row = from; row < to; row++) {
      for (let level = 0; level < batches.length; level++) {
        if (this.isMasked(batches[level])) continue;
        table.depth[span] = base + ((filledBefore[row] - filledBefore[from]) * group.levels + level) * step;
        this.addRows(batches[level], row, row + 1, span, group);
      }
    }
    table.depth[span] = base;
  }

  private addRows(batch: Batch, fromRow: number, toRow: number, span: number, group: BatchGroup): void {
    const { table } = this.sorting.context;
    const from = fromRow > 0 ? batch.ends[fromRow - 1] : 0;
    const to = batch.ends[toRow - 1];
    if (from === to) return;
    if (batch === group.direct && !this.plain) {
      this.writer.addSprites(batch, from, to, span);
      return;
    }
    for (let i = from; i < to; i++) {
      const slot = batch.expand(batch.sorted[i]);
      if (slot < 0) continue;
      const isSloped = table.flags[span] & L.SLOPED && !this.sorting.painted;
      table.depth[slot] = table.depth[span] + (isSloped ? table.place[slot * L.PLACE + L.Z] - batch.axes[8] : 0);
      if (this.plain) this.plain.push(slot);
      else this.writer.addSlot(slot);
    }
  }

  private isMasked(batch: Batch): boolean {
    return batch.masked && !this.sorting.painted && !this.plain;
  }
}
