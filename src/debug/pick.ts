import { type Camera, type Intersection, type Object3D, Vector3 } from 'three';
import { NONE } from '../data/growth.js';
import { isVisibleAlpha } from '../data/Sprite.js';
import { showsAt } from '../data/surfaceAlpha.js';
import { Entry, Row, SHAPE_SIZE, STYLE, TINT } from '../list/DrawList.js';
import { raycasterAt } from '../list/pixelOverlap.js';
import { Draw, type Sequence } from '../list/Sequence.js';
import { Stencil } from '../list/Stencil.js';

export interface PickResult {
  /** The actor; for a batch sprite, the batch. */
  actor: Object3D;
  /** The drawable that shows there. */
  object: Object3D;
  spriteId?: number;
}

/** Whether the sprite at a place draws anything at a point of the view. In perspective, that is a point at z = -1. */
function drawsAt(sequence: Sequence, place: number, x: number, y: number): boolean {
  const { data } = sequence.list.rows.shapes;
  const at = sequence.row[place] * SHAPE_SIZE;
  const alpha = new Stencil().read(sequence, place).alphaAt(x, y) * data[at + TINT + 3];
  return isVisibleAlpha(alpha, data[at + STYLE]) && data[at + STYLE + 1] > 0;
}

/** The actor that a place is drawn as a part of; for a sprite of a batch, the batch. */
export function actorAt({ list, row }: Sequence, place: number): Object3D {
  let entry = list.rows.entry[row[place]];
  const isBatch = list.rows.flags[list.entries.firstRow[entry]] & Row.BATCH;
  while (!isBatch && !(list.entries.flags[entry] & Entry.ACTOR)) entry = list.outerOf(entry);
  return list.entries.objects[entry] as Object3D;
}

type Point = { x: number; y: number };

function inView({ view }: Sequence, ndc: Point, camera: Camera): Point {
  const point = new Vector3(ndc.x, ndc.y, 0.5).applyMatrix4(camera.projectionMatrixInverse);
  // On the edge between two texels, it takes the one that the picture shows.
  const tie = view.pixelSize / 1024;
  return view.perspective ? point.divideScalar(-point.z) : { x: point.x + tie, y: point.y - tie };
}

/** The sprites of batches that show at a point of the screen, from back to front, each with the place of its span. */
export function batchSpritesAt(sequence: Sequence, ndc: Point, camera: Camera): (PickResult & { place: number })[] {
  const { end } = sequence;
  const { x, y } = inView(sequence, ndc, camera);
  const near = sequence.spans?.expand({ left: x, right: x, bottom: y, top: y }) ?? [];
  const sprites = near.filter((extra) => drawsAt(sequence, extra, x, y));
  const found = sprites.map((extra) => {
    const batch = actorAt(sequence, extra);
    return { actor: batch, object: batch, spriteId: sequence.piece[extra], place: sequence.leader[extra] };
  });
  sequence.dropExtras(end);
  return found;
}

/** Finds the topmost visible pixel of a sequence. */
export function pick(sequence: Sequence, ndc: Point, camera: Camera): PickResult | null {
  const { list, view } = sequence;
  const { x, y } = inView(sequence, ndc, camera);
  const sprite = batchSpritesAt(sequence, ndc, camera).at(-1);
  const behind = sprite?.place ?? NONE;
  const { draw, leader, row, cuts } = sequence;
  const { objects } = list.rows;
  /** By the place that stands for a model, the hits on its pieces so far. */
  const hitsOn = new Map<number, Intersection[]>();
  for (let place = sequence.count - 1; place > behind; place--) {
    const flags = sequence.flags[place];
    const object = objects[row[place]] as Object3D;
    const radius = view.perspective || flags & (Row.WIDE | Row.UNBOUNDED) ? Infinity : list.rows.radius[row[place]];
    const cut = flags & Row.MESH && leader[place] !== NONE ? NONE : sequence.cutAt(place);
    const isNear = Math.abs(x - sequence.x[place]) <= radius && Math.abs(y - sequence.y[place]) <= radius;
    const isInside = isNear && (cut === NONE || (x >= cuts[cut] && x < cuts[cut + 1]));
    if (draw[place] === Draw.GHOST || flags & Row.BATCH) continue;
    if (!(flags & Row.MESH)) {
      if (isInside && drawsAt(sequence, place, x, y)) return { actor: actorAt(sequence, place), object };
      continue;
    }
    const first = leader[place] === NONE ? place : leader[place];
    const hits = hitsOn.get(first) ?? [];
    if (isInside) {
      object.raycast(Object.assign(raycasterAt(sequence, place, x, y), { camera }), hits);
      hitsOn.set(first, hits);
    }
    const hit = place === first && hits.filter((each) => showsAt(each)).sort((a, b) => a.distance - b.distance)[0];
    if (hit) return { actor: actorAt(sequence, place), object: hit.object };
  }
  return sprite ? { actor: sprite.actor, object: sprite.object, spriteId: sprite.spriteId } : null;
}
