import { type Object3D, Vector3 } from 'three';
import { rootOf } from './family.js';
import { OptionsObject } from './OptionsObject.js';
import { assignOptions, defineOptions } from './options.js';
import { type VectorInput, vector } from './optionTypes.js';
import { stateOf } from './State.js';
import { defineWatched, WatchedState, watch } from './watchedObject.js';

export interface UsePointOptions {
  point?: VectorInput;
}

export interface UsePoint {
  /** Where a guest belongs, in this object's space. Default: `(0, 0, 0)`. */
  get point(): Vector3;
  set point(value: VectorInput);
}

const OPTIONS = { point: vector };

export class SeatState extends WatchedState {
  /** The SpriteSorts that have named it as host; weak, so that a removed guest can be collected. */
  private visitors: WeakRef<Object3D>[] = [];
  /** How many of them still did when the list was last cleaned. */
  private stayed = 0;

  welcome(sort: Object3D): void {
    if (this.visitors.push(new WeakRef(sort)) > 2 * this.stayed) this.sitters();
  }

  /** Forgets the visitors that have gone, and returns the rest. */
  sitters(): Object3D[] {
    const sorts = new Set<Object3D>();
    this.visitors = this.visitors.filter((visitor) => {
      const sort = visitor.deref();
      return sort && stateOf(sort).values.host === this.object && !sorts.has(sort) && sorts.add(sort);
    });
    this.stayed = sorts.size;
    return [...sorts];
  }
}

/** A seat, bed or doorway among its host's parts. Guests draw at its place, and its children then draw over them. */
export class UsePoint extends OptionsObject {
  readonly isUsePoint = true;
  override readonly type: string = 'UsePoint';
  static {
    defineOptions(UsePoint.prototype, OPTIONS);
    defineWatched(UsePoint.prototype, (object) => new SeatState(object, OPTIONS));
  }

  constructor(options: UsePointOptions = {}) {
    super();
    watch(this);
    assignOptions(this, options);
  }

  /** The actors in this scene whose `host` is this point. */
  get guests(): Object3D[] {
    const root = rootOf(this);
    return stateOf<SeatState>(this)
      .sitters()
      .flatMap(({ parent }) => (parent && rootOf(parent) === root ? parent : []));
  }

  /** Writes `point` to `target`, in world space. */
  getGuestPosition(target: Vector3 = new Vector3()): Vector3 {
    return this.localToWorld(target.copy(this.point));
  }
}
