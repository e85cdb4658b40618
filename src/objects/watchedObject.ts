import { Layers, Object3D, Vector3 } from 'three';
import type { Node } from '../sort/Node.js';
import { defineLazyWorldMatrix } from './lazyWorldMatrix.js';

// The library's own objects tell the sorter when they change, so that it need not look at each of them in every frame.

/** What an object reports. The first two are quicker to follow up. */
export const POSITION = 1;
const CHILDREN = 2;
export const ANYTHING = 4;

type Watched = Object3D & { _node?: Node | null } & Record<string, unknown>;

/** What the sorter reads of an object, besides its transform, its layers and its children. */
const PROPERTIES = [
  'parent',
  'visible',
  'renderOrder',
  'castShadow',
  'receiveShadow',
  'pivot',
  'matrixAutoUpdate',
  'matrixWorldAutoUpdate',
  'matrixWorldNeedsUpdate',
  'onBeforeRender',
  'onAfterRender',
  'layers',
  'children',
];

/** How three.js keeps a rotation and its quaternion in step. */
interface Turn {
  _onChangeCallback(): void;
  _onChange(callback: () => void): void;
}

interface WatchedVector extends Vector3 {
  _owner: Watched;
  _report: number;
  _x: number;
  _y: number;
  _z: number;
}

const hidden = (value: unknown): PropertyDescriptor => ({ value, writable: true });

/** x, y and z are enumerable and the rest is not, so that the vector compares, spreads and prints as any other. */
const VECTOR: PropertyDescriptorMap & ThisType<WatchedVector> = {
  _owner: hidden(null),
  _report: hidden(0),
  _x: hidden(0.5),
  _y: hidden(0.5),
  _z: hidden(0.5),
  x: {
    enumerable: true,
    get() {
      return this._x;
    },
    set(x) {
      if (x !== this._x) this._owner._node?.touch(this._report);
      this._x = x;
    },
  },
  y: {
    enumerable: true,
    get() {
      return this._y;
    },
    set(y) {
      if (y !== this._y) this._owner._node?.touch(this._report);
      this._y = y;
    },
  },
  z: {
    enumerable: true,
    get() {
      return this._z;
    },
    set(z) {
      if (z !== this._z) this._owner._node?.touch(this._report);
      this._z = z;
    },
  },
};

function watchVector(owner: Object3D, name: 'position' | 'scale', initial: number): void {
  const vector: WatchedVector = Object.create(Vector3.prototype, VECTOR);
  vector._owner = owner as Watched;
  vector._report = name === 'position' ? POSITION : ANYTHING;
  vector._x = vector._y = vector._z = initial;
  Object.defineProperty(owner, name, { value: vector });
}

// Layers' constructor assigns the mask before these fields exist.
const WatchedLayers = /* @__PURE__ */ (() => {
  class WatchedLayers extends Layers {
    declare _owner?: Watched;
    declare _mask: number;
  }
  Object.defineProperty(WatchedLayers.prototype, 'mask', {
    get(this: WatchedLayers) {
      return this._mask;
    },
    set(this: WatchedLayers, mask: number) {
      this._mask = mask;
      this._owner?._node?.touch(ANYTHING);
    },
  });
  return WatchedLayers;
})();

/** For a class whose constructor calls `watch`. */
export function defineWatched(prototype: Object3D): void {
  defineLazyWorldMatrix(prototype);
  for (const name of PROPERTIES) {
    const key = `$${name}`;
    Object.defineProperty(prototype, key, hidden((Object3D.prototype as Watched)[name]));
    Object.defineProperty(prototype, name, {
      get(this: Watched) {
        // Whoever has the array may change it.
        if (name === 'children') this._node?.touch(CHILDREN);
        return this[key];
      },
      set(this: Watched, value: unknown) {
        if (value !== this[key]) this._node?.touch(ANYTHING);
        this[key] = value;
      },
    });
  }
}

export function watch(object: Object3D): void {
  watchVector(object, 'position', 0);
  watchVector(object, 'scale', 1);
  object.layers = Object.assign(new WatchedLayers(), { _owner: object });
  for (const turn of [object.rotation, object.quaternion] as unknown as Turn[]) {
    const keepInStep = turn._onChangeCallback;
    turn._onChange(() => {
      keepInStep();
      (object as Watched)._node?.touch(ANYTHING);
    });
  }
}

/** Whether every change reaches the sorter. A subclass's field, or a `Layers` that is shared, gets past the accessors. */
export function isWatched(object: Object3D): boolean {
  if ((object.layers as { _owner?: Object3D })._owner !== object) return false;
  for (let i = 0; i < PROPERTIES.length; i++) if (Object.hasOwn(object, PROPERTIES[i])) return false;
  return true;
}
