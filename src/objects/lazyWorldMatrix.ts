import type { Matrix4, Object3D } from 'three';
import type { Node } from '../sort/Node.js';

export interface LazyObject extends Object3D {
  _node: Node | null;
  _matrixWorld: Matrix4;
  /** The sorter's stamp when `_matrixWorld` was last filled in. */
  _stamp: number;
}

/** Fills `matrixWorld` in when it is read. Most never are, and writing them all would cost more than the sort. */
export function defineLazyWorldMatrix(prototype: Object3D): void {
  Object.defineProperty(prototype, 'matrixWorld', {
    get(this: LazyObject) {
      const node = this._node;
      if (node && this._stamp !== node.mirror.stamp) {
        this._stamp = node.mirror.stamp;
        node.writeSortedWorld(this._matrixWorld);
      }
      return this._matrixWorld;
    },
    set(this: LazyObject, matrix: Matrix4) {
      this._matrixWorld = matrix;
      this._node ??= null;
      this._stamp ??= 0;
    },
  });
}
