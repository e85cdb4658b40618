import { type Object3D, Vector3 } from 'three';
import { rootOf } from './family.js';
import { OptionsObject } from './OptionsObject.js';
import { assignOptions, defineOptions } from './options.js';
import { type VectorInput, vector } from './optionTypes.js';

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
  /** @internal The SpriteSorts that name it as host; weak, so that a removed guest can be collected. */
  _visitors: WeakRef<OptionsObject>[] = [];

  static {
    defineOptions(UsePoint.prototype, { point: vector });
  }

  constructor(options: UsePointOptions = {}) {
    super();
    assignOptions(this, options);
  }

  /** The actors in this scene whose `host` is this point. */
  get guests(): Object3D[] {
    return this._visitors.flatMap((visitor) => {
      const sort = visitor.deref();
      return sort?._values.host === this && sort.parent && rootOf(sort) === rootOf(this) ? sort.parent : [];
    });
  }

  /** Writes `point` to `target`, in world space. */
  getGuestPosition(target: Vector3 = new Vector3()): Vector3 {
    return this.localToWorld(target.copy(this.point));
  }

  /** @internal */
  _welcome(sort: OptionsObject): void {
    const others = this._visitors.filter(
      (visitor) => visitor.deref() !== sort && visitor.deref()?._values.host === this,
    );
    this._visitors = [...others, new WeakRef(sort)];
  }
}
