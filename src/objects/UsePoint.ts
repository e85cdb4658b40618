import { type Object3D, Vector3 } from 'three';
import { rootOf } from './family.js';
import { OptionsObject } from './OptionsObject.js';
import { assignOptions, defineOptions } from './options.js';
import { type VectorInput, vector } from './optionTypes.js';
import { defineWatched, watch } from './watchedObject.js';

export interface UsePointOptions {
  point?: VectorInput;
}

export interface UsePoint {
  /** Where a guest belongs, in this object's space. Default: `(0, 0, 0)`. */
  get point(): Vector3;
  set point(value: VectorInput);
}

/** A seat, bed or doorway among its host's parts. Guests draw at its place, and its children then draw over them. */
export class UsePoint extends OptionsObject {
  readonly isUsePoint = true;
  override readonly type: string = 'UsePoint';
  /** The SpriteSorts that have named it as host; weak, so that a removed guest can be collected. */
  private _visitors: WeakRef<OptionsObject>[] = [];
  /** How many of them still did when the list was last cleaned. */
  private _stayed = 0;

  static {
    defineOptions(UsePoint.prototype, { point: vector });
    defineWatched(UsePoint.prototype);
  }

  constructor(options: UsePointOptions = {}) {
    super();
    watch(this);
    assignOptions(this, options);
  }

  /** The actors in this scene whose `host` is this point. */
  get guests(): Object3D[] {
    const root = rootOf(this);
    return this._clean().flatMap(({ parent }) => (parent && rootOf(parent) === root ? parent : []));
  }

  /** Writes `point` to `target`, in world space. */
  getGuestPosition(target: Vector3 = new Vector3()): Vector3 {
    return this.localToWorld(target.copy(this.point));
  }

  /** @internal */
  _welcome(sort: OptionsObject): void {
    if (this._visitors.push(new WeakRef(sort)) > 2 * this._stayed) this._clean();
  }

  /** Forgets those that have gone, and returns the rest. */
  private _clean(): OptionsObject[] {
    const sorts = new Set<OptionsObject>();
    this._visitors = this._visitors.filter((visitor) => {
      const sort = visitor.deref();
      return sort?._values.host === this && !sorts.has(sort) && sorts.add(sort);
    });
    this._stayed = sorts.size;
    return [...sorts];
  }
}
