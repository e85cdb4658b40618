import type { Object3D, Vector3 } from 'three';
import type { SpriteMesh } from '../objects/SpriteMesh.js';
import type { SpriteSort } from '../objects/SpriteSort.js';
import type { Context, Settings } from './Context.js';
import * as L from './layout.js';
import { joinModel } from './models.js';
import { CASTS_SHADOW, MOVED, type Node } from './Node.js';
import { Origin } from './Origin.js';
import { snap } from './order.js';
import { Part } from './Part.js';
import { Rules } from './Rules.js';
import { PLAIN, POSITION, READS_ALWAYS, READS_AT_ONCE, RECORD } from './Slides.js';
import { dotAt } from './View.js';

/** Something among an actor's parts that is not a drawable: a UsePoint, a nested actor, a group or a batch. */
export class Inner {
  ownDepth = 0.5;
  treeOrder = 0;
  groups: Node[] | null = null;
  /** A UsePoint's children. */
  readonly overlay: Item[] = [];
  guests: Actor[] | null = null;

  constructor(readonly node: Node) {}
}

export type Item = Part | Inner;

const renderOrderOf = (item: Item): number =>
  item instanceof Part ? item.node.userOrder : item.node.object.renderOrder;

const compareItems = (a: Item, b: Item): number =>
  renderOrderOf(a) - renderOrderOf(b) || snap(a.ownDepth - b.ownDepth) || a.treeOrder - b.treeOrder;

/** Something that sorts as one, with the parts that stay together. `classify` fills it in. */
export class Actor {
  /** Something of it has changed since its last update. */
  dirty = true;
  /** Must be updated in full in every sort. */
  restless = false;
  /** Is nothing but parts, and uses no option that the collector has to look at. */
  simple = true;
  epoch = 0;
  /** The sort value, and the key that it sorts by. While it is held, call `catchUp()` first. */
  value = 0.5;
  key = NaN;
  /** The layer and z that it inherited, and its own after that. */
  outerLayer = 0;
  outerZ = 0;
  layer = 0;
  zIndex = 0;
  /** What it takes its place by, when it is a guest. */
  host: Actor | null = null;
  /** Its parts, with those of overlays, in tree order. */
  parts: Part[] = [];
  /** What it draws, back to front. */
  items: Item[] = [];
  settings: Settings;
  rules: Rules;
  readonly origin = new Origin();
  sort: SpriteSort | null = null;
  /** In 'render-order' mode. */
  translucent = false;
  /** It has `Inner` items; and among them or around its parts, some that do not report to it. */
  hasInner = false;
  hasNested = false;
  /** Drawables and lights that it leaves where they are. */
  loose: Node[] = [];
  rootNode: Node | null = null;
  originNode: Node | null = null;
  targetNode: Node | null = null;
  /** The actor that it is a part of. */
  outer: Actor | null = null;
  /** Guests that name the actor itself; those of a UsePoint are kept there. */
  guests: Actor[] | null = null;
  /** An actor that is removed and added back between two sorts looks as if it had never left. */
  onAdded: (() => void) | null = null;
  /** The depth of the plane that its flat parts start from, and how far its first part lies in front of that. */
  private plane = 0.5;
  private flattened = 0.5;

  constructor(
    readonly node: Node,
    private readonly context: Context,
  ) {
    this.settings = context.defaults;
    this.rules = context.rules;
  }

  /** The outermost actor of the unit that it is drawn in. */
  get unit(): Actor {
    return (this.host ?? this.outer)?.unit ?? this;
  }

  get isHeld(): boolean {
    return this.context.poses.held[this.node.slot] >= 0;
  }

  /** Works out its sort key, brings its parts' rows up to date, and puts its items in order. */
  update(outerLayer: number, outerZ: number): void {
    this.invalidate();
    const { settings } = this;
    this.outerLayer = outerLayer;
    this.outerZ = outerZ;
    const { object } = this.node;
    const own = object.isSpriteMesh ? (object as SpriteMesh)._values : null;
    this.layer = own?.sortLayer ?? settings.sortLayer ?? outerLayer;
    this.zIndex = outerZ + settings.zIndex + (own?.zIndex ?? 0);
    this.updateKey();
    this.updateParts();
    if (!(this.dirty || this.restless || this.outer) && this.parts.length > 0) this.hold();
  }

  /** Something of it has changed, other than its position. */
  invalidate(): void {
    const { node } = this;
    const { poses } = this.context;
    this.dirty = poses.stirred = true;
    if (!this.isHeld) return;
    this.catchUp();
    node.mirror.carry(node);
    for (let i = 0; i < this.parts.length; i++) this.parts[i].node.pending |= MOVED;
    poses.held[node.slot] = -1;
    poses.motion[node.slot] = 0;
  }

  /** Brings its origin and sort value up to where it has slid. */
  catchUp(): this {
    const { node, origin } = this;
    const { held, motion } = this.context.poses;
    if (!(motion[node.slot] & READS_AT_ONCE)) return this;
    const { records } = this.context.slides;
    const at = held[node.slot] * RECORD + POSITION;
    origin.x = records[at] + origin.dx;
    origin.y = records[at + 1] + origin.dy;
    origin.z = records[at + 2] + origin.dz;
    this.applyOrigin();
    return this;
  }

  private hold(): void {
    const { node, origin, parts, settings, context } = this;
    if (this.rules !== context.rules || settings.footprint || context.view.perspective) return;
    let plain = this.simple && this.host === null && this.guests === null;
    for (let i = 0; i < parts.length; i++) plain &&= !(parts[i].native || parts[i].node.traits & CASTS_SHADOW);
    for (let i = 0; i < this.loose.length; i++) plain &&= !this.loose[i].shown;
    const { world } = node.mirror;
    origin.dx = origin.x - world[node.slot * 16 + 12];
    origin.dy = origin.y - world[node.slot * 16 + 13];
    origin.dz = origin.z - world[node.slot * 16 + 14];
    const { updateMode } = settings;
    const isPrompt = updateMode === 'when-moved' && !settings.movementThreshold && !settings.whenMovedTickInterval;
    const reads = updateMode === 'every-frame' ? READS_ALWAYS | READS_AT_ONCE : isPrompt ? READS_AT_ONCE : 0;
    context.slides.hold(this, reads | (plain ? PLAIN : 0));
  }

  private updateKey(): void {
    const { context, settings, origin, sort } = this;
    // An offset that was only looked at gives way to the sorter's default, until it is changed in place.
    const offset = sort?._exposed && (sort._values.sortOffset as Vector3 | undefined);
    if (offset && offset !== settings.sortOffset && offset.lengthSq() !== 0)
      this.settings = { ...settings, sortOffset: offset };
    const { sortAxis, cameraDepthAxis, depthScale, invertSort } = settings;
    if (sortAxis || cameraDepthAxis || depthScale !== null || invertSort !== null) {
      if (this.rules === context.rules) this.rules = new Rules();
      this.rules.resolve(context.view, settings, context.options, context.rules);
      if (this.rules.problem && this.rules.problem !== context.rules.problem)
        context.complain(this.rules.problem, this.node);
    } else this.rules = context.rules;
    if (context.frozen && !origin.due) return;
    origin.update(this, context, this.epoch !== context.epoch);
    this.applyOrigin();
  }

  private updateParts(): void {
    const { context, node, parts } = this;
    const { view, table } = context;
    const { flags } = table;
    const everything = this.epoch !== context.epoch;
    this.epoch = context.epoch;
    // Frozen, it has not read its origin, and must still do so once it thaws.
    this.dirty = context.frozen;

    // Nothing tells it when an origin outside it moves.
    const hasOuterOrigin = this.originNode !== null && this.originNode.owner !== this;
    let restless = this.hasNested || this.origin.waiting || hasOuterOrigin || !!this.sort?._exposed;
    let lowest = Infinity;
    let hasModel = false;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      part.update(everything);
      part.leader = null;
      restless ||= part.restless;
      if (!part.drawn) continue;
      if (flags[part.slot] & L.THICK) hasModel = true;
      else if (part.ownDepth < lowest) lowest = part.ownDepth;
    }
    this.restless = restless;

    // The ground is the plane through the outermost actor.
    let standing: Actor = this;
    while (standing.outer) standing = standing.outer;
    const { world } = node.mirror;
    const from = standing.node.slot * 16 + 12;
    const actorDepth = dotAt(view.back, world, from);
    const ground = view.tilted
      ? actorDepth - view.groundX * dotAt(view.right, world, from) - view.groundY * dotAt(view.up, world, from)
      : actorDepth;
    this.plane = lowest < Infinity ? Math.max(actorDepth, lowest) : actorDepth;
    const shift = this.rules.numeric ? this.value * this.rules.shift - view.step : 0;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      if (part.drawn) this.settle(part, ground, shift);
    }
    if (parts.length > 1 || this.hasInner) this.orderItems(this.items);
    if (hasModel && parts.length > 1) joinModel(this.items, table);
    const first = this.firstDrawn();
    const isFlat = first && !first.leader && !(flags[first.slot] & (L.SLOPED | L.THICK));
    this.flattened = isFlat ? table.place[first.slot * L.PLACE + L.Z] - this.plane : 0;
  }

  /** Whether a part is of the actor's own figure: not an overlay, and not on another layer. */
  isBody(part: Part): boolean {
    return !part.overlays && this.layerOf(part) === this.layer;
  }

  private layerOf({ mesh, groups }: Part): number {
    return mesh?._values.sortLayer ?? layerWithin(groups, this.layer);
  }

  /** The offset of its visual root, which follows the first part, in lengths of the depth axis. */
  depthOffset(): number {
    const first = this.firstDrawn();
    return first && this.settings.enabled ? (first.lift() + this.flattened) / this.rules.along : 0;
  }

  /** Adds the offset of one of its nodes to that node's world matrix. */
  addOffset(node: Node, elements: number[]): void {
    const { depthAxis, along } = this.rules;
    const offset = node.part ? node.part.lift() / along : node === this.rootNode ? this.depthOffset() : 0;
    elements[12] += depthAxis.x * offset;
    elements[13] += depthAxis.y * offset;
    elements[14] += depthAxis.z * offset;
  }

  forgetOrigin(): void {
    this.invalidate();
    this.origin.due = true;
  }

  forgetBounds(): void {
    this.origin.ownBounds = null;
    if (this.sort) this.sort._bounds = null;
    this.forgetOrigin();
  }

  readOriginNow(): void {
    this.invalidate();
    this.origin.readNow(this, this.context);
    this.applyOrigin();
  }

  /** The object in use for one of the references that a SpriteSort finds by itself. */
  found(name: string): Object3D | undefined {
    const measured = this.parts.find((part) => part.node.shown && this.isBody(part)) ?? this.parts[0];
    const target = this.targetNode ?? measured?.node;
    return { visualRoot: this.rootNode, sortOrigin: this.originNode, targetPrimitive: target }[name]?.object;
  }

  release(): void {
    this.invalidate();
    this.context.guests.delete(this);
    if (this.onAdded) this.node.object.removeEventListener('added', this.onAdded);
    this.node.actor = null;
  }

  private firstDrawn(): Part | null {
    const { items } = this;
    for (let i = 0; i < items.length; i++) if ((items[i] as Part).drawn) return items[i] as Part;
    return null;
  }

  private applyOrigin(): void {
    const value = this.origin.along(this.rules.sortAxis, this, this.context);
    if (value - value !== 0) this.context.complain('non-finite', this.node);
    // Adding 0 turns -0 into 0.
    this.value = value - value === 0 ? value + 0 : 0;
    this.key = snap(this.value * this.rules.keyScale);
  }

  /** Gives a part its floor, its layer and its z. */
  private settle(part: Part, ground: number, shift: number): void {
    const { view, table } = this.context;
    const { place } = table;
    const { slot, mesh } = part;
    const at = slot * L.PLACE;
    const flags = table.flags[slot];
    const clear = ground + view.groundX * place[at + L.X] + view.groundY * place[at + L.Y] + place[at + L.SINK];
    // A model stays where the game put it, a sloping quad too unless it is in the ground, and a flat one loses its depth.
    const floor = flags & L.THICK ? place[at + L.Z] : Math.max(clear, flags & L.SLOPED ? place[at + L.Z] : this.plane);
    place[at + L.FLOOR] = floor + shift;
    const sum = clear + place[at + L.Z] + place[at + L.RIGHT] + place[at + L.TOP];
    if (sum - sum !== 0) {
      this.context.complain('non-finite', this.node);
      part.drawn = false;
      part.node.restyle();
    }
    table.layer[slot] = this.layerOf(part);
    const ownZ = part.node === this.node ? 0 : (mesh?._values.zIndex ?? 0);
    table.zIndex[slot] = zIndexWithin(part.groups, this.zIndex) + ownZ;
  }

  private orderItems(items: Item[]): void {
    let sorted = true;
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      if (item instanceof Inner) {
        item.ownDepth = dotAt(this.context.view.back, this.node.mirror.world, item.node.slot * 16 + 12);
        this.orderItems(item.overlay);
      }
      if (sorted && i > 0) sorted = compareItems(items[i - 1], item) < 0;
    }
    if (!sorted) items.sort(compareItems);
  }
}

interface Banded {
  sortLayer: number | null;
  zIndex: number;
}

/** The layer below some merged groups and SpriteMeshes. */
export function layerWithin(groups: Node[] | null, layer: number): number {
  if (groups) for (const group of groups) layer = (group.object as unknown as Banded).sortLayer ?? layer;
  return layer;
}

export function zIndexWithin(groups: Node[] | null, zIndex: number): number {
  if (groups) for (const group of groups) zIndex += (group.object as unknown as Banded).zIndex;
  return zIndex;
}
