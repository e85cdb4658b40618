import type { Object3D } from 'three';
import { grown, IntList, NONE } from '../data/growth.js';
import { report } from '../data/problems.js';
import { KeySort } from '../data/sorting.js';
import { Row } from '../list/DrawList.js';
import { Draw, type Sequence } from '../list/Sequence.js';
import { DrawQueue } from './DrawQueue.js';
import { InPerson } from './InPerson.js';
import { MeshDraws } from './MeshDraws.js';
import { OverrideMesh } from './OverrideMesh.js';
import { findOutsiders, raiseOverEarlier } from './outside.js';
import { BLEND, DEPTH, MASKED } from './passes.js';
import type { Shading } from './Run.js';
import { RunWriter } from './RunWriter.js';
import type { SpanDraws } from './spans.js';

/** The draw stage: turns a sequence into what the renderer lists. Opaque things come first, then the rest back to front. */
export class Drawing {
  readonly queue: DrawQueue;
  readonly writer: RunWriter;
  readonly meshes: MeshDraws;
  readonly inPerson: InPerson;
  /** It has looked at things outside the sorter, which may have moved by the next frame. */
  dependsOnOutside = false;
  private override: OverrideMesh | null = null;
  private spans: SpanDraws | null = null;
  /** The places by how they are drawn. */
  private readonly masked = new IntList();
  private readonly opaque = new IntList();
  private readonly inTurn = new IntList();
  /** By place: the depth that three.js is to sort it by, and the `renderOrder` of the Group that it is drawn in. */
  private keys = new Float64Array(0);
  private groups = new Float64Array(0);
  private readonly keySort = new KeySort();

  constructor(
    private readonly sequence: Sequence,
    private readonly sorter: Object3D,
    shading: Shading,
  ) {
    this.queue = new DrawQueue(sequence.view, sorter);
    this.writer = new RunWriter(sequence, shading, this.queue);
    this.meshes = new MeshDraws(sequence, shading, this.queue);
    this.inPerson = new InPerson(sequence);
  }

  /** Queues the whole sequence. Features may add to the queue until `finish`. */
  build(spans: SpanDraws | null, withLoose: boolean): void {
    const { sequence, queue, writer, meshes } = this;
    const { surface } = sequence.view;
    this.spans = spans;
    this.dependsOnOutside = false;
    queue.begin(sequence.count, (sequence.rowFlags & Row.GROUPED) !== 0);
    queue.key = sequence.top;
    queue.renderOrder = this.commonRenderOrder();
    writer.begin();
    meshes.begin();
    for (const object of withLoose ? sequence.list.loose : []) meshes.addLoose(object);
    if (surface.perObject) this.addInPerson();
    else if (surface.overridden) this.addOverridden();
    else {
      writer.peers.find();
      const isMixed = this.deal();
      this.addOpaqueMeshes();
      this.addMasked(isMixed);
      spans?.addMasked(writer, queue);
      this.addInTurn();
    }
  }

  finish(): void {
    const { sequence, writer } = this;
    const { view } = sequence;
    if ((view.tilted || sequence.selectable) && !view.surface.overridden && !view.surface.perObject) this.addDepth();
    writer.finish();
    this.meshes.finish();
    if (writer.tallestTable > view.surface.textureSize) report('too-many-sprites', this.sorter);
  }

  /** Readies what is queued for a render. */
  refresh(): void {
    this.writer.refresh();
    this.meshes.refresh();
  }

  dispose(): void {
    this.inPerson.restore();
    this.writer.dispose();
    this.meshes.dispose();
    this.override?.dispose();
  }

  /** A game that has put all its sprites above a ground by `renderOrder` keeps that. */
  private commonRenderOrder(): number {
    const { count, row, list } = this.sequence;
    let least = count > 0 ? Infinity : 0;
    for (let place = 0; place < count && least > 0; place++) least = Math.min(least, list.rows.renderOrder[row[place]]);
    return this.sorter.renderOrder || Math.max(least, 0);
  }

  /** Deals the places into `masked`, `opaque` and `inTurn`. The first two are front to back. Returns whether `masked` has several draws. */
  private deal(): boolean {
    const { sequence } = this;
    const { draw, flags, count, view, leader } = sequence;
    const hasDepth = view.surface.depthBits > 0 && !view.perspective;
    const { masked, opaque, inTurn } = this;
    masked.items = grown(masked.items, count);
    inTurn.items = grown(inTurn.items, count);
    let [maskedCount, turnCount] = [0, 0];
    let isMixed = false;
    opaque.length = 0;
    for (let place = count - 1; place >= 0; place--) {
      const own = draw[place];
      let takesTurn = own === Draw.BLENDED;
      if (own > Draw.BLENDED) {
        masked.items[maskedCount++] = place;
        isMixed ||= own !== draw[masked.items[0]];
      } else if (own === Draw.ALONE && flags[place] & Row.BATCH) takesTurn = !!this.spans?.needsTurn(place);
      else if (!takesTurn && own !== Draw.GHOST) {
        takesTurn = !hasDepth || (leader[place] !== NONE && (flags[place] & (Row.BLENDS | Row.DEPTHLESS)) !== 0);
        if (!takesTurn) opaque.push(place);
      }
      if (takesTurn) inTurn.items[turnCount++] = place;
    }
    masked.length = maskedCount;
    inTurn.length = turnCount;
    inTurn.items.subarray(0, turnCount).reverse();
    return isMixed;
  }

  /** Sealed models go first, from front to back, so that each seal keeps out all that is behind it. */
  private addOpaqueMeshes(): void {
    const { sequence, queue, meshes } = this;
    const { draw, leader, drawnAt, thickness, beneath } = sequence;
    const models = new Map<number, number[]>();
    for (let i = 0; i < this.opaque.length; i++) {
      const place = this.opaque.items[i];
      const first = leader[place];
      const isSealed = first !== NONE && draw[first] === Draw.SEALED;
      if (isSealed && (beneath[first] >= drawnAt[first] - thickness[first] || sequence.spans)) {
        models.set(first, [place, ...(models.get(first) ?? [])]);
        continue;
      }
      // In the order that three.js will sort them into, which it then does at no cost.
      queue.key = sequence.top - i * sequence.view.step;
      queue.group(this.groupAt(place));
      meshes.add(place, false);
    }
    queue.turn = -2 * models.size - 1;
    for (const [first, places] of [...models].sort(([a], [b]) => b - a)) {
      queue.group(this.groupAt(first));
      for (const place of places) meshes.add(place, false);
      queue.turn++;
      for (const place of places) meshes.addSeal(place);
      queue.turn++;
    }
    queue.turn = 0;
  }

  private addMasked(isMixed: boolean): void {
    const { sequence, queue, writer } = this;
    const { draw } = sequence;
    const { items, length } = this.masked;
    if (isMixed) this.keySort.sort(items, length, draw);
    queue.key = sequence.top;
    for (let from = 0, to = 0; from < length; from = to) {
      to = isMixed ? from + 1 : length;
      while (to < length && draw[items[to]] === draw[items[from]]) to++;
      queue.group(this.groupAt(items[from]));
      writer.use(MASKED);
      writer.add(items, from, to);
    }
    writer.close();
  }

  private addInTurn(): void {
    const { sequence, queue, writer } = this;
    const { items, length } = this.inTurn;
    const outside = this.sortAmongOutside();
    const isGrouped = sequence.rowFlags & Row.GROUPED;
    const hasOthers = outside.length > 0 || isGrouped || sequence.rowFlags & (Row.MESH | Row.BATCH);
    let passed = 0;
    let group = NaN;
    writer.use(BLEND);
    queue.group(0);
    for (let from = 0, to = 0; from < length; from = to) {
      const place = items[from];
      if (isGrouped && this.groups[place] !== group) {
        writer.close();
        group = this.groups[place];
        passed = 0;
        queue.group(group);
      }
      if (outside.length > 0) queue.key = this.keys[place];
      for (; outside[passed] < queue.key; passed++) writer.close();
      const flags = sequence.flags[place];
      to = from + 1;
      if (flags & Row.BATCH) this.spans?.addInTurn(writer, place);
      else if (flags & Row.MESH) {
        writer.close();
        this.meshes.add(place, true);
        const line = writer.peers.quads.get(place);
        if (line !== undefined) writer.add(Int32Array.of(line), 0, 1);
      } else {
        if (!hasOthers) to = length;
        for (; to < length && !(sequence.flags[items[to]] & (Row.MESH | Row.BATCH)); to++) {
          if (this.keys[items[to]] > outside[passed] || (isGrouped && this.groups[items[to]] !== group)) break;
        }
        writer.add(items, from, to);
      }
    }
    writer.close();
  }

  /**
   * Where depths or groups differ, something transparent outside the sorter may belong between two of our things. Then
   * this sorts `inTurn` by `groups` and `keys`, and returns the depths of such things. Else it sets the queue's key.
   */
  private sortAmongOutside(): number[] {
    const { sequence, queue } = this;
    const { view, level, x, y } = sequence;
    const { items, length } = this.inTurn;
    let outside: number[] = [];
    queue.key = Math.min(sequence.top, sequence.highestFloor + view.step / 4);
    if (length > 0 && sequence.uneven && !view.perspective) {
      this.keys = grown(this.keys, sequence.count);
      const outsiders = findOutsiders(this.sorter, view);
      const grounds = outsiders.filter(({ top }) => top < Infinity);
      let least = Infinity;
      let most = -Infinity;
      for (let i = 0; i < length; i++) {
        const place = items[i];
        const isStanding = view.tilted && sequence.flags[place] & Row.BATCH;
        this.keys[place] = isStanding
          ? sequence.z[place]
          : level[place] + view.slopeX * x[place] + view.slopeY * y[place];
        // What stands on a transparent ground comes after it, however far from its middle.
        for (const { depth, top } of grounds)
          if (top <= sequence.ground[place] + view.pixelSize)
            this.keys[place] = Math.max(this.keys[place], depth + view.step);
        least = Math.min(least, this.keys[place]);
        most = Math.max(most, this.keys[place]);
      }
      this.dependsOnOutside = true;
      outside = outsiders.map(({ depth }) => depth).filter((depth) => depth >= least && depth < most);
      queue.key = least;
    }
    if (outside.length > 0) {
      raiseOverEarlier(sequence, items, length, this.keys);
      this.keySort.sort(items, length, this.keys);
    }
    if (sequence.rowFlags & Row.GROUPED) {
      this.groups = grown(this.groups, sequence.count);
      const inherited = queue.inheritedOrder();
      for (let i = 0; i < length; i++) this.groups[items[i]] = this.groupAt(items[i]) || inherited;
      raiseOverEarlier(sequence, items, length, this.groups);
      this.keySort.sort(items, length, this.groups);
    }
    return outside;
  }

  /**
   * What is blended has written no depth. In a tilted view that is all flat things, and depth of field and water outside
   * the sorter need that of the hard-edged ones. An effect that selects by depth needs that of all.
   */
  private addDepth(): void {
    const { sequence, writer, masked } = this;
    const { draw, flags, level, selectable } = sequence;
    masked.length = 0;
    for (let place = 0; place < sequence.count; place++) {
      if (draw[place] !== Draw.BLENDED || flags[place] & Row.BATCH) continue;
      if (!(flags[place] & Row.MESH)) {
        if (selectable || flags[place] & (Row.HARD | Row.HARD_IF_MAGNIFIED)) masked.push(place);
      } else if (selectable && !(flags[place] & (Row.DEPTHLESS | Row.DEFORMS))) {
        this.meshes.addFlat(place, level[place], DEPTH, null);
      }
    }
    writer.use(DEPTH);
    writer.add(masked.items, 0, masked.length);
  }

  private addOverridden(): void {
    const { sequence } = this;
    const places: number[] = [];
    const sprites = sequence.spans?.expand(sequence.view) ?? [];
    for (let place = 0, next = 0; place < sequence.count; place++) {
      const flags = sequence.flags[place];
      if (sequence.draw[place] === Draw.GHOST) continue;
      if (flags & Row.MESH) this.meshes.add(place, false);
      else if (!(flags & Row.BATCH)) places.push(place);
      while (sequence.leader[sprites[next]] === place) places.push(sprites[next++]);
    }
    this.override ??= new OverrideMesh();
    this.override.fill(sequence, places);
    this.queue.addLoose(this.override);
  }

  private addInPerson(): void {
    const { sequence } = this;
    const { view, level, x, y, z, drawnAt, base } = sequence;
    for (let place = 0; place < sequence.count; place++) {
      if (sequence.draw[place] === Draw.GHOST || sequence.placeOf(sequence.row[place]) !== place) continue;
      const isMesh = sequence.flags[place] & Row.MESH;
      const lift = isMesh ? drawnAt[place] - base[place] : level[place] - view.levelAt(x[place], y[place], z[place]);
      this.spans?.readyPlainForm(place);
      this.queue.addLoose(this.inPerson.lend(place, view.perspective ? 0 : lift));
    }
  }

  private groupAt(place: number): number {
    return this.sequence.list.rows.groupOrder[this.sequence.row[place]];
  }
}
