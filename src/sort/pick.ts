import { type Camera, type Intersection, type Object3D, Raycaster, Vector3 } from 'three';
import { isVisibleAlpha } from '../data/Sprite.js';
import { showsAt } from '../data/surfaceAlpha.js';
import type { Batch } from './Batch.js';
import { BatchGroup } from './BatchGroup.js';
import * as L from './layout.js';
import { Part } from './Part.js';
import { CUTOFF, FRAME, OPACITY, type PartTable, SHAPE } from './PartTable.js';
import type { Sorting } from './Sorting.js';

export interface PickResult {
  /** The actor; for a batch sprite, the batch. */
  actor: Object3D;
  /** The drawable that shows there. */
  object: Object3D;
  spriteId?: number;
}

interface BatchHit {
  batch: Batch;
  id: number;
  row: number;
}

const point = new Vector3();
const window = new Float64Array(4);

/** Whether a quad of the table shows at a point in view axes. */
function quadShows(table: PartTable, slot: number, x: number, y: number): boolean {
  const shape = table.shapes.data.subarray(slot * SHAPE);
  x -= table.place[slot * L.PLACE + L.X];
  y -= table.place[slot * L.PLACE + L.Y];
  const area = shape[0] * shape[5] - shape[1] * shape[4];
  const u = (x * shape[5] - y * shape[4]) / area + shape[3];
  const v = (y * shape[0] - x * shape[1]) / area + shape[7];
  if (!(u >= 0 && u < 1 && v > 0 && v <= 1)) return false;
  const alpha = table.pictures[slot]?.alphaAt(
    shape[FRAME] + u * shape[FRAME + 2],
    shape[FRAME + 1] + (1 - v) * shape[FRAME + 3],
  );
  return isVisibleAlpha((alpha ?? 1) * shape[OPACITY], shape[CUTOFF] % 2);
}

/** Finds the topmost visible pixel in the last sort. */
export function pick(sorting: Sorting, ndc: { x: number; y: number }, camera: Camera): PickResult | null {
  const { table, view } = sorting.context;
  const { place, owners } = table;
  const raycaster = new Raycaster();
  const start = new Vector3(ndc.x, ndc.y, 0.5).applyMatrix4(camera.projectionMatrixInverse);
  const { origin, direction } = raycaster.ray;
  origin.setScalar(0);
  direction.copy(start);
  if (!view.perspective) {
    // From the near plane, which may lie behind the camera.
    origin.copy(start).setZ(view.near - view.eye.z + 5 * view.step);
    direction.set(0, 0, -1);
  }
  raycaster.ray.applyMatrix4(camera.matrixWorldInverse.clone().invert());
  raycaster.camera = camera;
  raycaster.params.Line.threshold = raycaster.params.Points.threshold = view.pixelSize;
  /** Moves `point` to where the ray is at a depth. */
  const aim = (depth: number): Vector3 =>
    point
      .copy(start)
      .multiplyScalar(view.perspective ? (depth - view.eye.z) / start.z : 1)
      .add(view.eye);

  const batchHits = new Map<BatchGroup, BatchHit | null>();
  const topmostIn = (group: BatchGroup): BatchHit | null => {
    let best: BatchHit | null = null;
    for (const batch of group.batches.items) {
      const { x, y } = aim(batch.axes[8]);
      batch.findWindow(window, x, x, y, y);
      for (const id of batch.idsIn(window)) {
        const row = batch.rowOf(id, group.rowCount);
        const slot = row >= (best?.row ?? 0) ? batch.expand(id) : -1;
        if (slot >= 0 && quadShows(table, slot, x, y)) best = { batch, id, row };
      }
    }
    batchHits.set(group, best);
    return best;
  };

  for (let i = sorting.count - 1; i >= 0; i--) {
    const slot = sorting.sequence[i];
    const owner = owners[slot];
    if (owner instanceof BatchGroup) {
      const hit = batchHits.has(owner) ? batchHits.get(owner) : topmostIn(owner);
      if (hit && hit.row >= table.rows[slot * 2])
        return { actor: hit.batch.object, object: hit.batch.object, spriteId: hit.id };
    }
    if (!(owner instanceof Part)) continue;
    const at = slot * L.PLACE;
    const { x, y } = aim(place[at + L.Z]);
    const across = x - place[at + L.X];
    const up = y - place[at + L.Y];
    const inside =
      across >= place[at + L.LEFT] &&
      across <= place[at + L.RIGHT] &&
      up >= place[at + L.BOTTOM] &&
      up <= place[at + L.TOP];
    if (!inside && !view.perspective) continue;
    const actor = owner.actor.node.object;
    if (!owner.native) {
      if (quadShows(table, slot, x, y)) return { actor, object: owner.node.object };
      continue;
    }
    const hits: Intersection[] = [];
    for (const part of owner.piece()) part.node.object.raycast(raycaster, hits);
    const hit = hits.filter(showsAt).sort((a, b) => a.distance - b.distance)[0];
    if (hit) return { actor, object: hit.object };
  }
  return null;
}
