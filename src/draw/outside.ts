// Keeps what is drawn in its turn in step with transparent things outside the sorter.
import type { Mesh, Object3D } from 'three';
import { createCells, Grid } from '../list/Grid.js';
import type { Sequence } from '../list/Sequence.js';
import { dotAt, type View } from '../list/View.js';
import { rootOf } from '../objects/family.js';

const grid = new Grid();
const cells = createCells();

/** The depths by which three.js sorts the transparent things outside a sorter, in rising order. */
export function outsideDepths(sorter: Object3D, view: View): number[] {
  const depths: number[] = [];
  const visit = (object: Object3D): void => {
    if (!object.visible || object === sorter) return;
    const { material } = object as Mesh;
    if (Array.isArray(material) ? material.some((each) => each?.transparent) : material?.transparent) {
      depths.push(dotAt(view.zAxis, object.matrixWorld.elements, 12) - view.eye.z);
    }
    object.children.forEach(visit);
  };
  visit(rootOf(sorter));
  return depths.sort((a, b) => a - b);
}

/** Raises each place's value to that of any earlier place which it may overlap. A stable sort by them is then safe. */
export function raiseOverEarlier(sequence: Sequence, places: Int32Array, count: number, values: Float64Array): void {
  sequence.measureAll();
  grid.fit(sequence.view);
  cells.fill(-Infinity);
  for (let i = 0; i < count; i++) {
    const place = places[i];
    grid.cover(sequence.edges, place * 4);
    values[place] = grid.highest(cells, values[place]);
    grid.raise(cells, values[place]);
  }
}
