import type { Object3D } from 'three';
import { FrameList, grown } from '../data/growth.js';
import type { Node } from './Node.js';

/** Puts offsets into the world matrices of the user's objects, and takes them out again. */
export class Shifts {
  private readonly objects = new FrameList<Object3D>();
  /** Each one's translation, before and after. */
  private numbers = new Float64Array(6);

  add(node: Node): void {
    if (node.lazy && node.object.matrixWorldAutoUpdate) return;
    const { elements } = node.object.matrixWorld;
    const at = this.objects.length * 6;
    this.objects.push(node.object);
    if (at === this.numbers.length) this.numbers = grown(this.numbers, at + 6);
    const { numbers } = this;
    for (let i = 0; i < 3; i++) numbers[at + i] = elements[12 + i];
    node.owner?.addOffset(node, elements);
    for (let i = 0; i < 3; i++) numbers[at + 3 + i] = elements[12 + i];
  }

  /** Leaves alone a matrix that someone has rewritten since. */
  clear(): void {
    const { numbers } = this;
    if (this.objects.length === 0) return;
    const objects = this.objects.trim();
    for (let i = 0; i < objects.length; i++) {
      const { elements } = objects[i].matrixWorld;
      const at = i * 6;
      if (elements[12] !== numbers[at + 3] || elements[13] !== numbers[at + 4] || elements[14] !== numbers[at + 5])
        continue;
      for (let axis = 0; axis < 3; axis++) elements[12 + axis] = numbers[at + axis];
    }
    this.objects.length = 0;
  }

  /** Lets go of the objects of earlier sorts. */
  trim(): void {
    this.objects.trim();
  }
}
