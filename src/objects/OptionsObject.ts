import { type JSONMeta, Object3D, type Object3DJSON } from 'three';
import { saveObject } from './saveObject.js';

/** The base of the library's objects that are not meshes. */
export class OptionsObject extends Object3D {
  /** An `Object3D` has no such method in the older releases of three.js. */
  override dispose(): void {
    super.dispose?.();
  }

  override toJSON(meta?: JSONMeta): Object3DJSON {
    return saveObject(this, meta);
  }
}
