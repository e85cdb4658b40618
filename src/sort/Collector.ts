import type { Vector3 } from 'three';
import { FrameList, grown } from '../data/growth.js';
import type { SortGroup } from '../objects/SortGroup.js';
import { type Actor, Inner, type Item, layerWithin, zIndexWithin } from './Actor.js';
import { SMALL_BATCH } from './Batch.js';
import { BatchGroup } from './BatchGroup.js';
import type { Context } from './Context.js';
import { WallCutter } from './footprints.js';
import * as L from './layout.js';
import { CASTS_SHADOW, type Node } from './Node.js';
import { KeySort, snap } from './order.js';
import type { Part } from './Part.js';
import { Rows } from './Rows.js';
import { KEY, PLAIN, RECORD } from './Slides.js';
import { Stage } from './Stage.js';
import { dotAt } from './View.js';

/** In a scene of up to this many parts each has a step of its own, in view or not. */
export const RANK_LIMIT = 1024;

const isShown = (actor: Actor): boolean => actor.node.shown;

function isInside(
  place: Float64Array,
  slot: number,
  left: number,
  right: number,
  bottom: number,
  top: number,
): boolean {
  const at = slot * L.PLACE;
  const x = place[at + L.X];
  const y = place[at + L.Y];
  return (
    x + place[at + L.RIGHT] > left &&
    x + place[at + L.LEFT] < right &&
    y + place[at + L.TOP] > bottom &&
    y + place[at + L.BOTTOM] < top
  );
}

/** Walks folders, blocks and actors, and leaves all that is to be drawn in `stage.slots`, back to front. */
export class Collector {
  readonly stage = new Stage();
  readonly rows = new Rows();
  readonly keySort = new KeySort();
  /** Drawables and lights that three.js draws as they are. */
  readonly loose = new FrameList<Node>();
  /** The user's objects that get an offset. */
  readonly shifted = new FrameList<Node>();
  /** Actors that use an option which a later stage has to look at. */
  readonly special = new FrameList<Actor>();
  /** Groups in use come first; the rest wait to be reused. */
  readonly groups: BatchGroup[] = [];
  groupCount = 0;
  actorCount = 0;
  partsInView = 0;
  translucentCount = 0;
  /** The flags of all that is in view, and of the user's own meshes among it. */
  flags = 0;
  nativeFlags = 0;
  /** Parts in view that are large enough to be a ground. */
  readonly large = new FrameList<Part>();
  /** The least and the most floor, then layer, then z. */
  readonly extremes = new Float64Array(6);
  /** Parts out of view are staged too. */
  keepsAll = false;
  private readonly cutter: WallCutter;
  private readonly wallAt: (Actor | null)[] = [];
  private wallCount = 0;
  /** Groups of the lists that are still open. */
  private readonly open = new FrameList<BatchGroup>();
  private openFrom = 0;
  private readonly order = { ids: new Int32Array(0) };
  private sorted = new Int32Array(0);

  constructor(private readonly context: Context) {
    this.cutter = new WallCutter(context, this.stage);
  }

  /** `depthBudget` is the most depth that the sorter may use. */
  run(root: Node, depthBudget: number): void {
    const { stage, extremes } = this;
    const { table } = this.context;
    stage.count = stage.entryCount = this.groupCount = this.wallCount = this.open.length = this.openFrom = 0;
    this.loose.length = this.shifted.length = this.special.length = this.large.length = 0;
    this.actorCount = this.partsInView = this.translucentCount = this.flags = this.nativeFlags = 0;
    for (let i = 0; i < 6; i++) extremes[i] = i & 1 ? -Infinity : Infinity;
    this.keepsAll = table.slots.used <= RANK_LIMIT;
    this.fitRows(depthBudget);
    this.retouch();
    this.context.slides.run();

    this.list(root, 0, 0, false);

    if (extremes[4] < extremes[5]) this.keySort.sort(stage.slots, stage.count, table.zIndex);
    if (extremes[2] < extremes[3]) this.keySort.sort(stage.slots, stage.count, table.layer);
    this.loose.trim();
    this.shifted.trim();
    this.special.trim();
    this.large.trim();
    if (this.groups.length === this.groupCount) return;
    this.groups.length = this.groupCount;
    this.open.trim();
  }

  private retouch(): void {
    const { retouched } = this.context;
    const parts = retouched.trim();
    // A part that needs another look in the next sort puts itself back, in a place that has been passed.
    const { length } = parts;
    retouched.length = 0;
    for (let i = 0; i < length; i++) parts[i].retouch();
    retouched.trim();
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

  /** Stages all that is in a folder or a block as one list, in order. */
  private list(node: Node, layer: number, zIndex: number, inTreeOrder: boolean): void {
    const { stage, openFrom, wallCount } = this;
    const start = stage.count;
    const firstEntry = stage.entryCount;
    this.openFrom = this.open.length;
    this.folder(node, layer, zIndex, inTreeOrder);
    // The table is still in nearly its own order here, which memory likes.
    if (node.parent === null) this.survey(stage.slots, 0, stage.count);
    if (!inTreeOrder) this.sortList(start, firstEntry, this.wallCount > wallCount);
    stage.entryCount = firstEntry;
    this.open.length = this.openFrom;
    this.openFrom = openFrom;
    this.wallCount = wallCount;
  }

  private folder(node: Node, layer: number, zIndex: number, inTreeOrder: boolean): void {
    const { stage, context } = this;
    const { children, object } = node;
    if (object.isSortGroup || object.isSpriteBatch) {
      const values = (object as SortGroup)._values;
      layer = (values.sortLayer as number | undefined) ?? layer;
      zIndex += (values.zIndex as number | undefined) ?? 0;
    }
    if (node.batch?.inView) this.addBatch(node, layer, zIndex, inTreeOrder);
    if (object.isLight) this.loose.push(node);

    for (let i = 0; i < children.length; i++) {
      i = this.plainActors(node, i, layer, zIndex, inTreeOrder);
      if (i === children.length) break;
      const child = children[i];
      const start = stage.count;
      const { actor } = child;
      if (actor !== null) {
        if (actor.host !== null) continue;
        this.actor(actor, layer, zIndex);
        if (stage.count === start || inTreeOrder) continue;
        const entry = this.close(start, child);
        if (!actor.simple && actor.settings.footprint && !context.view.perspective) this.addWall(entry, actor);
      } else if (child.object.isSortGroup && (child.object as SortGroup).order !== 'merged') {
        this.block(child, layer, zIndex);
        if (stage.count === start || inTreeOrder) continue;
        const entry = stage.close(start);
        stage.keys[entry] = child.key;
      } else this.folder(child, layer, zIndex, inTreeOrder);
    }
  }

  /** Stages a folder's plain actors, from flat arrays alone. Returns the place of the first child that is not one. */
  private plainActors(folder: Node, from: number, layer: number, zIndex: number, inTreeOrder: boolean): number {
    const { stage, keepsAll } = this;
    const { slides, poses, table, view } = this.context;
    const { left, rightEdge, bottom, top } = view;
    const { first, next, records } = slides;
    const { held, motion } = poses;
    const children = folder.childSlots as Int32Array;
    const { length } = folder.children;
    if (!(motion[children[from]] & PLAIN)) return from;
    stage.reserve(table.slots.end);
    const { place, flags } = table;
    const { slots, keys, ranges } = stage;
    let { count, entryCount } = stage;
    let { partsInView } = this;
    let i = from;
    for (; i < length && motion[children[i]] & PLAIN && slides.holds(children[i], layer, zIndex); i++) {
      const record = held[children[i]];
      const start = count;
      for (let slot = first[record]; slot >= 0; slot = next[slot]) {
        const inView = isInside(place, slot, left, rightEdge, bottom, top);
        if (inView) {
          flags[slot] |= L.IN_VIEW;
          partsInView++;
        } else this.rest(slot);
        if (inView || keepsAll) slots[count++] = slot;
      }
      if (count === start || inTreeOrder) continue;
      keys[entryCount] = records[record * RECORD + KEY];
      ranges[entryCount * 2] = start;
      ranges[entryCount++ * 2 + 1] = count;
    }
    stage.count = count;
    stage.entryCount = entryCount;
    this.partsInView = partsInView;
    this.actorCount += i - from;
    return i;
  }

  /** Makes an entry of what an actor has staged from `start` on. */
  private close(start: number, { slot, actor }: Node): number {
    const held = this.context.poses.held[slot];
    const entry = this.stage.close(start);
    this.stage.keys[entry] = held >= 0 ? this.context.slides.records[held * RECORD + KEY] : (actor as Actor).key;
    return entry;
  }

  private block(node: Node, layer: number, zIndex: number): void {
    const { rules, frozen } = this.context;
    const { _values, _exposed } = node.object as SortGroup;
    const { order, sortOffset } = _values;
    // Its offset may change in place.
    if (_exposed) node.mirror.stirred = true;
    if (!frozen || Number.isNaN(node.key)) {
      const value = dotAt(rules.sortAxis, node.mirror.world, node.slot * 16 + 12);
      node.key = snap((sortOffset ? value + rules.sortAxis.dot(sortOffset as Vector3) : value) * rules.keyScale);
    }
    this.list(node, layer, zIndex, order === 'tree');
  }

  private actor(actor: Actor, layer: number, zIndex: number): void {
    const { node } = actor;
    const { slides, epoch } = this.context;
    const isCurrent = actor.isHeld
      ? slides.holds(node.slot, layer, zIndex)
      : !(actor.dirty || actor.restless || actor.settings.updateMode === 'every-frame') &&
        actor.epoch === epoch &&
        actor.outerLayer === layer &&
        actor.outerZ === zIndex;
    if (!isCurrent) actor.update(layer, zIndex);
    const { items } = actor;
    if (items.length > 0) this.actorCount++;
    if (actor.simple) for (let i = 0; i < items.length; i++) this.part(items[i] as Part);
    else {
      const { loose, rootNode, settings } = actor;
      for (let i = 0; i < loose.length; i++) this.loose.push(loose[i]);
      if (rootNode && !rootNode.part && !rootNode.lazy) this.shifted.push(rootNode);
      if (actor.translucent && items.length > 0) this.translucentCount++;
      if (actor.translucent || settings.silhouette || settings.debugDraw) this.special.push(actor);
      this.items(actor, items);
    }
    if (actor.guests !== null) this.guests(actor.guests, actor.layer, actor.zIndex);
  }

  private items(actor: Actor, items: Item[]): void {
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      if (!(item instanceof Inner)) {
        this.part(item);
        continue;
      }
      const { node } = item;
      const layer = layerWithin(item.groups, actor.layer);
      const zIndex = zIndexWithin(item.groups, actor.zIndex);
      if (node.object.isUsePoint && node.owner === actor) {
        if (item.guests) this.guests(item.guests, layer, zIndex);
        if (item.guests?.some(isShown)) this.items(actor, item.overlay);
        else this.withoutGuests(actor, item.overlay);
      } else if (!node.actor) this.block(node, layer, zIndex);
      else if (!node.actor.host) this.actor(node.actor, layer, zIndex);
    }
  }

  /** An overlay is not drawn while its seat is empty, but a seat inside it may still have guests. */
  private withoutGuests(actor: Actor, overlay: Item[]): void {
    for (const item of overlay) {
      if (!(item instanceof Inner)) this.rest(item.slot);
      else if (item.node.object.isUsePoint) this.items(actor, [item]);
    }
  }

  private guests(guests: Actor[], layer: number, zIndex: number): void {
    const { stage, openFrom } = this;
    const start = stage.count;
    const firstEntry = stage.entryCount;
    for (let i = 0; i < guests.length; i++) {
      const guest = guests[i];
      const from = stage.count;
      this.actor(guest, layer, zIndex);
      this.close(from, guest.node);
    }
    this.openFrom = this.open.length;
    if (guests.length > 1) this.sortList(start, firstEntry, false);
    this.openFrom = openFrom;
    stage.entryCount = firstEntry;
  }

  private part(part: Part): void {
    const { slot, native, node, leader } = part;
    const { table, view } = this.context;
    const { place, flags } = table;
    if (!part.drawn) return;
    if (native || node.traits & CASTS_SHADOW) this.shifted.push(node);
    if (leader !== null && leader !== part) return;
    const inView = view.perspective || isInside(place, slot, view.left, view.rightEdge, view.bottom, view.top);
    // A wall's own slot gives way to its slices.
    if (!inView || !part.actor.simple) this.rest(slot);
    if (inView || this.keepsAll) this.stage.push(slot);
    if (!inView) return;
    flags[slot] |= L.IN_VIEW;
    this.partsInView++;
    if (native) this.nativeFlags |= flags[slot];
  }

  /** Takes a part out of view, and gives it a depth, since the depth rules may never see it. */
  private rest(slot: number): void {
    const { view, table } = this.context;
    table.flags[slot] &= ~L.IN_VIEW;
    table.depth[slot] = table.place[slot * L.PLACE + L.FLOOR] + view.step;
    table.rank[slot] = 0;
  }

  /** Takes some slots into `extremes`, `flags` and `large`. */
  private survey(slots: Int32Array, from: number, to: number): void {
    const { extremes } = this;
    const { table, view } = this.context;
    const { place, flags, layer, zIndex } = table;
    const halfScreen = (view.rightEdge - view.left) / 2;
    let allFlags = this.flags;
    for (let i = from; i < to; i++) {
      const slot = slots[i];
      const at = slot * L.PLACE;
      const floor = place[at + L.FLOOR];
      if (floor < extremes[0]) extremes[0] = floor;
      if (floor > extremes[1]) extremes[1] = floor;
      if (layer[slot] < extremes[2]) extremes[2] = layer[slot];
      if (layer[slot] > extremes[3]) extremes[3] = layer[slot];
      if (zIndex[slot] < extremes[4]) extremes[4] = zIndex[slot];
      if (zIndex[slot] > extremes[5]) extremes[5] = zIndex[slot];
      if (!(flags[slot] & L.IN_VIEW)) continue;
      allFlags |= flags[slot];
      if (place[at + L.RIGHT] - place[at + L.LEFT] > halfScreen && !(flags[slot] & L.SPAN))
        this.large.push(table.owners[slot] as Part);
    }
    this.flags = allFlags;
  }

  private addWall(entry: number, actor: Actor): void {
    while (this.wallAt.length <= entry) this.wallAt.push(null);
    this.wallAt[entry] = actor;
    this.wallCount++;
  }

  private addBatch(node: Node, layer: number, zIndex: number, inTreeOrder: boolean): void {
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
    if (node.batch) group.batches.push(node.batch);
    if (!inTreeOrder) return;
    group.open(true);
    const slot = group.nextSpan(1);
    if (slot >= 0) this.stage.push(slot);
  }

  /** Sorts the entries from `firstEntry` on, puts the rows of the list's batches in between, and rewrites the slots. */
  private sortList(start: number, firstEntry: number, hasWalls: boolean): void {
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
          this.survey(sorted, length - 1, length);
        }
      }
      rowsDone = end;
      if (i === count) break;
      const entry = ids[i] * 2;
      for (let from = ranges[entry], to = ranges[entry + 1]; from < to; from++) sorted[length++] = slots[from];
    }
    stage.count = start + length;
    if (start === 0 && length > RANK_LIMIT) {
      stage.slots = sorted;
      this.sorted = slots;
      return;
    }
    stage.slots = grown(slots, stage.count);
    for (let i = 0; i < length; i++) stage.slots[start + i] = sorted[i];
  }
}
