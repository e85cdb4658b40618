// Keeps what is drawn in its turn in step with transparent things outside the sorter.
import { Box3, type Mesh, type Object3D, Vector3 } from 'three';
import { localBox } from '../data/localBox.js';
import { createCells, Grid } from '../list/Grid.js';
import type { Sequence } from '../list/Sequence.js';
import type { View } from '../list/View.js';
import { rootOf } from '../objects/family.js';

const grid = new Grid();
const cells = createCells();

const box = new Box3();
const point = new Vector3();

/** A transparent thing outside the sorter. */
export interface Outsider {
  /** What three.js sorts it by. */
  depth: number;
  /** In a tilted view, where a ground through its highest point meets the camera's axis. */
  top: number;
}

function topOf(mesh: Mesh, view: View): number {
  if (!view.tilted || !mesh.isMesh) return Infinity;
  const { min, max } = box.copy(localBox(mesh)).applyMatrix4(mesh.matrixWorld);
  return Math.max(...[min, max].map((corner) => view.groundBelow(Float64Array.from(corner), 0)));
}

/** In the order of their depth. */
export function findOutsiders(sorter: Object3D, view: View): Outsider[] {
  const outsiders: Outsider[] = [];
  const visit = (object: Object3D): void => {
    if (!object.visible || object === sorter) return;
    const { material } = object as Mesh;
    if (Array.isArray(material) ? material.some((each) => each?.transparent) : material?.transparent) {
      const { geometry, matrixWorld } = object as Mesh;
      if (geometry?.boundingSphere === null) geometry.computeBoundingSphere();
      // three.js takes the middle of a mesh's geometry, and not its position.
      const middle = point.copy(geometry?.boundingSphere?.center ?? point.setScalar(0)).applyMatrix4(matrixWorld);
      outsiders.push({ depth: view.zAxis.dot(middle) - view.eye.z, top: topOf(object as Mesh, view) });
    }
    object.children.forEach(visit);
  };
  visit(rootOf(sorter));
  return outsiders.sort((a, b) => a.depth - b.depth);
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
