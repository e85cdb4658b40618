import { type Camera, Matrix4, type Object3D } from 'three';
import type { Part } from '../sort/Part.js';

const sorted = new Matrix4();

/** Takes a part's offset out while its shadow is drawn, or the shadow would slide as its rank changed. */
export function guardShadow(part: Part): void {
  const { node } = part;
  const { object } = node;
  const { onBeforeShadow, onAfterShadow } = object;
  const before: Object3D['onBeforeShadow'] = (...rest) => {
    onBeforeShadow.apply(object, rest);
    sorted.copy(object.matrixWorld);
    node.writeWorld(object.matrixWorld);
    object.modelViewMatrix.multiplyMatrices((rest[3] as Camera).matrixWorldInverse, object.matrixWorld);
  };
  const after: Object3D['onAfterShadow'] = (...rest) => {
    object.matrixWorld.copy(sorted);
    onAfterShadow.apply(object, rest);
  };
  object.onBeforeShadow = before;
  object.onAfterShadow = after;
  part.unguard = () => {
    if (object.onBeforeShadow === before) object.onBeforeShadow = onBeforeShadow;
    if (object.onAfterShadow === after) object.onAfterShadow = onAfterShadow;
  };
}
