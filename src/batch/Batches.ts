import { NONE } from '../data/growth.js';
import type { SpanStage, SpriteTaker } from '../draw/spans.js';
import { Row } from '../list/DrawList.js';
import { Members } from '../list/Members.js';
import type { Scope } from '../list/Scope.js';
import { Draw, type SpriteRank } from '../list/Sequence.js';
import type { Rectangle } from '../list/View.js';
import { stateOf } from '../objects/State.js';
import { BatchDraws } from './BatchDraws.js';
import { BatchGroup, type Span } from './BatchGroup.js';
import type { BatchState } from './BatchState.js';
import { BatchView } from './BatchView.js';
import { SMALL_BATCH } from './NearbySprites.js';
import { MOST_ROWS, Rows } from './Rows.js';
import { findTakenRows } from './takenRows.js';

/** The share of the depth that rows may take. The rest is left for the actors. */
const DEPTH_SHARE = 0.6;
/** Under a tilted camera each stretch of rows has its own depth, so that things outside the sorter fit in between. */
const ROWS_IN_TILTED_SPAN = MOST_ROWS / 128;

/** The batches of a draw list as one camera sees them. Their rows take their places among the actors as spans. */
export class Batches extends BatchDraws implements SpanStage {
  spriteCount = 0;
  rowFlags = 0;
  private readonly views = new Map<BatchState, BatchView>();
  private readonly rows = new Rows();
  private readonly members = new Members();

  get rowSize(): number {
    return this.groups.length > 0 ? this.rows.size : 0;
  }

  isCurrent(): boolean {
    let isCurrent = true;
    for (const view of this.views.values()) isCurrent = view.refresh() && isCurrent;
    return isCurrent;
  }

  prepare(scope: Scope, maxDepth: number): void {
    const { flags } = this.sequence.list.rows;
    this.findGroups(this.updateViews(scope));
    this.fitRows(maxDepth);
    this.spans.length = 0;
    for (const group of this.groups) group.open(flags[group.list] & Row.TREE_ORDER ? null : this.rows, scope.showsAll);
  }

  takeOut(taker: SpriteTaker): void {
    const { rows, spans } = this;
    for (const group of this.groups) {
      const taken = taker.isTouched(group.list, group.layer, group.zIndex) ? findTakenRows(group, rows, taker) : null;
      group.taken = taken;
      for (const batch of taken ? group.batches : []) {
        const { nearby, untaken } = batch;
        const found = batch.findRows(group.rowCount);
        untaken.reserve(nearby.count);
        batch.untakenCount = 0;
        for (let i = 0; i < nearby.count; i++) {
          const [id, row] = [nearby.idAt(i), found[i]];
          if (row !== NONE && !taken?.[row]) untaken.data[batch.untakenCount++] = id;
          const place = taken?.[row] ? batch.expand(id, 0, 0) : NONE;
          if (place === NONE) continue;
          const piece = spans.push({ group, from: row, to: row + 1, place: NONE, sprite: { batch, id } }) - 1;
          batch.spansOfTaken.set(id, piece);
          taker.add(batch.originOf(id), rows.startOf(row), place, piece);
        }
        untaken.touch(0, batch.untakenCount);
      }
    }
  }

  interleave(given: Members): Members {
    const { rows, members, groups, sequence } = this;
    const { entries, rows: listRows } = sequence.list;
    const byList = new Map<number, BatchGroup[]>();
    const inTreeOrder = new Map<number, BatchGroup>();
    for (const group of groups) {
      if (listRows.flags[group.list] & Row.TREE_ORDER) inTreeOrder.set(listRows.entry[group.batches[0].row], group);
      else if (!byList.get(group.list)?.push(group)) byList.set(group.list, [group]);
    }

    members.count = 0;
    const outermost = byList.get(NONE);
    for (let i = 0; i < given.count; i++) {
      const entry = given.entry[i];
      const list = entries.list[entry];
      if (listRows.flags[entries.firstRow[entry]] & Row.BATCH && given.piece[i] === NONE) {
        const group = inTreeOrder.get(entry);
        if (group) this.addSpans(group, 1);
        continue;
      }
      const behind = list === NONE ? outermost : byList.get(list);
      if (behind) for (const group of behind) this.addSpans(group, rows.behind(given.key[i]));
      members.push(entry, given.key[i], given.piece[i]);
    }
    for (const group of groups) this.addSpans(group, group.rowCount);
    return members;
  }

  measure(place: number): void {
    const { sequence, rows } = this;
    const { view, rules } = sequence;
    const span = this.spans[sequence.piece[place]];
    const { group, from, to } = span;
    const { origin, xAxis, yAxis, keyOf } = group.batches[0];
    const key = rows.first + from * rows.size;
    const isMasked = group.levels > 0 && !sequence.backToFront && !span.sprite;
    let floor = -Infinity;
    for (const batch of group.batches) floor = Math.max(floor, batch.origin.z);
    span.place = place;
    sequence.draw[place] = isMasked ? Draw.ALONE : Draw.BLENDED;
    sequence.thickness[place] = isMasked ? (group.stepsTo(span, to) - 1) * view.step : 0;
    sequence.floor[place] = floor + (rules.shift / rules.keyScale) * key;
    if (!view.tilted) return;
    // Each sprite finds its own level. The span only needs a depth to be sorted by: about that of its first row.
    sequence.floor[place] = 8 * view.far;
    sequence.z[place] =
      origin.z + ((key - keyOf.z) * (xAxis.z * keyOf.x + yAxis.z * keyOf.y)) / (keyOf.x ** 2 + keyOf.y ** 2 || 1);
  }

  expand(area: Rectangle): number[] {
    const found: { place: number; span: number; turn: number }[] = [];
    for (const group of this.groups) {
      group.batches.forEach((batch, index) => {
        const rows = batch.findRows(group.rowCount, area);
        for (let i = 0; i < batch.nearby.count; i++) {
          const span = rows[i] === NONE ? undefined : this.spanOf(group, batch, batch.nearby.idAt(i), rows[i]);
          if (!span || span.place === NONE) continue;
          const place = batch.expand(batch.nearby.idAt(i), span.place, this.levelOf(span, rows[i], batch));
          if (place !== NONE) found.push({ place, span: span.place, turn: rows[i] * group.batches.length + index });
        }
      });
    }
    return found.sort((a, b) => a.span - b.span || a.turn - b.turn).map(({ place }) => place);
  }

  locate(row: number, spriteId: number): SpriteRank | null {
    for (const group of this.groups) {
      const index = group.batches.findIndex((batch) => batch.row === row);
      if (index < 0) continue;
      const batch = group.batches[index];
      const own = Math.floor(batch.valueOf(spriteId, batch.rowOf));
      const span = this.spanOf(group, batch, spriteId, own);
      if (!span || span.from > own || span.place === NONE) return null;
      return { ...batch.originOf(spriteId), place: span.place, turn: own * group.batches.length + index };
    }
    return null;
  }

  override dispose(): void {
    for (const view of this.views.values()) view.release();
    super.dispose();
  }

  private spanOf(group: BatchGroup, batch: BatchView, id: number, row: number): Span | undefined {
    return group.taken?.[row] ? this.spans[batch.spansOfTaken.get(id) ?? NONE] : group.spanOf(row);
  }

  /** Places each batch in the view, lets go of those that have left, and returns those in view in tree order. */
  private updateViews(scope: Scope): BatchView[] {
    const { views, sequence } = this;
    const { batches, rows, treeOrder } = sequence.list;
    const inView: BatchView[] = [];
    this.spriteCount = this.rowFlags = 0;
    for (const view of views.values()) view.row = NONE;
    for (const row of batches.items.subarray(0, batches.length)) {
      const state = stateOf<BatchState>(rows.objects[row] as never);
      const view = views.get(state) ?? new BatchView(state, sequence);
      views.set(state, view);
      view.row = row;
      view.update(scope.showsAll || !!(rows.flags[row] & Row.PRESENT && rows.layerMask[row] & sequence.view.layerMask));
      this.spriteCount += state.store.ids.used;
      if (!view.inView) continue;
      inView.push(view);
      this.rowFlags |= (state.store.isLong ? Row.FLASHED : 0) | (state.values.effect ? Row.EFFECT : 0);
    }
    for (const [state, view] of views) if (view.row === NONE && views.delete(state)) view.release();
    return inView.sort((a, b) => treeOrder(rows.entry[a.row], rows.entry[b.row]));
  }

  private findGroups(batches: BatchView[]): void {
    const { groups } = this;
    const { rows, entries } = this.sequence.list;
    const spare = groups.splice(0);
    for (const batch of batches) {
      const list = entries.list[rows.entry[batch.row]];
      const [layer, zIndex] = [rows.layer[batch.row], rows.zIndex[batch.row]];
      const isAlone = rows.flags[list] & Row.TREE_ORDER;
      let group = isAlone
        ? null
        : groups.find((each) => each.list === list && each.layer === layer && each.zIndex === zIndex);
      if (!group) {
        group = Object.assign(spare.pop() ?? new BatchGroup(), { list, layer, zIndex });
        group.batches.length = 0;
        groups.push(group);
      }
      group.batches.push(batch);
    }
    for (const group of groups) group.giveLevels();
  }

  private fitRows(maxDepth: number): void {
    const { near, step } = this.sequence.view;
    let least = Infinity;
    let most = -Infinity;
    let levels = 0;
    let sprites = 0;
    let room = maxDepth;
    for (const group of this.groups) {
      levels += group.levels;
      for (const { leastKey, mostKey, isHard, nearby, origin } of group.batches) {
        least = Math.min(least, leastKey);
        most = Math.max(most, mostKey);
        sprites += nearby.count;
        if (isHard) room = Math.min(room, near - origin.z);
      }
    }
    const rowsEach = (DEPTH_SHARE * room) / step / levels;
    // A few sprites take steps only for the rows that they fill.
    if (least <= most)
      this.rows.fit(least, most, sprites < Math.min(rowsEach, SMALL_BATCH) || levels === 0 ? Infinity : rowsEach);
  }

  /** Gives a group's rows up to `end` their places among the members. */
  private addSpans(group: BatchGroup, end: number): void {
    const { sequence, spans, members } = this;
    while (group.done < end) {
      const from = group.done;
      const { taken } = group;
      const last = sequence.view.tilted ? Math.min(end, from + ROWS_IN_TILTED_SPAN) : end;
      let to = taken ? from + 1 : last;
      while (taken && to < last && taken[to] === taken[from]) to++;
      group.done = to;
      if (taken?.[from] || group.filledBefore[to] === group.filledBefore[from]) continue;
      const span = { group, from, to, place: NONE };
      group.spans.push(span);
      members.push(sequence.list.rows.entry[group.batches[0].row], 0, spans.push(span) - 1);
    }
  }
}
