import type { Object3D } from 'three';

const FIELDS = ['static', 'parent'] as const;

const field = (value: unknown): PropertyDescriptor => ({ value, writable: true, enumerable: true, configurable: true });

/** By object, what its sorter wants to hear. */
const sleepers = new WeakMap<Object3D, () => void>();

/**
 * Calls `woken` once a static object of the user's has its flag cleared or changes parent. three.js has no event for
 * the first, and looking for it would cost what `static` is there to save, so the two fields are accessors till then.
 */
export function sleep(object: Object3D, woken: () => void): void {
  wake(object);
  sleepers.set(object, woken);
  for (const name of FIELDS) {
    const value = object[name];
    const set = (next: unknown): void => {
      if (next === value) return;
      wake(object);
      Reflect.set(object, name, next);
    };
    Object.defineProperty(object, name, { get: () => value, set, enumerable: true, configurable: true });
  }
}

export function wake(object: Object3D): void {
  const woken = sleepers.get(object);
  if (!woken) return;
  sleepers.delete(object);
  for (const name of FIELDS) Object.defineProperty(object, name, field(object[name]));
  woken();
}
