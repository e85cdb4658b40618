import { FEATURES, ID_SHIFT, STYLE_BITS } from '../../shaders/layout.js';
import { IntList, NONE } from '../data/growth.js';
import { cutoffOf } from '../data/Sprite.js';
import { TexelArray } from '../data/TexelArray.js';
import type { DrawQueue } from '../draw/DrawQueue.js';
import { MASKED_IN_ORDER } from '../draw/passes.js';
import type { Run } from '../draw/Run.js';
import type { RunWriter } from '../draw/RunWriter.js';
import type { SpanDraws } from '../draw/spans.js';
import { Row } from '../list/DrawList.js';
import type { Sequence } from '../list/Sequence.js';
import type { BatchGroup, Span } from './BatchGroup.js';
import type { BatchView } from './BatchView.js';
import { MAX_MAPS } from './SpriteStore.js';

function mapsOf({ state: { store } }: BatchView): number {
  let count = MAX_MAPS;
  while (count > 1 && store.users[count - 1] === 0) count--;
  return count;
}

/** Turns spans into draws: a table of levels for the masked batches, and sorted quads for the rest. */
export class BatchDraws implements SpanDraws {
  protected readonly groups: BatchGroup[] = [];
  protected readonly spans: Span[] = [];
  /** The level of each row of each group. */
  private readonly levels = new TexelArray(Float32Array);
  private readonly expanded = new IntList();

  constructor(protected readonly sequence: Sequence) {}

  /** Also sorts the batches that are left to `addInTurn`. */
  addMasked(writer: RunWriter, queue: DrawQueue): void {
    const { groups } = this;
    const { groupOrder } = this.sequence.list.rows;
    let firstLevel = 0;
    this.levels.reserve(groups.reduce((count, group) => count + (group.levels && group.rowCount), 0));
    for (let i = groups.length - 1; i >= 0; i--) {
      const group = groups[i];
      const isPlaced = group.spans.length > 0 && group.spans[0].place !== NONE;
      group.direct = null;
      for (const batch of isPlaced ? group.batches : []) {
        if (this.isMasked(batch)) {
          queue.group(groupOrder[batch.row]);
          queue.turn++;
          this.addWhole(writer, batch, group, firstLevel);
          continue;
        }
        batch.sortByRow(group.rowCount);
        // A run can read one batch's records. The others' sprites are copied, which keeps the runs long.
        if (batch.nearby.count > (group.direct?.nearby.count ?? 0)) group.direct = batch;
      }
      if (!isPlaced || group.levels === 0) continue;
      this.writeLevels(group, firstLevel);
      firstLevel += group.rowCount;
    }
    queue.turn = 0;
  }

  needsTurn(place: number): boolean {
    return !this.spans[this.sequence.piece[place]].group.batches.every((batch) => this.isMasked(batch));
  }

  addInTurn(writer: RunWriter, place: number): void {
    const span = this.spans[this.sequence.piece[place]];
    const { batches } = span.group;
    if (span.sprite) {
      const extra = span.sprite.batch.expand(span.sprite.id, place, this.sequence.level[place]);
      if (extra !== NONE) writer.add(Int32Array.of(extra), 0, 1);
      return;
    }
    if (batches.length === 1) this.addRows(writer, batches[0], span, span.from, span.to);
    for (let row = span.from; row < span.to && batches.length > 1; row++) {
      for (const batch of batches) if (!this.isMasked(batch)) this.addRows(writer, batch, span, row, row + 1);
    }
  }

  readyPlainForm(place: number): void {
    if (!(this.sequence.flags[place] & Row.BATCH)) return;
    this.spans[this.sequence.piece[place]].group.batches[0].state.syncPlainForm();
  }

  dispose(): void {
    this.levels.dispose();
  }

  protected levelOf(span: Span, row: number, batch: BatchView): number {
    const { level, backToFront, view } = this.sequence;
    const { group } = span;
    return (
      level[span.place] +
      (backToFront || group.levels === 0 || span.sprite ? 0 : (group.stepsTo(span, row) + batch.level) * view.step)
    );
  }

  private isMasked(batch: BatchView): boolean {
    return batch.isHard && !this.sequence.backToFront;
  }

  /** An empty row gets a level too, since float32 may put a sprite at the very edge of its row in the next. */
  private writeLevels({ spans, filledBefore, levels, rowCount }: BatchGroup, first: number): void {
    const { level, view } = this.sequence;
    const { data } = this.levels;
    const stride = levels * view.step;
    let isChanged = false;
    let row = 0;
    for (const { from, to, place } of spans) {
      const base = level[place];
      const start = filledBefore[from];
      const last = filledBefore[to] - start - 1;
      for (const end = filledBefore[to] === filledBefore[rowCount] ? rowCount : to; row < end; row++) {
        const own = Math.fround(base + Math.max(0, Math.min(last, filledBefore[row] - start)) * stride);
        isChanged ||= data[first + row] !== own;
        data[first + row] = own;
      }
    }
    if (isChanged) this.levels.touch(first, rowCount);
  }

  /** Draws a whole masked batch. The vertex shader finds each sprite's row, and that row's level. */
  private addWhole(writer: RunWriter, batch: BatchView, group: BatchGroup, firstLevel: number): void {
    const { nearby } = batch;
    const ids = group.taken ? batch.untaken : nearby.isListed ? nearby.ids : null;
    if (group.taken && batch.untakenCount === 0) return;
    writer.use(MASKED_IN_ORDER, FEATURES.WHOLE_BATCH | (ids ? FEATURES.LISTED : 0));
    const run = this.bind(writer, writer.open(batch.flags, batch.state.object), batch);
    const { uniforms, tables } = run;
    uniforms.count = group.taken ? batch.untakenCount : nearby.count;
    uniforms.rowOf.copy(batch.rowOf);
    uniforms.lastRow = group.rowCount - 1;
    uniforms.firstLevel = firstLevel;
    uniforms.lift = batch.level * this.sequence.view.step;
    tables[0] = ids;
    tables[1] = this.levels;
    tables[2] = batch.state.store.positions;
    writer.close();
  }

  private addRows(writer: RunWriter, batch: BatchView, span: Span, fromRow: number, toRow: number): void {
    const from = fromRow > 0 ? batch.ends[fromRow - 1] : 0;
    const to = batch.ends[toRow - 1];
    if (from === to) return;
    const level = this.levelOf(span, fromRow, batch);
    if (batch === span.group.direct) {
      this.addSprites(writer, batch, from, to, level);
      return;
    }
    const { expanded } = this;
    expanded.length = 0;
    for (let i = from; i < to; i++) {
      const place = batch.expand(batch.sorted[i], span.place, level);
      if (place !== NONE) expanded.push(place);
    }
    writer.add(expanded.items, 0, expanded.length);
  }

  /** Adds a stretch of a batch's sorted sprites, to be read straight from its records. */
  private addSprites(writer: RunWriter, batch: BatchView, from: number, to: number, level: number): void {
    const { store } = batch.state;
    const { flags, sorted } = batch;
    const isOpen = writer.isOpenFor(flags, batch.state.values.effect ?? null, batch.state.object);
    if (!(isOpen && writer.run?.tables[3] === store.records)) {
      const fits = isOpen && !writer.run?.tables[3] && writer.hasRoomFor(mapsOf(batch));
      const run = fits ? (writer.run as Run) : writer.open(flags, batch.state.object);
      this.bind(writer, run, batch).uniforms.lift = this.sequence.view.step;
    }
    const { stride, entries } = writer;
    entries.reserve(writer.length + (to - from) * stride);
    const { data, floats } = entries;
    const positions = store.positions.data;
    let at = writer.length;
    for (let i = from; i < to; i++, at += stride) {
      const id = sorted[i];
      floats[at] = positions[id * 2];
      floats[at + 1] = positions[id * 2 + 1];
      floats[at + 2] = level;
      data[at + 3] = (id << ID_SHIFT) | 1;
      if (stride > 4) writer.writeCut(at, NONE);
    }
    writer.length = at;
  }

  private bind(writer: RunWriter, run: Run, batch: BatchView): Run {
    const { uniforms } = run;
    const { store, values } = batch.state;
    const { pixelsPerUnit = 1, alphaMode, alphaTest = 0.5, effect = null, flashColor } = values;
    uniforms.batchMap = run.mapCount;
    for (let map = 0, count = mapsOf(batch); map < count; map++) writer.bind(store.pictures[map]);
    uniforms.batchX.copy(batch.xAxis);
    uniforms.batchY.copy(batch.yAxis);
    uniforms.quadX.copy(batch.quadX);
    uniforms.quadY.copy(batch.quadY);
    uniforms.batchLift.copy(batch.lift);
    uniforms.batchOrigin.copy(batch.origin);
    uniforms.batchUnit = 1 / pixelsPerUnit;
    uniforms.batchCutoff = cutoffOf(alphaMode, alphaTest);
    uniforms.batchStyle = (batch.flags & Row.ADDS ? STYLE_BITS.ADDS : 0) | (effect ? STYLE_BITS.EFFECT : 0);
    uniforms.batchFlash.set(flashColor?.r ?? 1, flashColor?.g ?? 1, flashColor?.b ?? 1);
    writer.style(batch.flags, effect);
    run.tables[3] = store.records;
    run.features |=
      FEATURES.BATCH |
      (store.isPosed ? FEATURES.POSED | FEATURES.TINTED : 0) |
      (store.isLong ? FEATURES.LONG : 0) |
      (store.isTinted ? FEATURES.TINTED : 0) |
      (uniforms.batchCutoff > 0 ? FEATURES.TESTED : 0);
    return run;
  }
}
