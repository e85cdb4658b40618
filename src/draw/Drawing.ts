import type { Camera, Mesh, Object3D } from 'three';
import { grown } from '../data/growth.js';
import { Sprite } from '../data/Sprite.js';
import { rootOf } from '../objects/family.js';
import { BatchGroup } from '../sort/BatchGroup.js';
import * as L from '../sort/layout.js';
import { CASTS_SHADOW } from '../sort/Node.js';
import type { Part } from '../sort/Part.js';
import type { Sorting } from '../sort/Sorting.js';
import { dotAt } from '../sort/View.js';
import { BatchDraws } from './BatchDraws.js';
import { DrawQueue, isTransparent } from './DrawQueue.js';
import { OverrideMesh } from './OverrideMesh.js';
import { BLEND, MASKED, RESET } from './passes.js';
import type { Shading } from './Run.js';
import { RunWriter } from './RunWriter.js';
import { StandIns } from './StandIns.js';
import { guardShadow } from './shadows.js';
import { Silhouettes } from './silhouettes.js';

const solid = new Sprite();
const VIEW_AXES = new Float64Array([1, 0, 0, 0, 1, 0]);

/** Turns a sort into draws: masked sprites first, in any order, then all that is transparent, back to front. */
export class Drawing {
  readonly queue: DrawQueue;
  readonly writer: RunWriter;
  private readonly batches: BatchDraws;
  private readonly standIns: StandIns;
  private readonly silhouettes: Silhouettes;
  private override: OverrideMesh | null = null;
  /** The sequence, split in two. */
  private masked = new Int32Array(0);
  private rest = new Int32Array(0);
  private restCount = 0;
  /** For each masked draw, where its slots end in `masked`. */
  private ends = new Int32Array(8);
  /** The depths of transparent things outside the sorter, in rising order. */
  private outside = new Float64Array(8);
  private outsideCount = 0;

  constructor(
    private readonly sorting: Sorting,
    shading: Shading,
  ) {
    this.queue = new DrawQueue(sorting.context.view);
    this.writer = new RunWriter(sorting, shading, this.queue);
    this.batches = new BatchDraws(sorting, this.writer);
    this.standIns = new StandIns(sorting.context, shading);
    this.silhouettes = new Silhouettes(sorting, this.queue, this.writer, this.standIns);
  }

  /** Fills the queue, which disguises some of the user's objects until its `restore()`. */
  build(camera: Camera, hasDepth: boolean): void {
    const { sorting, queue, writer, batches } = this;
    const { context, collector } = sorting;
    queue.begin(sorting.count);
    queue.key = sorting.top;
    queue.renderOrder = this.commonRenderOrder();
    writer.begin(camera);
    batches.plain = context.overridden ? [] : null;
    batches.begin();
    const loose = collector.loose.items;
    const shifted = collector.shifted.items;
    for (let i = 0; i < loose.length; i++) if (loose[i].shown) queue.addLoose(loose[i].object);
    for (let i = 0; i < shifted.length; i++) {
      const { part, traits } = shifted[i];
      if (part && traits & CASTS_SHADOW && !part.unguard) guardShadow(part);
    }

    this.addMasked();
    batches.addMasked();
    this.addRest();
    if (batches.plain) {
      this.override ??= new OverrideMesh(writer.frame);
      this.override.fill(context, batches.plain);
      queue.addLoose(this.override);
    } else if (hasDepth && !context.view.perspective) this.silhouettes.draw();
    writer.finish();
    queue.finish();
    this.standIns.finish();
  }

  dispose(): void {
    this.writer.dispose();
    this.standIns.finish();
    this.override?.dispose();
  }

  /** A game that has put all its sprites above a ground by `renderOrder` keeps that. */
  private commonRenderOrder(): number {
    const { sequence, count, context, mirror } = this.sorting;
    let least = Infinity;
    for (let i = 0; i < count && least > 0; i++) {
      const owner = context.table.owners[sequence[i]];
      const order =
        owner instanceof BatchGroup ? owner.batches.items[0].object.renderOrder : (owner as Part).node.userOrder;
      least = Math.min(least, order);
    }
    return mirror.root.object.renderOrder || (least > 0 && count > 0 ? least : 0);
  }

  /** Deals the sequence into `masked` and `rest`, and draws the first. */
  private addMasked(): void {
    const { sorting, writer } = this;
    const { sequence, count, context } = sorting;
    const { draw, owners } = context.table;
    const inOrder = sorting.painted || context.overridden;
    this.masked = grown(this.masked, count);
    this.rest = grown(this.rest, count);
    this.ends = grown(this.ends, context.pictures.pageCount * 4 + 2).fill(0);
    const { masked, rest, ends } = this;
    let restCount = 0;
    for (let i = 0; i < count; i++) {
      const slot = sequence[i];
      const key = draw[slot];
      if (key > L.BLENDED && !inOrder) ends[key + 1]++;
      else if (key !== L.MASKED_ROWS || inOrder) rest[restCount++] = slot;
      else {
        const group = owners[slot] as BatchGroup;
        this.batches.writeDepths(slot, group);
        if (group.direct) rest[restCount++] = slot;
      }
    }
    this.restCount = restCount;
    if (inOrder || restCount === count) return;

    for (let key = 1; key < ends.length; key++) ends[key] += ends[key - 1];
    for (let i = count - 1; i >= 0; i--)
      if (draw[sequence[i]] > L.BLENDED) masked[ends[draw[sequence[i]]]++] = sequence[i];
    writer.pass = MASKED;
    for (let key = 1; key < ends.length - 1; key++) {
      writer.addSlots(masked, ends[key - 1], ends[key]);
      writer.close();
    }
  }

  private addRest(): void {
    const { sorting, writer, queue, rest, restCount } = this;
    const { table, view } = sorting.context;
    const { plain } = this.batches;
    // Where depths differ, something transparent outside the sorter may belong between two sprites.
    const spreads = sorting.uneven && !sorting.painted && restCount > 0;
    this.outsideCount = 0;
    // three.js sorts the user's meshes by depth too, and is far quicker on a list that is in order.
    if (spreads || (sorting.packed && sorting.collector.survey.nativeFlags !== 0))
      sorting.collector.lists.keySort.sort(rest, restCount, table.paintKey);
    if (spreads) this.findOutside(rootOf(sorting.mirror.root.object));
    writer.pass = BLEND;
    let outside = 0;
    for (let i = 0; i < restCount; ) {
      const slot = rest[i++];
      queue.key =
        spreads || sorting.painted
          ? table.paintKey[slot]
          : Math.min(sorting.top, sorting.collector.survey.extremes[1] + view.step / 4);
      for (; outside < this.outsideCount && this.outside[outside] < queue.key; outside++) writer.close();
      const owner = table.owners[slot];
      if (table.flags[slot] & L.GHOST) continue;
      if (owner instanceof BatchGroup) this.batches.addBlended(slot, owner);
      else if (table.draw[slot] === L.NATIVE) this.addNative(owner as Part, slot);
      else if (plain) plain.push(slot);
      else {
        const from = i - 1;
        if (outside === this.outsideCount)
          while (i < restCount && table.draw[rest[i]] >= 0 && !(table.flags[rest[i]] & L.SPAN)) i++;
        writer.addSlots(rest, from, i);
      }
    }
    writer.close();
  }

  private addNative(owner: Part, slot: number): void {
    const { painted, context } = this.sorting;
    const { table, view } = context;
    const resets = painted && !context.overridden && !view.perspective;
    if (resets && table.flags[slot] & L.THICK && table.depth[slot] < table.paintKey[slot])
      this.resetDepth(slot, table.depth[slot]);
    if (!owner.leader)
      this.addMesh(slot === owner.slot ? (owner.node.object as Mesh) : this.standIns.slice(owner, slot));
    else for (const { node } of owner.piece()) if (node.shown) this.addMesh(node.object as Mesh);
    // What follows starts from this one's level again, so the depth that it wrote must go.
    if (resets && (table.flags[slot] & (L.THICK | L.SLOPED) || view.tilted))
      this.resetDepth(slot, table.paintKey[slot]);
  }

  /** Pushes the depth buffer back to just behind `depth`, over a slot's rectangle. */
  private resetDepth(slot: number, depth: number): void {
    const { queue, writer } = this;
    const { table, view } = this.sorting.context;
    writer.close();
    const reset = table.borrow(null);
    const at = slot * L.PLACE;
    solid.setFrame(null, null);
    solid.anchorX = solid.anchorY = solid.uy = solid.vx = solid.cutoff = 0;
    solid.ux = table.place[at + L.RIGHT] - table.place[at + L.LEFT];
    solid.vy = table.place[at + L.TOP] - table.place[at + L.BOTTOM];
    table.setSprite(reset, solid, VIEW_AXES);
    table.place[reset * L.PLACE + L.X] = table.place[at + L.X] + table.place[at + L.LEFT];
    table.place[reset * L.PLACE + L.Y] = table.place[at + L.Y] + table.place[at + L.BOTTOM];
    table.depth[reset] = depth - view.step / 2;
    queue.key = table.paintKey[slot];
    writer.pass = RESET;
    writer.addSlot(reset);
    writer.close();
    writer.pass = BLEND;
  }

  private addMesh(mesh: Mesh): void {
    const { painted } = this.sorting;
    const inOrder = painted || isTransparent(mesh);
    if (inOrder) this.writer.close();
    if (painted) this.queue.listAsTransparent(mesh);
    this.queue.addSorted(mesh, inOrder);
  }

  private findOutside(object: Object3D): void {
    const { mirror, context } = this.sorting;
    if (!object.visible || object === mirror.root.object) return;
    if ((object as Mesh).material && isTransparent(object as Mesh)) {
      const depth = dotAt(context.view.back, object.matrixWorld.elements, 12);
      this.outside = grown(this.outside, this.outsideCount + 1);
      this.outside[this.outsideCount++] = depth;
    }
    for (let i = 0; i < object.children.length; i++) this.findOutside(object.children[i]);
    if (!object.parent && this.outsideCount > 1) this.outside.subarray(0, this.outsideCount).sort();
  }
}
