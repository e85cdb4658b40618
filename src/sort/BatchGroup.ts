import { FrameList } from '../data/growth.js';
import { type Batch, SMALL_BATCH } from './Batch.js';
import type { Context } from './Context.js';
import * as L from './layout.js';
import { box, STEEPEST } from './PartTable.js';
import { MOST_ROWS, type Rows } from './Rows.js';

/**
 * The batches of one list that share a layer and a z. Their rows take their place among the actors as *spans*: all the
 * rows between two actors are one thing to the later stages, however many sprites they hold.
 */
export class BatchGroup {
  readonly batches = new FrameList<Batch>();
  layer = 0;
  zIndex = 0;
  rowCount = 0;
  /** The rows that already have a span. */
  done = 0;
  /** Steps in a row: one for each batch, or none if all are blended. */
  levels = 0;
  /** The step that its spans were measured in. The view's may be widened later, for the user's meshes. */
  step = 0.5;
  /** For each row, how many rows before it hold a sprite. Only those take steps. */
  readonly filledBefore = new Int32Array(MOST_ROWS + 1);
  /** Where its rows start in the draw stage's table of depths. */
  tableOffset = 0;
  /** The largest of its batches that the draw stage has to blend. */
  direct: Batch | null = null;

  constructor(
    private readonly context: Context,
    private readonly rows: Rows,
  ) {}

  /** Call once its batches are all there. In tree order they are one row. */
  open(inTreeOrder: boolean): void {
    const { filledBefore } = this;
    const batches = this.batches.trim();
    const rowCount = inTreeOrder ? 1 : this.rows.count;
    let masked = false;
    let small = true;
    for (let i = 0; i < batches.length; i++) {
      const batch = batches[i];
      batch.useRows(inTreeOrder ? null : this.rows);
      masked ||= batch.masked;
      small &&= batch.store.ids.end <= SMALL_BATCH;
    }
    this.rowCount = rowCount;
    this.done = 0;
    this.step = this.context.view.step;
    this.levels = masked ? batches.length : 0;
    filledBefore.fill(small ? 0 : 1, 1, rowCount + 1);
    for (let i = 0; small && i < batches.length; i++) {
      const batch = batches[i];
      for (let id = 0; id < batch.candidates; id++) filledBefore[batch.rowOf(batch.idAt(id), rowCount) + 1] = 1;
    }
    filledBefore[0] = 0;
    for (let row = 0; row < rowCount; row++) filledBefore[row + 1] += filledBefore[row];
  }

  /** Borrows a slot for the next rows, up to `end`. Returns -1 if they are empty. */
  nextSpan(end: number): number {
    const { table, view, rules } = this.context;
    const { rows, filledBefore } = this;
    const from = this.done;
    // Under a tilted camera each stretch of rows has its own depth, so that things outside the sorter fit in between.
    const to = view.tilted ? Math.min(end, from + MOST_ROWS / 128) : end;
    const filled = filledBefore[to] - filledBefore[from];
    this.done = to;
    if (filled === 0) return -1;

    const slot = table.borrow(this);
    const { place } = table;
    const at = slot * L.PLACE;
    const batches = this.batches.items;
    const { axes } = batches[0];
    place[at + L.X] = axes[6];
    place[at + L.Y] = axes[7];
    place[at + L.Z] = axes[8];
    this.findBox(from, to);
    table.setBox(slot);
    let floor = axes[8] + Math.max(0, place[at + L.SINK]);
    for (let i = 1; i < batches.length && !view.tilted; i++) floor = Math.max(floor, batches[i].axes[8]);
    place[at + L.FLOOR] = floor + (rules.shift / rules.keyScale) * (rows.first + from * rows.size);
    place[at + L.THICKNESS] = Math.max(0, filled * this.levels - 1) * view.step;
    table.flags[slot] = (table.flags[slot] & L.SLOPED) | L.SPAN | L.IN_VIEW;
    table.draw[slot] = this.levels ? L.MASKED_ROWS : L.BLENDED;
    table.layer[slot] = this.layer;
    table.zIndex[slot] = this.zIndex;
    table.rows[slot * 2] = from;
    table.rows[slot * 2 + 1] = to;
    return slot;
  }

  /** Writes `box`: the band of the screen that some rows can cover, on the first batch's plane. */
  private findBox(from: number, to: number): void {
    const { view } = this.context;
    const { axes } = this.batches.items[0];
    let bottom = view.bottom;
    let top = view.top;
    let slopeX = 0;
    let slopeY = 0;
    if (view.tilted) {
      const area = axes[0] * axes[4] - axes[1] * axes[3];
      slopeX = (axes[2] * axes[4] - axes[5] * axes[1]) / area;
      slopeY = (axes[5] * axes[0] - axes[2] * axes[3]) / area;
      bottom = Infinity;
      top = -Infinity;
      for (const { axes: own, row, reach } of this.batches.items) {
        // Unless rows run straight across the screen, they may be anywhere on it.
        const along = row[1] ? own[4] / row[1] : own[1] / row[0];
        const isLevel = Math.abs(own[1] - along * row[0]) + Math.abs(own[4] - along * row[1]) < 1e-9;
        const middle =
          own[7] +
          along * ((from + to) / 2 - row[2]) +
          (own[1] * (reach[0] + reach[1]) + own[4] * (reach[2] + reach[3] - reach[4] - reach[5])) / 2;
        const height =
          Math.abs(along) * (to - from) +
          Math.abs(own[1]) * (reach[1] - reach[0]) +
          Math.abs(own[4]) * (reach[3] - reach[2] + reach[5] - reach[4]);
        bottom = Math.min(bottom, isLevel ? middle - height / 2 : view.bottom);
        top = Math.max(top, isLevel ? middle + height / 2 : view.top);
      }
    }
    box.fill(0);
    box[0] = (view.left + view.rightEdge) / 2 - axes[6];
    box[1] = (bottom + top) / 2 - axes[7];
    box[3] = (view.rightEdge - view.left) / 2;
    box[7] = (top - bottom) / 2;
    if (!(Math.abs(slopeX) + Math.abs(slopeY) < STEEPEST)) return;
    box[2] = slopeX * box[0] + slopeY * box[1];
    box[5] = slopeX * box[3];
    box[8] = slopeY * box[7];
  }
}
