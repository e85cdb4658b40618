import { type Camera, Matrix4, SRGBColorSpace } from 'three';
import * as P from '../../shaders/params.js';
import type { Picture } from '../data/Picture.js';
import { cutoffOf } from '../data/Sprite.js';
import { MAX_MAPS } from '../data/SpriteStore.js';
import { TexelArray } from '../data/TexelArray.js';
import type { Silhouette } from '../objects/optionTypes.js';
import type { Batch } from '../sort/Batch.js';
import type { BatchGroup } from '../sort/BatchGroup.js';
import * as L from '../sort/layout.js';
import type { Sorting } from '../sort/Sorting.js';
import type { DrawQueue } from './DrawQueue.js';
import { BLEND, MASKED_IN_ORDER } from './passes.js';
import { Run, type Shading } from './Run.js';

/** Numbers the runs of all sorters, so that a texture knows whether the current one has it bound. */
let runNumber = 0;
const one = new Int32Array(1);

/** Packs quads into as few instanced draws as their textures and lighting allow. */
export class RunWriter {
  /** The camera's place in the world, which is every run's. */
  readonly frame = new Matrix4();
  /** For the quads to come. */
  pass = BLEND;
  tint: Silhouette | null = null;
  /** The depth of each row of each group of batches. */
  readonly rowDepths = new TexelArray(Float32Array);
  count = 0;
  private readonly runs: Run[] = [];
  private run: Run | null = null;
  private batch: Batch | null = null;
  private light = 0;
  private readonly entries = new TexelArray(Float32Array);
  private entryCount = 0;
  private changed = false;
  /** Bound where a run has no use for a table. */
  private readonly noPositions = new TexelArray(Float32Array);
  private readonly noRecords = new TexelArray(Uint32Array);

  constructor(
    private readonly sorting: Sorting,
    private readonly shading: Shading,
    private readonly queue: DrawQueue,
  ) {}

  begin(camera: Camera): void {
    this.frame.copy(camera.matrixWorldInverse).invert();
    this.count = this.entryCount = 0;
    this.changed = false;
  }

  /** Ends the current run, if any. */
  close(): void {
    const { run } = this;
    if (!run) return;
    const { params, geometry } = run;
    if (params[P.RANGE * 4 + 2] === P.FROM_ENTRIES) params[P.RANGE * 4 + 1] = this.entryCount - params[P.RANGE * 4];
    const quads = params[P.RANGE * 4 + 1];
    geometry.instanceCount = Math.ceil(quads / P.CHUNK);
    geometry.drawRange.count = Math.min(quads, P.CHUNK) * 6;
    run.material = this.shading.materialFor(run);
    this.run = this.batch = null;
  }

  finish(): void {
    this.close();
    const { runs, entries, count } = this;
    if (this.changed) entries.touch(0, this.entryCount * 4);
    if (entries.data.length > 65536 + this.entryCount * 32) entries.resize(this.entryCount * 4);
    // A few spare runs stay for a scene that wavers, but hold on to nothing.
    while (runs.length > count * 2 + 4) runs.pop()?.dispose();
    for (let i = count; i < runs.length && runs[i].tables.length > 0; i++) {
      runs[i].maps.fill(null);
      runs[i].firstMap[0] = null;
      runs[i].tables.length = runs[i].textures.length = 0;
    }
  }

  /** Adds the quads of some slots of the table, at their depths there. */
  addSlots(slots: Int32Array, from: number, to: number): void {
    const { table, view } = this.sorting.context;
    const { place, depth, flags, pictures } = table;
    const { x: eyeX, y: eyeY, z: eyeZ } = view.eye;
    this.entries.reserve((this.entryCount + to - from) * 4);
    const { data } = this.entries;
    let { changed } = this;
    // The slots lie all over memory. A loop that does nothing but fetch them lets the processor run ahead.
    for (let i = from, at = this.entryCount * 4; i < to; i++, at += 4) {
      const slot = slots[i];
      // Subtracting the camera in float64 first keeps far-off places exact.
      const x = Math.fround(place[slot * L.PLACE + L.X] - eyeX);
      const y = Math.fround(place[slot * L.PLACE + L.Y] - eyeY);
      const z = Math.fround(depth[slot] - eyeZ);
      changed ||= data[at] !== x || data[at + 1] !== y || data[at + 2] !== z;
      data[at] = x;
      data[at + 1] = y;
      data[at + 2] = z;
    }
    for (let i = from; i < to; i++) {
      const slot = slots[i];
      const picture = pictures[slot];
      const light = flags[slot] & (L.LIT | L.SHADOWED);
      if (this.run === null || light !== this.light) this.open(light);
      if (picture !== null && picture.run !== runNumber) {
        if (this.run?.mapCount === MAX_MAPS) this.open(light);
        this.bind(picture);
      }
      const at = this.entryCount++ * 4 + 3;
      const what = slot * 8 + (picture === null ? 0 : picture.map);
      changed ||= data[at] !== what;
      data[at] = what;
    }
    this.changed = changed;
  }

  addSlot(slot: number): void {
    one[0] = slot;
    this.addSlots(one, 0, 1);
  }

  /** Adds a stretch of a batch's sorted sprites, straight from its records. `span` is the slot with their depth. */
  addSprites(batch: Batch, from: number, to: number, span: number): void {
    const { table, view } = this.sorting.context;
    if (this.batch !== batch) {
      const light = batch.light();
      const fits = this.run && !this.batch && light === this.light && this.run.mapCount + mapsOf(batch) <= MAX_MAPS;
      if (!fits) this.open(light);
      this.useBatch(batch, table.flags[span] & L.SLOPED);
    }
    this.entries.reserve((this.entryCount + to - from) * 4);
    const { data } = this.entries;
    const { sorted } = batch;
    const positions = batch.store.positions.data;
    const z = Math.fround(table.depth[span] - view.eye.z);
    let { changed } = this;
    let at = this.entryCount * 4;
    for (let i = from; i < to; i++, at += 4) {
      const id = sorted[i];
      const x = positions[id * 2];
      const y = positions[id * 2 + 1];
      changed ||= data[at] !== x || data[at + 1] !== y || data[at + 2] !== z || data[at + 3] !== -1 - id;
      data[at] = x;
      data[at + 1] = y;
      data[at + 2] = z;
      data[at + 3] = -1 - id;
    }
    this.changed = changed;
    this.entryCount += to - from;
  }

  /** Draws a whole masked batch. The vertex shader finds each sprite's row, and that row's depth. */
  addMaskedBatch(batch: Batch, group: BatchGroup, level: number): void {
    this.pass = MASKED_IN_ORDER;
    const { params, tables } = this.open(batch.light());
    this.useBatch(batch, 0);
    params[P.RANGE * 4] = 0;
    params[P.RANGE * 4 + 1] = batch.candidates;
    params[P.RANGE * 4 + 2] = batch.listed ? P.FROM_LISTED_IDS : P.FROM_BATCH;
    for (let i = 0; i < 3; i++) params[P.ROWS * 4 + i] = batch.row[i];
    params[P.ROWS * 4 + 3] = group.rowCount - 1;
    params[P.LEVEL * 4] = group.tableOffset;
    params[P.LEVEL * 4 + 1] = level * group.step;
    tables[0] = batch.list;
    tables[1] = this.rowDepths;
    tables[2] = batch.store.positions;
    this.close();
  }

  dispose(): void {
    for (const run of this.runs.splice(0)) run.dispose();
    this.shading.dispose();
    this.entries.dispose();
    this.rowDepths.dispose();
    this.noPositions.dispose();
    this.noRecords.dispose();
  }

  private open(light: number): Run {
    this.close();
    const { sorting, pass, tint } = this;
    const { view, table } = sorting.context;
    this.runs[this.count] ??= new Run(this.shading);
    const run = this.runs[this.count++];
    const { params, tables } = run;
    runNumber++;
    this.run = run;
    this.light = light;
    run.pass = pass;
    run.lit = light !== 0 && pass.state.colorWrite === true && !tint;
    run.receiveShadow = (light & L.SHADOWED) !== 0;
    run.maps.fill(null);
    run.mapCount = 0;
    run.matrixWorld = this.frame;
    tables[0] = this.entries;
    tables[1] = table.shapes;
    tables[2] = this.noPositions;
    tables[3] = this.noRecords;
    params[P.RANGE * 4] = this.entryCount;
    params[P.RANGE * 4 + 2] = P.FROM_ENTRIES;
    params[P.VIEW * 4] = view.eye.z;
    const isSloped = view.tilted && !sorting.painted && pass.id <= BLEND.id;
    params[P.VIEW * 4 + 1] = view.perspective ? P.DEPTH_TRUE : isSloped ? P.DEPTH_SLOPED : P.DEPTH_FLAT;
    params[P.VIEW * 4 + 2] = view.pixelSize;
    // Painted, the user's meshes write the depth that everything shares, so ours stay a step clear of it.
    params[P.VIEW * 4 + 3] = sorting.painted && pass === BLEND ? view.step : 0;
    params[P.LEVEL * 4 + 2] = pass.cutoff;
    tint?.color.toArray(params, P.TINT * 4);
    params[P.TINT * 4 + 3] = tint ? tint.opacity : -1;
    this.queue.addRun(run);
    return run;
  }

  private bind(picture: Picture | null): void {
    const run = this.run as Run;
    const map = run.mapCount++;
    const { params } = run;
    params[map * 4] = picture ? picture.width : -1;
    params[map * 4 + 1] = picture ? picture.height : 1;
    params[map * 4 + 2] = picture?.mipmapped ? 1 : 0;
    params[map * 4 + 3] = picture?.isVideo && picture.texture.colorSpace === SRGBColorSpace ? 1 : 0;
    if (!picture?.width) return;
    run.maps[map] = picture.texture;
    picture.run = runNumber;
    picture.map = map;
  }

  private useBatch(batch: Batch, sloped: number): void {
    const { params, tables, mapCount } = this.run as Run;
    const { axes, store } = batch;
    const { pixelsPerUnit = 1, alphaMode, alphaTest = 0.5 } = batch.object._values;
    const { eye } = this.sorting.context.view;
    this.batch = batch;
    params[P.RANGE * 4 + 3] = mapCount;
    for (let map = 0, count = mapsOf(batch); map < count; map++) this.bind(store.pictures[map]);
    for (let i = 0; i < 3; i++) {
      params[P.BATCH_X * 4 + i] = axes[i];
      params[P.BATCH_Y * 4 + i] = axes[3 + i];
      params[P.BATCH_ORIGIN * 4 + i] = axes[6 + i] - (i === 0 ? eye.x : i === 1 ? eye.y : eye.z);
    }
    params[P.BATCH_X * 4 + 3] = store.stride / 4;
    params[P.BATCH_Y * 4 + 3] = 1 / pixelsPerUnit;
    params[P.BATCH_ORIGIN * 4 + 3] = cutoffOf(alphaMode, alphaTest);
    params[P.LEVEL * 4 + 3] = sloped ? 1 : 0;
    tables[3] = store.records;
  }
}

function mapsOf({ store }: Batch): number {
  let count = MAX_MAPS;
  while (count > 1 && store.users[count - 1] === 0) count--;
  return count;
}
