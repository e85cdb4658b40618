import { Matrix3, Vector3 } from 'three';
import type { Picture } from '../data/Picture.js';
import { ACROSS, FRAME, SHAPE_SIZE, UP } from './DrawList.js';
import type { Sequence } from './Sequence.js';

const point = new Vector3();

/** The sprite at a place, as the view sees it: which of its texels lies at a point of the screen. */
export class Stencil {
  /**
   * Takes a point of the view to texels from the frame's bottom left, times the result's z. The point is (x, y, 1), or
   * in perspective any on its ray.
   */
  readonly toTexels = new Matrix3();
  readonly frame = new Float32Array(4);
  picture: Picture | null = null;
  private z = 1;

  read(sequence: Sequence, place: number): this {
    const { list, view } = sequence;
    const { data } = list.rows.shapes;
    const { frame, toTexels } = this;
    const { elements } = toTexels;
    const row = sequence.row[place];
    const at = row * SHAPE_SIZE;
    for (let i = 0; i < 4; i++) frame[i] = data[at + FRAME + i];
    for (let i = 0; i < 3; i++) {
      const axis = i === 0 ? view.xAxis : i === 1 ? view.yAxis : view.zAxis;
      const isDropped = i === 2 && !view.perspective;
      const across = isDropped ? 0 : sequence.edgeAlong(row, ACROSS, axis);
      const up = isDropped ? 0 : sequence.edgeAlong(row, UP, axis);
      const anchor = isDropped ? 1 : (i === 0 ? sequence.x : i === 1 ? sequence.y : sequence.z)[place];
      elements[i] = across / frame[2];
      elements[3 + i] = up / frame[3];
      elements[6 + i] = anchor - across * data[at + ACROSS + 3] - up * data[at + UP + 3];
    }
    toTexels.invert();
    this.picture = list.pictures.byId[list.rows.picture[row]] ?? null;
    this.z = view.perspective ? -1 : 1;
    return this;
  }

  /** The texture's own alpha at a point of the view. In perspective, that is a point at z = -1. */
  alphaAt(x: number, y: number): number {
    const { frame } = this;
    point.set(x, y, this.z).applyMatrix3(this.toTexels);
    const across = point.x / point.z;
    const down = frame[3] - point.y / point.z;
    if (!(point.z > 0 && across >= 0 && across < frame[2] && down >= 0 && down < frame[3])) return 0;
    return this.picture?.alphaAt(frame[0] + across, frame[1] + down) ?? 1;
  }
}
