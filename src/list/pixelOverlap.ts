// Whether two places of a sequence have a pixel in common.
import { type Intersection, Raycaster, Vector3 } from 'three';
import { NONE } from '../data/growth.js';
import { isVisibleAlpha } from '../data/Sprite.js';
import { showsAt } from '../data/surfaceAlpha.js';
import { Row, SHAPE_SIZE, STYLE } from './DrawList.js';
import { addMeshQuad } from './meshQuad.js';
import type { Sequence } from './Sequence.js';
import { Stencil } from './Stencil.js';
import { GUESSED_SURFACE, type Rectangle } from './View.js';

/** The most pixels along each side of an overlap that are looked at: between sprites, and with rays or no renderer. */
const MOST_SAMPLES = 256;
const FEW_SAMPLES = 48;

/** A ray through a point of the view, for the object at a place. It is lowered by that one's lift, unless it knows of that itself. */
export function raycasterAt({ view, list, row }: Sequence, place: number, x: number, y: number): Raycaster {
  const raycaster = new Raycaster();
  if (view.perspective) raycaster.set(new Vector3(), new Vector3(x, y, -1).normalize());
  // From the near plane, which may lie behind the camera.
  else raycaster.set(new Vector3(x, y, view.near + 5 * view.step), new Vector3(0, 0, -1));
  const lift = 'isSpriteMesh' in (list.rows.objects[row[place]] as object) ? 0 : list.rows.elevation[row[place]];
  raycaster.ray.applyMatrix4(view.toWorld).origin.addScaledVector(view.liftAxis, -lift);
  raycaster.params.Line.threshold = raycaster.params.Points.threshold = view.pixelSize;
  return raycaster;
}

/** In perspective, at z = -1. */
export function areaOf(sequence: Sequence, place: number): Rectangle {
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

/** A part's pixels. Opacity plays no part, or what fades while it hides an actor would stop hiding it. */
class Shape {
  area: Rectangle = { left: 0, right: 0, bottom: 0, top: 0 };
  /** Set for a mesh that is no quad. */
  isHit: ((x: number, y: number) => boolean) | null = null;
  private readonly stencil = new Stencil();
  private cutoff = 0;

  read(sequence: Sequence, place: number): void {
    const { rows } = sequence.list;
    const quad = sequence.flags[place] & Row.MESH ? addMeshQuad(sequence, place, 0) : place;
    this.area = areaOf(sequence, quad === NONE || sequence.cutAt(place) !== NONE ? place : quad);
    if (quad !== NONE) {
      this.stencil.read(sequence, quad);
      this.cutoff = rows.shapes.data[sequence.row[quad] * SHAPE_SIZE + STYLE];
      return;
    }
    this.isHit = (x, y) => {
      const hits: Intersection[] = [];
      rows.objects[sequence.row[place]]?.raycast(raycasterAt(sequence, place, x, y), hits);
      return hits.some((hit) => showsAt(hit, 1));
    };
  }

  showsAt(x: number, y: number): boolean {
    return this.isHit ? this.isHit(x, y) : isVisibleAlpha(this.stencil.alphaAt(x, y), this.cutoff);
  }

  /** It must keep no texture and no mesh alive. */
  clear(): void {
    this.isHit = this.stencil.picture = null;
  }
}

const [a, b] = [new Shape(), new Shape()];

function scan({ view }: Sequence, within: Rectangle): boolean {
  const { surface, projection, perspective } = view;
  const width = 2 / Math.abs(projection.elements[0]) / surface.width;
  const height = 2 / Math.abs(projection.elements[5]) / surface.height;
  // The centre of the first pixel. On the edge between two texels, it takes the one that the picture shows.
  const startX = (perspective ? (-width * surface.width) / 2 : view.left) + width * (0.5 + 1 / 1024);
  const startY = (perspective ? (-height * surface.height) / 2 : view.bottom) + height * (0.5 - 1 / 1024);
  const firstX = Math.ceil((Math.max(a.area.left, b.area.left, within.left) - startX) / width);
  const firstY = Math.ceil((Math.max(a.area.bottom, b.area.bottom, within.bottom) - startY) / height);
  const columns = Math.ceil((Math.min(a.area.right, b.area.right, within.right) - startX) / width) - firstX;
  const rows = Math.ceil((Math.min(a.area.top, b.area.top, within.top) - startY) / height) - firstY;
  if (!(columns > 0 && rows > 0 && columns + rows < Infinity)) return columns + rows === Infinity;

  const most = a.isHit || b.isHit || surface === GUESSED_SURFACE ? FEW_SAMPLES : MOST_SAMPLES;
  const [across, up] = [Math.ceil(columns / most), Math.ceil(rows / most)];
  // From the middle on, where most overlaps are found at once.
  for (let j = 0; j < rows; j += up) {
    const y = startY + (firstY + ((j + (rows >> 1)) % rows)) * height;
    for (let i = 0; i < columns; i += across) {
      const x = startX + (firstX + ((i + (columns >> 1)) % columns)) * width;
      if (a.showsAt(x, y) && b.showsAt(x, y)) return true;
    }
  }
  return false;
}

export function sharePixel(sequence: Sequence, first: number, second: number, within: Rectangle): boolean {
  const { end } = sequence;
  a.read(sequence, first);
  b.read(sequence, second);
  const isShared = scan(sequence, within);
  a.clear();
  b.clear();
  sequence.dropExtras(end);
  return isShared;
}
