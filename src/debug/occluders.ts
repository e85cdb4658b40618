import type { Camera, Intersection, Object3D } from 'three';
import { NONE } from '../data/growth.js';
import { isVisibleAlpha } from '../data/Sprite.js';
import { showsAt } from '../data/surfaceAlpha.js';
import { Row, SHAPE_SIZE, STYLE } from '../list/DrawList.js';
import { addMeshQuad } from '../list/meshQuad.js';
import { Neighbours } from '../list/Neighbours.js';
import { Draw, type Sequence } from '../list/Sequence.js';
import { Stencil } from '../list/Stencil.js';
import type { Rectangle } from '../list/View.js';
import { actorAt, raycasterAt } from './pick.js';

/** The most pixels along each side of an overlap that are looked at: between sprites, and with rays. */
const MOST_SAMPLES = 256;
const MOST_RAYS = 32;

/** A part's pixels. Opacity plays no part, or what fades while it hides an actor would stop hiding it. */
interface Shape {
  area: Rectangle;
  samples: number;
  showsAt(x: number, y: number): boolean;
}

/** In perspective, at z = -1. */
function areaOf(sequence: Sequence, place: number): Rectangle {
  if (!sequence.view.perspective) {
    sequence.measure(place);
    return sequence.rectangleOf(place);
  }
  const radius = sequence.list.rows.radius[sequence.row[place]];
  const distances = [-radius, radius].map((reach) => Math.max(reach - sequence.z[place], 1e-9));
  const [[left, right], [bottom, top]] = [sequence.x[place], sequence.y[place]].map((middle) => [
    Math.min(...distances.map((distance) => (middle - radius) / distance)),
    Math.max(...distances.map((distance) => (middle + radius) / distance)),
  ]);
  return { left, right, bottom, top };
}

function shapeOf(sequence: Sequence, place: number, camera: Camera): Shape {
  const { rows } = sequence.list;
  const quad = sequence.flags[place] & Row.MESH ? addMeshQuad(sequence, place, 0) : place;
  if (quad !== NONE) {
    const stencil = new Stencil().read(sequence, quad);
    const cutoff = rows.shapes.data[sequence.row[quad] * SHAPE_SIZE + STYLE];
    const area = areaOf(sequence, sequence.cutAt(place) === NONE ? quad : place);
    return { area, samples: MOST_SAMPLES, showsAt: (x, y) => isVisibleAlpha(stencil.alphaAt(x, y), cutoff) };
  }
  const isHit = (x: number, y: number): boolean => {
    const hits: Intersection[] = [];
    rows.objects[sequence.row[place]]?.raycast(raycasterAt(sequence, x, y, camera), hits);
    return hits.some((hit) => showsAt(hit, 1));
  };
  return { area: areaOf(sequence, place), samples: MOST_RAYS, showsAt: isHit };
}

/** Whether two shapes have the centre of a pixel in common. */
function overlap({ view }: Sequence, a: Shape, b: Shape): boolean {
  const { surface, projection, perspective } = view;
  const centresOf = (low: 'left' | 'bottom', high: 'right' | 'top', pixels: number, zoom: number): number[] => {
    const size = 2 / Math.abs(zoom) / pixels;
    const start = perspective ? (-size * pixels) / 2 : view[low];
    const from = Math.max(0, Math.ceil((Math.max(a.area[low], b.area[low]) - start) / size - 0.5));
    const to = Math.min(pixels, (Math.min(a.area[high], b.area[high]) - start) / size - 0.5);
    const stride = Math.max(1, Math.ceil((to - from) / Math.min(a.samples, b.samples)));
    return Array.from({ length: Math.ceil((to - from) / stride) }, (_, i) => start + (from + i * stride + 0.5) * size);
  };
  const tie = perspective ? 0 : view.pixelSize / 1024;
  const xs = centresOf('left', 'right', surface.width, projection.elements[0]);
  const ys = xs.length > 0 ? centresOf('bottom', 'top', surface.height, projection.elements[5]) : [];
  return ys.some((y) => xs.some((x) => a.showsAt(x + tie, y - tie) && b.showsAt(x + tie, y - tie)));
}

/** The actors that cover any pixel of some rows, front first. Nothing in `own` counts, nor does light or shade. */
export function findOccluders(sequence: Sequence, shape: number[], own: Set<number>, camera: Camera): Object3D[] {
  const { list, end, count } = sequence;
  const neighbours = Neighbours.of(sequence);
  const ranks = new Map<Object3D, number>();
  const isDrawn = (place: number): boolean => place >= count || sequence.draw[place] !== Draw.GHOST;
  for (const row of shape) {
    const first = sequence.placeOf(row);
    if (first === NONE) continue;
    const near = neighbours.around(first).filter(isDrawn);
    // A wall has a place for each slice.
    for (const place of near.filter((other) => sequence.row[other] === row)) {
      const hidden = shapeOf(sequence, place, camera);
      for (const other of [...near, ...(sequence.spans?.expand(hidden.area) ?? [])]) {
        const rank = other < count ? other : sequence.leader[other];
        const isGone = other < count && !list.rows.objects[sequence.row[other]];
        if (rank <= place || isGone || own.has(sequence.row[other])) continue;
        if (sequence.flags[other] & (Row.BATCH | Row.ADDS | Row.MULTIPLIES)) continue;
        const actor = actorAt(sequence, other);
        if (rank > (ranks.get(actor) ?? NONE) && overlap(sequence, hidden, shapeOf(sequence, other, camera)))
          ranks.set(actor, rank);
      }
      sequence.dropExtras(end);
    }
  }
  return [...ranks].sort((a, b) => b[1] - a[1]).map(([actor]) => actor);
}
