import { type JSONMeta, Object3D, type Object3DJSON } from 'three';
import { saveObject } from '../save/saveObject.js';
import type { Node } from '../sort/Node.js';
import type { OptionValues } from './options.js';

/** The base of the library's objects that are not meshes. */
export class OptionsObject extends Object3D {
  /** @internal */
  _values: OptionValues = {};
  /** @internal */
  _exposed = false;
  /** @internal */
  _node: Node | null = null;

  override toJSON(meta?: JSONMeta): Object3DJSON {
    return saveObject(this, meta);
  }
}
