import { NearestFilter, type Object3D, SRGBColorSpace } from 'three';
import { CHUNK, entryLayout, FEATURES, ID_SHIFT, NO_MAP, TRAITS } from '../../shaders/layout.js';
import type { Effect } from '../data/Effect.js';
import { grown, NONE } from '../data/growth.js';
import type { Picture } from '../data/Picture.js';
import { TexelArray } from '../data/TexelArray.js';
import { mapsInDraw } from '../depth/draws.js';
import { Row } from '../list/DrawList.js';
import type { Sequence } from '../list/Sequence.js';
import type { Rectangle } from '../list/View.js';
import { clipperOf } from '../objects/family.js';
import type { Silhouette } from '../objects/lookTypes.js';
import type { DrawQueue } from './DrawQueue.js';
import { LOOK_FEATURES, writeLookTexels } from './lookTexels.js';
import { Peers } from './Peers.js';
import { BLEND, MULTIPLY, type Pass } from './passes.js';
import { Run, type Shading } from './Run.js';

/** Past any screen, and yet a float32. */
const UNCUT = 1e30;
/** Sprites that differ in these cannot share a draw. */
const KIND = Row.LIT | Row.SHADOWED | Row.MULTIPLIES | Row.GROUPED;
const one = new Int32Array(1);

function traitsOf(picture: Picture): number {
  const { texture, isVideo, isPremultiplied } = picture;
  const isSrgb = texture.colorSpace === SRGBColorSpace;
  return (
    (isVideo && isSrgb ? TRAITS.ENCODED : 0) |
    (isPremultiplied ? TRAITS.PREMULTIPLIED : 0) |
    (isPremultiplied && isSrgb && picture.mayHavePartialAlpha ? TRAITS.PREMULTIPLIED_SRGB : 0) |
    (texture.magFilter === NearestFilter ? TRAITS.BLOCKY : 0)
  );
}

/** Packs quads into as few instanced draws as their textures, lighting and effects allow. */
export class RunWriter {
  /** What the shaders read of each quad. `length` numbers of it are in use. */
  readonly entries = new TexelArray(Uint32Array);
  length = 0;
  /** The run that quads are being added to, and how many runs there are. */
  run: Run | null = null;
  count = 0;
  /** Numbers in an entry of the quads to come. */
  stride = 4;
  readonly peers: Peers;
  private readonly runs: Run[] = [];
  private pass = BLEND;
  /** The features that all the quads to come have. */
  private features = 0;
  private layout = entryLayout(0);
  private kind = 0;
  private clipper: Object3D | null = null;
  /** By picture id plus one: the last run that bound it, and its map there. */
  private boundIn = new Int32Array(0);
  private mapOf = new Uint8Array(0);
  private runNumber = 0;

  constructor(
    private readonly sequence: Sequence,
    private readonly shading: Shading,
    private readonly queue: DrawQueue,
  ) {
    this.peers = new Peers(sequence);
  }

  begin(): void {
    this.count = this.length = 0;
    this.run = null;
  }

  /** Sets how the quads to come are drawn. `features` are by default those that the view and its slices call for. */
  use(pass: Pass, features = this.viewFeatures()): void {
    this.close();
    this.pass = pass;
    features |= this.lookFeatures(pass, features);
    if (features !== this.features) this.layout = entryLayout(features);
    this.features = features;
    this.stride = this.layout.ENTRY_TEXELS * 4;
  }

  /** Adds the sprites at some places, at their levels. */
  add(places: Int32Array, from: number, to: number): void {
    const { sequence, stride } = this;
    const { pictures } = sequence.list;
    this.boundIn = grown(this.boundIn, pictures.byId.length + 1);
    this.mapOf = grown(this.mapOf, pictures.byId.length + 1);
    this.entries.reserve(this.length + (to - from) * stride);
    const start = this.length;
    for (let i = from; i < to; i = this.write(places, i, to)) this.prepare(places[i]);
    const { floats } = this.entries;
    const { z, ground } = sequence;
    if (this.features & LOOK_FEATURES)
      writeLookTexels(
        sequence,
        this.peers,
        places.subarray(from, to),
        floats.subarray(start),
        this.features,
        this.layout,
      );
    for (let i = from, at = start; i < to && this.features & FEATURES.PLACED; i++, at += stride) {
      floats[at + 4] = z[places[i]];
      floats[at + 5] = ground[places[i]];
    }
    for (let i = from, at = start; i < to && this.features & FEATURES.CUT; i++, at += stride) {
      this.writeCut(at, sequence.cutAt(places[i]));
    }
  }

  /** Adds one sprite again: at another level, cut to a rectangle, and perhaps in one colour. */
  addAgain(place: number, level: number, { left, right, bottom, top }: Rectangle, paint: Silhouette | null): void {
    one[0] = place;
    this.add(one, 0, 1);
    const { floats } = this.entries;
    const at = this.length - this.stride;
    const cut = at + this.layout.CUT_TEXEL * 4;
    floats[at + 2] = level;
    floats[cut] = Math.max(floats[cut], left);
    floats[cut + 1] = Math.min(floats[cut + 1], right);
    floats[cut + 2] = bottom;
    floats[cut + 3] = top;
    if (paint) floats.set([...paint.color, paint.opacity], at + this.layout.PAINTED_TEXEL * 4);
  }

  /** Leaves the entry at `at` whole, if the quads to come may be cut. */
  writeCut(at: number, cut: number): void {
    if (!(this.features & FEATURES.CUT)) return;
    const { floats } = this.entries;
    const { cuts } = this.sequence;
    at += this.layout.CUT_TEXEL * 4;
    floats[at] = cut === NONE ? -UNCUT : Math.max(cuts[cut], -UNCUT);
    floats[at + 1] = cut === NONE ? UNCUT : Math.min(cuts[cut + 1], UNCUT);
    floats[at + 2] = -UNCUT;
    floats[at + 3] = UNCUT;
  }

  /** Whether the open run, if any, can take sprites with these flags and this effect, from this object. */
  isOpenFor(flags: number, effect: Effect | null, owner: Object3D | null): boolean {
    const { run } = this;
    if (flags & Row.GROUPED && clipperOf(owner) !== this.clipper) return false;
    return run !== null && (flags & KIND) === this.kind && (!effect || !run.effect || effect === run.effect);
  }

  hasRoomFor(maps: number): boolean {
    return (this.run as Run).mapCount + maps <= this.mostMaps;
  }

  open(flags: number, owner: Object3D | null): Run {
    this.close();
    const pass = this.pass === BLEND && flags & Row.MULTIPLIES ? MULTIPLY : this.pass;
    const { view } = this.sequence;
    this.runs[this.count] ??= new Run(this.shading);
    const run = this.runs[this.count++].reset();
    const { uniforms } = run;
    const isLit = flags & Row.LIT && pass.state.colorWrite && !(this.features & FEATURES.PAINTED);
    this.runNumber++;
    this.run = run;
    this.kind = flags & KIND;
    this.clipper = flags & Row.GROUPED ? clipperOf(owner) : null;
    run.pass = pass;
    run.features = this.features | (isLit ? FEATURES.LIT : 0) | (pass.cutoff > 0 ? FEATURES.DISCARDS : 0);
    run.receiveShadow = (flags & Row.SHADOWED) !== 0;
    run.matrixWorld = view.toWorld;
    run.tables[0] = this.entries;
    if (this.features & FEATURES.PEERED) run.tables[4] = this.peers.table;
    uniforms.first = this.length / 4;
    uniforms.cutoff = pass.cutoff;
    uniforms.pixel = view.perspective ? 0 : view.pixelSize;
    uniforms.screen.set(view.left, view.bottom, view.pixelWidth, (view.top - view.bottom) / view.surface.height);
    uniforms.toView.setFromMatrix4(view.toWorld).transpose();
    uniforms.slopes.set(view.slopeX, view.slopeY, view.groundX, view.groundY);
    uniforms.limits.set(view.near, view.step + view.slackOf(view.groundX, view.groundY));
    this.queue.addRun(run, this.clipper);
    return run;
  }

  /** Has the open run compile what sprites with these flags and this effect need. */
  style(flags: number, effect: Effect | null): void {
    const run = this.run as Run;
    run.effect ??= effect;
    run.features |=
      (flags & Row.TINTED ? FEATURES.TINTED : 0) |
      (flags & Row.BILLBOARD ? FEATURES.BILLBOARDS : 0) |
      (flags & Row.TESTED ? FEATURES.TESTED : 0) |
      (flags & Row.PEERED ? FEATURES.STYLED : 0) |
      (flags & Row.ADDS && run.pass === BLEND ? FEATURES.STYLED | FEATURES.ADDS : 0) |
      (effect ? FEATURES.STYLED | FEATURES.EFFECT : 0);
  }

  /** Gives the open run one more map, and returns its number. `null` is a solid colour. */
  bind(picture: Picture | null): number {
    const run = this.run as Run;
    const map = run.mapCount++;
    const { surface, perspective } = this.sequence.view;
    const traits = picture?.width ? traitsOf(picture) : 0;
    run.info[map].set(picture?.width ?? -1, picture?.height ?? 1, picture?.mipmapped ? 1 : 0, traits);
    if (!picture) run.features |= FEATURES.SOLID;
    if (!picture?.width) return map;
    run.maps[map] = picture.texture;
    if (picture.transformed) run.matrices[map] = picture.texture.matrix;
    run.features |=
      (picture.isNearest && !surface.multisampled ? 0 : FEATURES.FILTERED) |
      (picture.needsGradients ? FEATURES.GRADIENTS : 0) |
      (picture.transformed ? FEATURES.TRANSFORMED | FEATURES.GRADIENTS | FEATURES.FILTERED : 0) |
      (traits & (TRAITS.ENCODED | TRAITS.PREMULTIPLIED) ? FEATURES.DECODED : 0) |
      (traits & TRAITS.BLOCKY && !perspective ? FEATURES.NUDGED : 0);
    return map;
  }

  /** Ends the open run, if any. */
  close(): void {
    const { run } = this;
    if (!run) return;
    const { uniforms, geometry } = run;
    if (!(run.features & FEATURES.WHOLE_BATCH)) uniforms.count = (this.length - uniforms.first * 4) / this.stride;
    const quads = uniforms.count * (run.features & FEATURES.TILTED ? 2 : 1);
    geometry.instanceCount = Math.ceil(quads / CHUNK);
    geometry.drawRange.count = Math.min(quads, CHUNK) * 6;
    // Powers of two keep the number of shaders down.
    run.mapRoom = Math.max(run.mapCount, Math.min(this.mostMaps, 2 ** Math.ceil(Math.log2(run.mapCount || 1))));
    this.run = null;
  }

  finish(): void {
    this.close();
    this.clipper = null;
    const { runs, entries, count, length } = this;
    if (entries.data.length > 65536 + length * 8) entries.resize(length);
    if (length > 0) entries.touch(0, length);
    // A few spare runs keep their shaders for a scene that wavers, but hold on to nothing else.
    for (let i = count; i < runs.length && runs[i].features !== 0; i++) runs[i].reset().geometry.dispose();
    while (runs.length > count * 2 + 4) runs.pop()?.dispose();
  }

  /** The most rows that any run's data textures have. */
  get tallestTable(): number {
    let most = 0;
    for (let i = 0; i < this.count; i++)
      for (const table of this.runs[i].tables) most = Math.max(most, table?.height ?? 0);
    return most;
  }

  /** Chooses each run's material, which may depend on its textures' settings. */
  refresh(): void {
    for (let i = 0; i < this.count; i++) this.runs[i].material = this.shading.materialFor(this.runs[i]);
  }

  dispose(): void {
    for (const run of this.runs) run.dispose();
    this.entries.dispose();
    this.peers.table.dispose();
  }

  private get mostMaps(): number {
    return mapsInDraw(this.sequence.view.surface, this.kind | (this.features & FEATURES.DATA ? Row.EFFECT : 0));
  }

  /** What the looks in view add to the entries of a pass. */
  private lookFeatures(pass: Pass, features: number): number {
    const { rowFlags, spans } = this.sequence;
    const flags = rowFlags | (spans?.rowFlags ?? 0);
    const hasColor = pass.state.colorWrite && !(features & FEATURES.PAINTED);
    return (
      (flags & Row.FLASHED && hasColor ? FEATURES.FLASHED : 0) |
      (flags & Row.EFFECT ? FEATURES.DATA : 0) |
      (flags & Row.PEERED && pass === BLEND ? FEATURES.PEERED | FEATURES.STYLED : 0)
    );
  }

  /** Leaves a run open that can take the sprite at a place, with all the maps bound that it needs. */
  private prepare(place: number): void {
    const { sequence, peers } = this;
    const { rows, entries } = sequence.list;
    const flags = sequence.flags[place];
    const effect = flags & Row.EFFECT ? rows.effects[sequence.row[place]] : null;
    const pictureAt = (each: number): number => rows.picture[sequence.row[each]];
    const others = flags & Row.PEERED && this.features & FEATURES.PEERED ? peers.of(place) : null;
    const ids = new Set([pictureAt(place)]);
    for (const peer of others ?? []) ids.add(pictureAt(peer.place));
    let lacking = 0;
    for (const id of ids) if (id !== NONE && this.boundIn[id + 1] !== this.runNumber) lacking++;
    // A batch's sprite has no object of its own.
    const owner = rows.objects[sequence.row[place]] ?? entries.objects[rows.entry[sequence.row[place]]];
    if (!this.isOpenFor(flags, effect, owner) || !this.hasRoomFor(lacking)) this.open(flags, owner);
    this.style(flags, effect);
    this.mapFor(pictureAt(place));
    if (others) peers.write(place, (each) => this.mapFor(pictureAt(each)));
  }

  /** The map that a picture has in the open run, or gets there now. `NONE` if there is no room. */
  private mapFor(id: number): number {
    const { boundIn, mapOf, runNumber } = this;
    if (boundIn[id + 1] === runNumber) return mapOf[id + 1];
    if (id === NONE) (this.run as Run).features |= FEATURES.SOLID;
    else if (!this.hasRoomFor(1)) return NONE;
    boundIn[id + 1] = runNumber;
    mapOf[id + 1] = id === NONE ? NO_MAP : this.bind(this.sequence.list.pictures.byId[id]);
    return mapOf[id + 1];
  }

  private viewFeatures(): number {
    const { view, rowFlags, cuts } = this.sequence;
    const needsPlace = view.tilted || view.perspective || rowFlags & Row.LIT;
    return (
      (needsPlace ? FEATURES.PLACED : 0) |
      (view.tilted ? FEATURES.TILTED : 0) |
      (view.perspective ? FEATURES.PERSPECTIVE : 0) |
      (cuts.length > 0 ? FEATURES.CUT : 0)
    );
  }

  /** Writes the first texel of as many entries as the open run can take as it is. Returns the index of the next. */
  private write(places: Int32Array, from: number, to: number): number {
    const { sequence, stride, boundIn, mapOf, runNumber, kind } = this;
    const { row: rowAt, flags, x, y, level } = sequence;
    const { picture, shapes, effects } = sequence.list.rows;
    const { data, floats } = this.entries;
    const run = this.run as Run;
    let at = this.length;
    let allFlags = 0;
    let i = from;
    for (; i < to; i++, at += stride) {
      const place = places[i];
      const row = rowAt[place];
      const id = picture[row] + 1;
      const bits = flags[place];
      if ((bits & KIND) !== kind || boundIn[id] !== runNumber) break;
      if (i > from && (bits & (Row.PEERED | Row.GROUPED) || (bits & Row.EFFECT && effects[row] !== run.effect))) break;
      allFlags |= bits;
      floats[at] = x[place];
      floats[at + 1] = y[place];
      floats[at + 2] = level[place];
      data[at + 3] = (row << ID_SHIFT) | (mapOf[id] << 1);
    }
    run.features |= FEATURES.ROWS;
    this.style(allFlags, null);
    run.tables[1] = shapes;
    this.length = at;
    return i;
  }
}
