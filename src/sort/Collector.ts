import type { Vector3 } from 'three';
import { FrameList } from '../data/growth.js';
import type { SortGroup } from '../objects/SortGroup.js';
import { type Actor, Inner, type Item, layerWithin, zIndexWithin } from './Actor.js';
import type { Context } from './Context.js';
import { Lists } from './Lists.js';
import * as L from './layout.js';
import { CASTS_SHADOW, type Node } from './Node.js';
import { snap } from './order.js';
import type { Part } from './Part.js';
import { KEY, PLAIN, RECORD } from './Slides.js';
import { Stage } from './Stage.js';
import { Survey } from './Survey.js';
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
  readonly survey: Survey;
  readonly lists: Lists;
  /** Drawables and lights that three.js draws as they are. */
  readonly loose = new FrameList<Node>();
  /** The user's objects that get an offset. */
  readonly shifted = new FrameList<Node>();
  /** Actors that use an option which a later stage has to look at. */
  readonly special = new FrameList<Actor>();
  actorCount = 0;
  partsInView = 0;
  translucentCount = 0;
  /** Parts out of view are staged too. */
  keepsAll = false;

  constructor(private readonly context: Context) {
    this.survey = new Survey(context);
    this.lists = new Lists(context, this.stage, this.survey);
  }

  /** `depthBudget` is the most depth that the sorter may use. */
  run(root: Node, depthBudget: number): void {
    const { stage, survey, lists } = this;
    const { table, slides } = this.context;
    stage.count = stage.entryCount = this.loose.length = this.shifted.length = this.special.length = 0;
    this.actorCount = this.partsInView = this.translucentCount = 0;
    this.keepsAll = table.slots.used <= RANK_LIMIT;
    survey.reset();
    lists.reset(depthBudget);
    this.retouch();
    slides.run();

    lists.begin();
    this.folder(root, 0, 0, false);
    // The slots are still in nearly the table's own order here, which memory likes.
    survey.include(stage.slots, 0, stage.count);
    lists.end(false);

    const { extremes } = survey;
    if (extremes[4] < extremes[5]) lists.keySort.sort(stage.slots, stage.count, table.zIndex);
    if (extremes[2] < extremes[3]) lists.keySort.sort(stage.slots, stage.count, table.layer);
    this.loose.trim();
    this.shifted.trim();
    this.special.trim();
    survey.large.trim();
    lists.trim();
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

  private folder(node: Node, layer: number, zIndex: number, inTreeOrder: boolean): void {
    const { stage, context } = this;
    const { children, object } = node;
    if (object.isSortGroup || object.isSpriteBatch) {
      const values = (object as SortGroup)._values;
      layer = (values.sortLayer as number | undefined) ?? layer;
      zIndex += (values.zIndex as number | undefined) ?? 0;
    }
    if (node.batch?.inView) this.lists.addBatch(node.batch, layer, zIndex, inTreeOrder);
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
        if (!actor.simple && actor.settings.footprint && !context.view.perspective) this.lists.addWall(entry, actor);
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
    this.lists.begin();
    this.folder(node, layer, zIndex, order === 'tree');
    this.lists.end(order === 'tree');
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
    const { items, loose } = actor;
    if (items.length > 0) this.actorCount++;
    for (let i = 0; i < loose.length; i++) this.loose.push(loose[i]);
    if (actor.simple) for (let i = 0; i < items.length; i++) this.part(items[i] as Part);
    else {
      const { rootNode, settings } = actor;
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
    const { stage, lists } = this;
    lists.begin();
    for (let i = 0; i < guests.length; i++) {
      const from = stage.count;
      this.actor(guests[i], layer, zIndex);
      this.close(from, guests[i].node);
    }
    lists.end(guests.length === 1);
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
    if (native) this.survey.nativeFlags |= flags[slot];
  }

  /** Takes a part out of view, and gives it a depth, since the depth rules may never see it. */
  private rest(slot: number): void {
    const { view, table } = this.context;
    table.flags[slot] &= ~L.IN_VIEW;
    table.depth[slot] = table.place[slot * L.PLACE + L.FLOOR] + view.step;
    table.rank[slot] = 0;
  }
}
