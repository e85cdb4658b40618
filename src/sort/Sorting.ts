import type { Camera, LOD, Object3D, Vector3 } from 'three';
import { checkGround, checkRange } from '../debug/sceneChecks.js';
import { ACTOR_OPTIONS } from '../objects/actorOptions.js';
import { Collector, RANK_LIMIT } from './Collector.js';
import { Context, type Settings } from './Context.js';
import { Classifier } from './classify.js';
import { DepthRules } from './depth.js';
import { Hosts } from './hosts.js';
import * as L from './layout.js';
import { Mirror } from './Mirror.js';
import { Part } from './Part.js';
import { PartTable } from './PartTable.js';
import type { RuleOptions } from './Rules.js';
import { Slides } from './Slides.js';
import type { Surface } from './View.js';

/** The counts of the last sort. */
export interface SortStats {
  actors: number;
  parts: number;
  partsInView: number;
  batchSprites: number;
  originReads: number;
  /** Instanced draws in the last render. The user's own meshes are not counted. */
  drawCalls: number;
  /** Batch sprites whose sort values are closer than this may count as level. 0 with no batch in view. */
  rowSize: number;
  /** `depthUsed`, in steps of the depth buffer. */
  steps: number;
  /** World units: the largest offset from a part's own plane, and what is left before the near plane or `maxDepth`. */
  depthUsed: number;
  depthLeft: number;
}

export interface SorterValues extends RuleOptions {
  maxDepth?: number;
}

const BUILT_IN = Object.fromEntries(Object.entries(ACTOR_OPTIONS).map(([name, type]) => [name, type.initial]));
const NO_OVERRIDES = {};
const now = new Float64Array(10);

/** One sorter's way from the scene tree to a depth for everything: mirror, classify, collect, order, depth. */
export class Sorting {
  readonly context: Context;
  readonly mirror: Mirror;
  collector: Collector;
  /** Depth does not place things this time; they are all drawn back to front. */
  painted = false;
  /** The floors differ, or some things are not flat. */
  uneven = false;
  /** Things were lifted only over what they overlap, so depth does not rise along the sequence. */
  packed = false;
  /** The depth just in front of everything. */
  top = 0.5;
  private rules: DepthRules;
  private readonly classifier: Classifier;
  /** What the last sort depended on besides the scene, and how many slots it borrowed. */
  private readonly conditions = new Float64Array(10);
  private borrowed = 0;
  private readonly hosts = new Hosts();
  private reclassify = true;
  /** The vectors among the defaults, each with its value in the last sort. They can change in place without a word. */
  private defaultVectors: Vector3[][] = [];

  constructor(
    private readonly sorter: Object3D,
    private readonly values: SorterValues,
    private readonly stats: SortStats,
  ) {
    this.mirror = new Mirror(sorter);
    this.context = new Context(this.mirror);
    this.context.options = values;
    this.collector = new Collector(this.context);
    this.rules = new DepthRules(this.context.table, this.context.view);
    this.classifier = new Classifier(this.context);
  }

  /** What is in view, back to front. Only the first `count` slots count. */
  get sequence(): Int32Array {
    return this.collector.stage.slots;
  }

  get count(): number {
    return this.collector.stage.count;
  }

  setDefaults(defaults: object): void {
    this.context.defaults = { ...BUILT_IN, ...defaults } as unknown as Settings;
    const vectors: Vector3[] = Object.values(defaults).filter((value) => value?.isVector3);
    this.defaultVectors = vectors.map((vector) => [vector, vector.clone()]);
    this.reclassify = true;
  }

  /** The mirror must be up to date. */
  sort(camera: Camera, surface: Surface, frozen: boolean, overridden: boolean): void {
    const { context, mirror, sorter } = this;
    const { view, rules } = context;
    if (mirror.lods.size > 0) this.updateLods(camera);
    mirror.unshift();
    context.frozen = frozen;
    context.time = NaN;
    context.originReads = 0;

    let changed = view.update(camera, surface);
    if (rules.resolve(view, this.values, NO_OVERRIDES)) changed = true;
    if (context.pictures.refresh()) changed = true;
    if (this.haveDefaultsMoved() || changed || overridden !== context.overridden) context.epoch++;
    context.overridden = overridden;
    if (rules.problem) context.complain(rules.problem, sorter);
    if (view.perspective) context.complain('perspective-camera', camera);

    // Validation hears of every problem again.
    const reshaped = mirror.root.reshaped || this.reclassify || context.problems !== null;
    let isCurrent = this.hasSameConditions(surface) && !reshaped && !mirror.stirred;
    for (let i = 0; i < context.batches.length; i++) isCurrent &&= context.batches[i].isCurrent();
    context.table.returnBorrowed(isCurrent ? this.borrowed : 0);
    if (!isCurrent) this.order(surface, reshaped);
    this.applyOffsets();
    this.writeStats();
  }

  /** Puts every visual and `renderOrder` back, and lets go of the scene. */
  dispose(): void {
    this.mirror.dispose();
    this.context.table.shapes.dispose();
  }

  private haveDefaultsMoved(): boolean {
    let moved = this.context.defaults.footprint !== null;
    for (let i = 0; i < this.defaultVectors.length; i++) {
      const pair = this.defaultVectors[i];
      moved ||= !pair[0].equals(pair[1]);
      pair[1].copy(pair[0]);
    }
    return moved;
  }

  private hasSameConditions({ depthBits }: Surface): boolean {
    const { view, epoch, frozen } = this.context;
    const { conditions } = this;
    now[0] = view.left;
    now[1] = view.rightEdge;
    now[2] = view.bottom;
    now[3] = view.top;
    now[4] = view.near;
    now[5] = view.far;
    now[6] = view.pixelWidth;
    now[7] = this.values.maxDepth ?? Infinity;
    now[8] = epoch;
    now[9] = frozen ? -1 - depthBits : depthBits;
    let same = true;
    for (let i = 0; i < now.length; i++) {
      same &&= conditions[i] === now[i];
      conditions[i] = now[i];
    }
    return same;
  }

  private order(surface: Surface, reshaped: boolean): void {
    const { context, mirror } = this;
    if (reshaped) {
      this.classifier.run(mirror.root, this.reclassify || !!context.problems);
      this.hosts.link(context);
      this.reclassify = false;
      this.shrink();
    }
    const { collector } = this;
    // Whatever needs another look in the next sort sets this again.
    mirror.stirred = false;
    collector.run(mirror.root, this.values.maxDepth ?? Infinity);
    if (collector.translucentCount > 0) this.giveRenderOrders();
    this.giveDepths(surface);
    const { sequence, count } = this;
    const { rank } = context.table;
    for (let i = 0; i < count; i++) rank[sequence[i]] = i;
    if (collector.keepsAll) this.dropOutOfView();
    checkGround(context, collector);
    this.borrowed = context.table.borrowedCount;
  }

  /** The renderer never meets the LODs below a sorter. */
  private updateLods(camera: Camera): void {
    let switched = false;
    for (const lod of this.mirror.lods as Set<LOD>) {
      const level = lod.getCurrentLevel();
      const shown = lod.levels[1]?.object.visible;
      if (lod.autoUpdate) lod.update(camera);
      switched ||= level !== lod.getCurrentLevel() || shown !== lod.levels[1]?.object.visible;
    }
    if (switched) this.mirror.update();
  }

  /** Gives back the memory of a crowd that has gone. */
  private shrink(): void {
    const { context } = this;
    const old = context.table;
    if (old.slots.end <= 2 * RANK_LIMIT || old.slots.used * 4 >= old.slots.end || old.mostBorrowed * 4 >= old.slots.end)
      return;
    old.shapes.dispose();
    for (const owner of old.owners) if (owner instanceof Part) owner.actor.invalidate();
    context.slides = new Slides(context);
    context.table = new PartTable(context.view);
    for (const owner of old.owners) if (owner instanceof Part) owner.slot = context.table.take(owner);
    this.collector = new Collector(context);
    this.rules = new DepthRules(context.table, context.view);
    context.epoch++;
  }

  private giveRenderOrders(): void {
    const { sequence, count } = this;
    const { owners } = this.context.table;
    for (let i = 0; i < count; i++) {
      const owner = owners[sequence[i]];
      if (owner instanceof Part && owner.ranked) owner.node.setRenderOrder(i + 1);
    }
  }

  /** Takes the cheapest rule that gives the exact order within the depth that there is. */
  private giveDepths(surface: Surface): void {
    const { context, collector, rules, sequence } = this;
    const { view } = context;
    const { extremes, flags, nativeFlags } = collector.survey;
    if (surface.roundsMeshes && nativeFlags !== 0 && view.coarsen()) this.mirror.stirred = true;
    const { step } = view;
    const maxDepth = this.values.maxDepth ?? Infinity;
    const { numeric } = context.rules;
    const clamps = !numeric && !view.perspective;
    rules.lowest = clamps ? view.far : -Infinity;
    rules.highest = clamps ? view.near : Infinity;
    rules.shares = !numeric || this.count > RANK_LIMIT;
    if (!view.perspective) checkRange(context, collector);
    this.uneven = extremes[1] - extremes[0] > step / 2 || (flags & (L.SLOPED | L.THICK)) !== 0 || view.tilted;
    const isTranslucent = collector.translucentCount === collector.actorCount && !(flags & L.SPAN) && !this.uneven;
    this.painted = isTranslucent || view.perspective || surface.depthBits === 0 || (nativeFlags & L.DEPTHLESS) !== 0;
    context.tieStep = 0;

    let done = false;
    // The user's lit materials see the offset, so for them it is worth the time to keep it small.
    if (!this.painted && !this.uneven && !(nativeFlags & L.LIT)) {
      const shares = this.count > RANK_LIMIT || (flags & L.SPAN) !== 0;
      rules.floor = Math.max(rules.lowest, extremes[1]);
      rules.chain(sequence, this.count, shares);
      const rowSteps = flags & L.SPAN ? Infinity : 0;
      done = this.fits(maxDepth) && rules.used <= (RANK_LIMIT + 1 + rowSteps) * step;
      if (done && shares && !numeric) context.tieStep = step / 4 / this.count;
    }
    this.packed = !done && !this.painted;
    if (this.packed) {
      this.dropOutOfView();
      // Actors close to the near plane give way, but never so far that those on the lowest floor sink into it.
      const lowestCeiling = extremes[0] < view.near ? extremes[0] : view.far;
      for (let tries = 1; tries < 9 && !done && rules.highest >= lowestCeiling; tries *= 2) {
        rules.pack(sequence, this.count, this.uneven);
        // A formula that itself passes the near plane is the user's to mend.
        done = numeric ? rules.top <= view.near || extremes[1] > view.near : this.fits(maxDepth);
        if (numeric || rules.used > maxDepth || flags & L.THICK) break;
        rules.highest = Math.min(rules.highest, extremes[1]) - tries * (rules.top - view.near) - step;
      }
      // Models that overlap take turns at one depth, which costs a small scene nothing worth a warning.
      const isCheap = flags & L.THICK && !(flags & L.SPAN) && this.count <= RANK_LIMIT && maxDepth === Infinity;
      if (!done && !isCheap) context.complain('depth-exhausted', this.sorter);
      if (done && !numeric) context.tieStep = step / 4 / this.count;
      this.packed = done;
      this.painted = !done;
    }
    if (this.painted) {
      rules.highest = view.perspective || (numeric && extremes[1] > view.near) ? Infinity : view.near - step;
      const staysPut = isTranslucent || view.perspective;
      rules.level(sequence, this.count, staysPut ? 0 : Math.max(0, Math.min(step, maxDepth - step)));
      // Perspective turns any move into a change of size.
      const { depth, place } = context.table;
      for (let i = 0; view.perspective && i < this.count; i++) depth[sequence[i]] = place[sequence[i] * L.PLACE + L.Z];
    }
    this.top = this.count > 0 ? rules.top : view.near;
    if (this.count === 0) rules.used = context.tieStep = 0;
  }

  private fits(maxDepth: number): boolean {
    return this.rules.top <= this.context.view.near && this.rules.used <= maxDepth;
  }

  private dropOutOfView(): void {
    const { stage } = this.collector;
    const { flags } = this.context.table;
    let kept = 0;
    for (let i = 0; i < stage.count; i++) if (flags[stage.slots[i]] & L.IN_VIEW) stage.slots[kept++] = stage.slots[i];
    stage.count = kept;
  }

  private applyOffsets(): void {
    const { mirror, collector } = this;
    mirror.sorted = true;
    mirror.stamp++;
    const nodes = collector.shifted.items;
    for (let i = 0; i < nodes.length; i++) mirror.shifts.add(nodes[i]);
    mirror.shifts.trim();
  }

  private writeStats(): void {
    const { stats, collector, context, rules } = this;
    const { view, batches } = context;
    stats.actors = collector.actorCount;
    stats.parts = context.table.slots.used - context.table.borrowedCount;
    stats.partsInView = collector.partsInView;
    stats.batchSprites = 0;
    for (let i = 0; i < batches.length; i++) stats.batchSprites += batches[i].store.ids.used;
    stats.originReads = context.originReads;
    stats.rowSize = collector.lists.groupCount > 0 ? collector.lists.rows.size : 0;
    stats.steps = Math.round(rules.used / view.step);
    stats.depthUsed = rules.used;
    stats.depthLeft = Math.max(0, Math.min(view.near - this.top, (this.values.maxDepth ?? Infinity) - rules.used));
  }
}
