// 'render-order' mode promises to set `renderOrder`. The user's own value is kept here meanwhile.
import type { Object3D } from 'three';
import { stateOf } from './State.js';
import { fieldsOf } from './watchedObject.js';

const lent = new WeakMap<Object3D, { own: number; given: number }>();

/** The `renderOrder` that the user has set. */
export function ownRenderOrder(object: Object3D): number {
  const { renderOrder } = fieldsOf(object);
  const record = renderOrder !== 0 && lent.get(object);
  return record && renderOrder === record.given ? record.own : renderOrder;
}

/** `given` is 1 or more. */
export function giveRenderOrder(object: Object3D, given: number): void {
  const own = ownRenderOrder(object);
  if (!lent.has(object) && !stateOf(object)) hideFromCopies(object);
  lent.set(object, { own, given });
  fieldsOf(object).renderOrder = given;
}

export function restoreRenderOrder(object: Object3D): void {
  if (!lent.has(object)) return;
  fieldsOf(object).renderOrder = ownRenderOrder(object);
  lent.delete(object);
  for (const name of COPIERS) if (object[name] === WITH_OWN_ORDER[name]) Reflect.deleteProperty(object, name);
}

const COPIERS = ['toJSON', 'clone'] as const;

const withOwnOrder = (name: string) =>
  function (this: Object3D, ...parameters: unknown[]): never {
    const given = this.renderOrder;
    this.renderOrder = ownRenderOrder(this);
    try {
      return Object.getPrototypeOf(this)[name].apply(this, parameters) as never;
    } finally {
      this.renderOrder = given;
    }
  };

const WITH_OWN_ORDER = { toJSON: withOwnOrder('toJSON'), clone: withOwnOrder('clone') };

/** three.js would copy our value from a mesh of the user's, where it would pass for theirs. Only these calls can tell. */
function hideFromCopies(object: Object3D): void {
  for (const name of COPIERS) {
    if (Object.hasOwn(object, name)) continue;
    Object.defineProperty(object, name, { value: WITH_OWN_ORDER[name], configurable: true, writable: true });
  }
}
