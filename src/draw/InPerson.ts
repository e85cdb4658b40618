import type { Object3D } from 'three';
import type { Sequence } from '../list/Sequence.js';
import { type Fields, fieldsOf } from '../objects/watchedObject.js';

/**
 * Some passes ask which object they are drawing, as WebGPURenderer's outline does, so no instance or stand-in will do.
 * For such a render alone, each part is listed itself, with its offset and without its children.
 */
export class InPerson {
  private readonly saved = new Map<Fields, Partial<Fields>>();

  constructor(private readonly sequence: Sequence) {}

  /** The object at a place, ready to be listed until `restore`. */
  lend(place: number, lift: number): Object3D {
    const { list, row, view } = this.sequence;
    const object = list.rows.objects[row[place]] as Object3D;
    const { matrixWorld } = object;
    const fields = fieldsOf(object);
    const moved = matrixWorld.clone();
    const elevation = list.rows.elevation[row[place]];
    for (let i = 0; i < 3; i++)
      moved.elements[12 + i] += view.zAxis.getComponent(i) * lift + view.liftAxis.getComponent(i) * elevation;
    this.saved.set(fields, { matrixWorld, children: fields.children });
    Object.assign(fields, { matrixWorld: moved, children: [] });
    return object;
  }

  restore(): void {
    for (const [fields, own] of this.saved) Object.assign(fields, own);
    this.saved.clear();
  }
}
