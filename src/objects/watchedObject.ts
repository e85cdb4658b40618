// The library's own objects tell the sorter when they change, so that it need not look at each of them in every frame.
import { Layers, Object3D } from 'three';
import { INHERITED, MOVED, type OptionValues, RESTRUCTURED, RESTYLED, STATE, State, stateOf, TURNED } from './State.js';
import { watchVector3 } from './watchedValues.js';

/** What the sorter reads of an object besides its transform, and the kind of change that a new value is. */
const FIELDS = {
  parent: RESTRUCTURED,
  children: RESTRUCTURED,
  matrix: TURNED,
  matrixWorld: TURNED,
  matrixAutoUpdate: TURNED,
  matrixWorldAutoUpdate: TURNED,
  matrixWorldNeedsUpdate: TURNED,
  pivot: TURNED,
  layers: TURNED | RESTYLED,
  visible: INHERITED,
  static: INHERITED,
  renderOrder: RESTYLED,
  castShadow: RESTYLED,
  receiveShadow: RESTYLED,
  onBeforeRender: RESTYLED,
  onAfterRender: RESTYLED,
};

export const WATCHED_FIELDS = Object.keys(FIELDS);

/** The values behind the accessors. Reading and writing them here reports nothing. */
export type Fields = Pick<Object3D, keyof typeof FIELDS>;

/** The state of an object whose fields report their changes. They are all declared, which keeps them beside each other. */
export class WatchedState<Values = OptionValues> extends State<Values> implements Fields {
  parent!: Fields['parent'];
  children!: Fields['children'];
  matrix!: Fields['matrix'];
  matrixWorld!: Fields['matrixWorld'];
  matrixAutoUpdate!: boolean;
  matrixWorldAutoUpdate!: boolean;
  matrixWorldNeedsUpdate!: boolean;
  pivot!: Fields['pivot'];
  layers!: Layers;
  visible!: boolean;
  static!: boolean;
  renderOrder!: number;
  castShadow!: boolean;
  receiveShadow!: boolean;
  onBeforeRender = Object3D.prototype.onBeforeRender;
  onAfterRender = Object3D.prototype.onAfterRender;
  /** Someone has read `children`, and may have kept the array. */
  sharesChildren = false;
}

type Watched = Object3D & { [STATE]: WatchedState };

/** How three.js keeps a rotation and its quaternion in step. */
interface Turn {
  _onChangeCallback(): void;
  _onChange(callback: () => void): void;
}

class WatchedLayers extends Layers {
  // Layers' constructor assigns the mask before any field of ours would exist.
  declare owner?: State;
  declare bits: number;
}

Object.defineProperty(WatchedLayers.prototype, 'mask', {
  get(this: WatchedLayers) {
    return this.bits;
  },
  set(this: WatchedLayers, mask: number) {
    this.bits = mask;
    this.owner?.notice(RESTYLED);
  },
});

/** An object's fields, without the cost of its accessors or their side effects. */
export function fieldsOf(object: Object3D): Fields {
  const state = stateOf(object);
  return state instanceof WatchedState ? state : object;
}

/** A `Layers` that the user has assigned may be shared, and reports nothing. */
export const hasOwnLayers = (state: State): boolean => (state as { layers?: WatchedLayers }).layers?.owner === state;

/** Object3D's own ways of using `children`, which keep nothing. */
const WITH_CHILDREN: Partial<Object3D> & ThisType<Watched> = {
  add(...objects) {
    return lendChildren(this, () => Object3D.prototype.add.apply(this, objects));
  },
  remove(...objects) {
    return lendChildren(this, () => Object3D.prototype.remove.apply(this, objects));
  },
  traverse(callback) {
    callback(this);
    const { children } = this[STATE];
    for (let i = 0, { length } = children; i < length; i++) children[i].traverse(callback);
  },
};

function lendChildren<T>({ [STATE]: state }: Watched, use: () => T): T {
  const { sharesChildren } = state;
  const result = use();
  state.sharesChildren = sharesChildren;
  return result;
}

/** Gives a class its accessors. Its constructor must call `watch`. */
export function defineWatched(prototype: Object3D, createState: (object: never) => WatchedState<object>): void {
  Object.assign(prototype, WITH_CHILDREN);
  for (const [name, change] of Object.entries(FIELDS) as [keyof Fields, number][]) {
    const isMatrix = name === 'matrix' || name === 'matrixWorld';
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: Watched) {
        const state = this[STATE];
        // Whoever has the array may change it.
        if (name === 'children') {
          state.sharesChildren = true;
          state.notice(RESTRUCTURED);
        } else if (isMatrix && !state.sharesMatrices) {
          // Most matrices are never read, and writing them all would cost more than the sort.
          state.sharesMatrices = true;
          state.watcher?.writeMatrices(state.slot, true);
        }
        return state[name];
      },
      set(this: Watched, value: never) {
        // Object3D's constructor gets here before ours has begun.
        this[STATE] ??= createState(this as never) as never;
        const state = this[STATE];
        // Whoever assigns a matrix or an array has it as well as one who reads it.
        if ((isMatrix || name === 'children') && state[name]) void this[name];
        // A matrix that stops updating stays as the last sort has it.
        if (value === false && name.endsWith('AutoUpdate')) void this.matrix;
        if (value !== state[name]) state.notice(change);
        state[name] = value;
      },
    });
  }
}

export function watch(object: Object3D): void {
  const state = stateOf(object);
  Object.defineProperty(object, 'position', { value: watchVector3(object.position, state, MOVED) });
  Object.defineProperty(object, 'scale', { value: watchVector3(object.scale, state, TURNED) });
  object.layers = Object.assign(new WatchedLayers(), { owner: state });
  for (const turn of [object.rotation, object.quaternion] as unknown as Turn[]) {
    const keepInStep = turn._onChangeCallback;
    turn._onChange(() => {
      keepInStep();
      state.notice(TURNED);
    });
  }
}

/** Runs code of three.js's that reads an object's matrices but does not keep them. */
export function lendMatrices<T>(object: Object3D, read: () => T): T {
  const state = stateOf<State | undefined>(object);
  if (!state || state.sharesMatrices) return read();
  state.watcher?.writeMatrices(state.slot, false);
  state.sharesMatrices = true;
  try {
    return read();
  } finally {
    state.sharesMatrices = false;
  }
}
