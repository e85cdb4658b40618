import type { BatchView } from './BatchView.js';
import { SMALL_BATCH } from './NearbySprites.js';
import { MOST_ROWS, type Rows } from './Rows.js';

/** Some rows of a group: all those between two other things. To the later stages it is one thing. */
export interface Span {
  group: BatchGroup;
  from: number;
  to: number;
  /** Its place in the sequence, once it has one. */
  place: number;
  /** Set if it is one sprite that was taken out of its row. */
  sprite?: { batch: BatchView; id: number };
}

/** The batches of one list that share a layer and a z, in tree order. Their sprites are sorted together, by rows. */
export class BatchGroup {
  readonly batches: BatchView[] = [];
  readonly spans: Span[] = [];
  /** The `LIST` row that they are in, and their layer and z. */
  list = 0;
  layer = 0;
  zIndex = 0;
  rowCount = 0;
  /** The rows that already have a span. */
  done = 0;
  /** Steps in a row; none if all its batches are blended. */
  levels = 0;
  /** For each row, how many rows before it hold a sprite. Only those take steps. */
  filledBefore = EVERY_ROW;
  /** The largest of its batches that has to be blended. */
  direct: BatchView | null = null;
  /** By row, whether its sprites were taken out; `null` if none were. */
  taken: Uint8Array | null = null;
  private counted: Int32Array | null = null;

  /**
   * Gives each batch its step in a row. Masked ones that follow each other share one, since the order of their draws
   * settles their ties.
   */
  giveLevels(): void {
    let level = 0;
    this.batches.forEach((batch, i, batches) => {
      if (i > 0 && batch.isHard !== batches[i - 1].isHard) level++;
      batch.level = level;
    });
    this.levels = this.batches.some(({ isHard }) => isHard) ? level + 1 : 0;
  }

  /** With no `rows`, its sprites are one row. With `keepsEmpty`, rows that hold nothing count as filled. */
  open(rows: Rows | null, keepsEmpty: boolean): void {
    const { batches } = this;
    this.rowCount = rows?.count ?? 1;
    this.done = this.spans.length = 0;
    this.filledBefore = EVERY_ROW;
    this.taken = null;
    for (const batch of batches) {
      batch.useRows(rows);
      batch.spansOfTaken.clear();
    }
    if (keepsEmpty || batches.reduce((count, { nearby }) => count + nearby.count, 0) > SMALL_BATCH) return;

    this.counted ??= new Int32Array(MOST_ROWS + 1);
    const filled = this.counted.fill(0);
    for (const batch of batches) {
      const found = batch.findRows(this.rowCount);
      for (let i = 0; i < batch.nearby.count; i++) filled[found[i] + 1] = 1;
    }
    filled[0] = 0;
    for (let row = 0; row < this.rowCount; row++) filled[row + 1] += filled[row];
    this.filledBefore = filled;
  }

  /** The span that holds a row, or would. */
  spanOf(row: number): Span | undefined {
    const { spans } = this;
    let low = 0;
    for (let high = spans.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (spans[middle].to <= row) low = middle + 1;
      else high = middle;
    }
    return spans[low];
  }

  /** Steps from a span's level to that of one of its rows. */
  stepsTo(span: Span, row: number): number {
    return (this.filledBefore[row] - this.filledBefore[span.from]) * this.levels;
  }
}

const EVERY_ROW: Int32Array = /* @__PURE__ */ Int32Array.from({ length: MOST_ROWS + 1 }, (_, row) => row);
