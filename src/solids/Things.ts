import { Columns, grown, NONE } from '../data/growth.js';
import { snap } from '../data/sorting.js';
import { Entry, Row } from '../list/DrawList.js';
import { sharePixel } from '../list/pixelOverlap.js';
import { BOTTOM, LEFT, RIGHT, type Sequence, TOP } from '../list/Sequence.js';
import { dotAt, type Rectangle } from '../list/View.js';
import type { Settings } from '../objects/actorOptions.js';
import { originAlong, rulesOf } from '../order/values.js';

/** One number for a layer and a z. */
export const bandOf = (layer: number, zIndex: number): number => layer * 2 ** 26 + zIndex;

const within: Rectangle = { left: 0, right: 0, bottom: 0, top: 0 };

/** What the rules of solids put in order: members of lists, slices of those, and sprites of batches. */
export class Things extends Columns {
  count = 0;
  entry = new Int32Array(1);
  /** What becomes `Members.piece`. */
  piece = new Int32Array(1);
  /** The `LIST` row that it is in. */
  list = new Int32Array(1);
  /** Its origin: its key, its column in view space, and the level that it stands on. */
  key = new Float64Array(1);
  x = new Float64Array(1);
  elevation = new Float64Array(1);
  /** The key that it comes at unless something needs it sooner. For a solid that is before all of its base. */
  start = new Float64Array(1);

  /** `Infinity` for a solid that has none, and NaN for what is no solid. */
  top = new Float64Array(1);
  /** A solid's footprint is in `points` between these, as x and key. Its front has keys up to `most`. */
  firstPoint = new Int32Array(1);
  endPoint = new Int32Array(1);
  most = new Float64Array(1);
  /** Another slice of the same solid, or `NONE`. */
  nextSlice = new Int32Array(1);
  /** NaN until it is asked for. */
  private least = new Float64Array(1);
  private readonly line = { points: new Float64Array(0), length: 0 };

  /** The places of all that is drawn with it, and their bounds. */
  firstPlace = new Int32Array(1);
  endPlace = new Int32Array(1);
  edges = new Float64Array(4);
  /** The `bandOf` those places; NaN if they differ. */
  band = new Float64Array(1);

  constructor(readonly sequence: Sequence) {
    super();
  }

  get points(): Float64Array {
    return this.line.points;
  }

  clear(): void {
    this.count = this.line.length = 0;
  }

  isSolid(thing: number): boolean {
    return !Number.isNaN(this.top[thing]);
  }

  /** Adds something that is no solid, and has no places yet. */
  add(entry: number, key: number, x: number, elevation: number): number {
    const thing = this.count++;
    if (thing === this.capacity) this.reserve(this.count);
    this.entry[thing] = entry;
    this.list[thing] = this.sequence.list.entries.list[entry];
    this.piece[thing] = this.firstPlace[thing] = this.endPlace[thing] = NONE;
    this.key[thing] = this.start[thing] = this.most[thing] = key;
    this.x[thing] = x;
    this.elevation[thing] = elevation;
    this.top[thing] = NaN;
    return thing;
  }

  addEntry(entry: number, key: number): number {
    const { sequence } = this;
    const { view, list } = sequence;
    const { flags, elevation } = list.entries;
    const x = originAlong(sequence, entry, view.xAxis, rulesOf(sequence, entry)) - view.eye.x;
    const thing = this.add(entry, key, x, elevation[entry]);
    if (flags[entry] & Entry.SOLID && !(list.rows.flags[this.list[thing]] & Row.TREE_ORDER)) this.solidify(thing);
    return thing;
  }

  /** Adds a second thing that is the same as one, to be another slice of it. */
  copy(from: number): number {
    const thing = this.add(this.entry[from], this.key[from], this.x[from], this.elevation[from]);
    const { start, top, firstPoint, endPoint, least, most, firstPlace, endPlace, band } = this;
    for (const column of [start, top, firstPoint, endPoint, least, most, firstPlace, endPlace, band])
      column[thing] = column[from];
    this.edges.copyWithin(thing * 4, from * 4, from * 4 + 4);
    this.nextSlice[thing] = this.nextSlice[from];
    this.nextSlice[from] = thing;
    return thing;
  }

  /** The lowest key of a solid's front. */
  leastOf(solid: number): number {
    const { least, points } = this;
    if (!Number.isNaN(least[solid])) return least[solid];
    const isClosed = this.isClosed(solid);
    least[solid] = Infinity;
    for (let i = this.firstPoint[solid]; i < this.endPoint[solid]; i += 2)
      least[solid] = Math.min(least[solid], isClosed ? this.frontAt(solid, points[i]) : points[i + 1]);
    return least[solid];
  }

  /** Adds a measured place to a thing. They must come in order. */
  include(thing: number, place: number): void {
    const { edges, sequence } = this;
    const from = sequence.edges;
    const band = this.isLow(thing, place) ? NaN : this.bandAt(place);
    const at = thing * 4;
    const isFirst = this.firstPlace[thing] === NONE;
    edges[at + LEFT] = Math.min(from[place * 4 + LEFT], isFirst ? Infinity : edges[at + LEFT]);
    edges[at + RIGHT] = Math.max(from[place * 4 + RIGHT], isFirst ? -Infinity : edges[at + RIGHT]);
    edges[at + BOTTOM] = Math.min(from[place * 4 + BOTTOM], isFirst ? Infinity : edges[at + BOTTOM]);
    edges[at + TOP] = Math.max(from[place * 4 + TOP], isFirst ? -Infinity : edges[at + TOP]);
    this.band[thing] = isFirst || band === this.band[thing] ? band : NaN;
    if (isFirst) this.firstPlace[thing] = place;
    this.endPlace[thing] = place + 1;
  }

  bandAt(place: number): number {
    const { list, row, flags } = this.sequence;
    return flags[place] & Row.BANDED ? bandOf(list.rows.layer[row[place]], list.rows.zIndex[row[place]]) : 0;
  }

  /** Whether a place is on a lower layer than its actor, and so lies on what that stands on. */
  isLow(thing: number, place: number): boolean {
    const { list, row, flags } = this.sequence;
    if (!(this.sequence.rowFlags & Row.BANDED) || flags[place] & Row.BATCH) return false;
    const entry = this.entry[thing];
    return list.rows.layer[row[place]] < list.entries.layer[entry] && (list.entries.flags[entry] & Entry.ACTOR) !== 0;
  }

  /** The band of a thing's own entry. */
  ownBandOf(thing: number): number {
    const { layer, zIndex } = this.sequence.list.entries;
    return bandOf(layer[this.entry[thing]], zIndex[this.entry[thing]]);
  }

  /** Whether two are in one list, and may have parts in one band. */
  arePeers(a: number, b: number): boolean {
    return this.list[a] === this.list[b] && !(Math.abs(this.band[a] - this.band[b]) > 0);
  }

  boundsMeet(a: number, b: number): boolean {
    const { edges } = this;
    return (
      edges[a * 4 + LEFT] < edges[b * 4 + RIGHT] &&
      edges[b * 4 + LEFT] < edges[a * 4 + RIGHT] &&
      edges[a * 4 + BOTTOM] < edges[b * 4 + TOP] &&
      edges[b * 4 + BOTTOM] < edges[a * 4 + TOP]
    );
  }

  /** Whether parts of the two on one layer and z have a pixel in common, or one of the first lies on the second. */
  overlap(a: number, b: number): boolean {
    for (let first = this.firstPlace[a]; first < this.endPlace[a]; first++) {
      if (this.covers(b, first, this.bandAt(first), a)) return true;
      if (this.isSolid(b) && this.isLow(a, first) && this.covers(b, first, this.ownBandOf(a), a)) return true;
    }
    return false;
  }

  /** Whether a thing's parts in one band have a pixel in common with a place of its `owner`'s. */
  covers(thing: number, place: number, band: number, owner: number): boolean {
    const { sequence, edges } = this;
    within.left = Math.max(edges[thing * 4 + LEFT], edges[owner * 4 + LEFT]);
    within.right = Math.min(edges[thing * 4 + RIGHT], edges[owner * 4 + RIGHT]);
    within.bottom = sequence.edges[place * 4 + BOTTOM];
    within.top = sequence.edges[place * 4 + TOP];
    for (let other = this.firstPlace[thing]; other < this.endPlace[thing]; other++) {
      const flags = sequence.flags[place] | sequence.flags[other];
      if (this.bandAt(other) !== band || !sequence.meets(other, within)) continue;
      // A batch inside a group is taken to be everywhere.
      if (flags & Row.BATCH || sharePixel(sequence, place, other, within)) return true;
    }
    return false;
  }

  isClosed(solid: number): boolean {
    const { points } = this.line;
    const [first, last] = [this.firstPoint[solid], this.endPoint[solid] - 2];
    return last - first > 4 && points[first] === points[last] && points[first + 1] === points[last + 1];
  }

  /** The key in a column of the edge that ends at `points[i]`. */
  keyOnEdge(i: number, x: number): number {
    const { points } = this.line;
    return points[i + 1] + ((points[i + 1] - points[i - 1]) * (x - points[i])) / (points[i] - points[i - 2]);
  }

  /** The key of a solid's front in a column. Where its footprint doubles back the front counts, and past its ends it stays as it is there. */
  frontAt(solid: number, x: number): number {
    const { points } = this.line;
    const first = this.firstPoint[solid];
    const end = this.endPoint[solid];
    let front = -Infinity;
    for (let i = first + 2; i < end; i += 2) {
      if (points[i - 2] <= x === points[i] <= x) continue;
      front = Math.max(front, this.keyOnEdge(i, x));
    }
    if (front > -Infinity) return front;
    let nearest = first;
    for (let i = first + 2; i < end; i += 2) {
      const gain = snap(Math.abs(points[nearest] - x) - Math.abs(points[i] - x));
      const winsTie =
        gain === 0 && (this.isClosed(solid) ? points[i + 1] > points[nearest + 1] : nearest > first && i === end - 2);
      if (gain > 0 || winsTie) nearest = i;
    }
    return points[nearest + 1];
  }

  private solidify(thing: number): void {
    const { sequence, line } = this;
    const { view, list } = sequence;
    const entry = this.entry[thing];
    const footprint = list.entries.footprints.get(entry) ?? [];
    const { sortAxis, keyScale } = rulesOf(sequence, entry);
    const offset = dotAt(sortAxis, list.entries.offset, entry * 3);
    const first = line.length;
    line.points = grown(line.points, first + footprint.length + 2);
    const { points } = line;
    let sum = 0;
    for (let at = 0; at < footprint.length; at += 3) {
      sum += points[line.length++] = dotAt(view.xAxis, footprint, at) - view.eye.x;
      sum += points[line.length++] = snap((dotAt(sortAxis, footprint, at) + offset) * keyScale);
    }
    // With no footprint that is of use, its front is the level line through its origin.
    if (line.length === first || !Number.isFinite(sum)) {
      points.set([this.x[thing], this.key[thing]], first);
      line.length = first + 2;
    }
    this.top[thing] = this.elevation[thing] + ((list.entries.settings[entry] as Settings).height ?? Infinity);
    this.firstPoint[thing] = first;
    this.endPoint[thing] = line.length;
    let [least, most] = [Infinity, -Infinity];
    for (let i = first + 1; i < line.length; i += 2) {
      if (points[i] < least) least = points[i];
      if (points[i] > most) most = points[i];
    }
    this.start[thing] = least;
    this.most[thing] = most;
    this.least[thing] = NaN;
    this.nextSlice[thing] = NONE;
  }
}
