import { applyProps, type ThreeElement, useStore } from '@react-three/fiber';
import {
  createElement,
  type ReactElement,
  type Ref,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { Object3D } from 'three';
import { type OptionValues, stateOf } from '../objects/State.js';

/** What React Three Fiber allows on any object, with the class's options in the forms that its constructor takes. */
export type ElementProps<T extends Object3D, Options = unknown> = Options &
  Omit<ThreeElement<new () => T>, keyof Options | 'args' | 'dispose' | 'ref'> & { ref?: Ref<T> | undefined };

const isLiteral = (value: unknown): value is OptionValues =>
  Array.isArray(value) || (value as object | null)?.constructor === Object;

/** Arrays and plain objects are compared by content, since JSX makes new ones on every render. */
function isSame(a: unknown, b: unknown): boolean {
  if (!isLiteral(a) || !isLiteral(b)) return Object.is(a, b);
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}

/** One object for the life of a component. */
export function useObject<T extends Object3D>(Class: new () => T): T {
  return useState(() => new Class())[0];
}

/**
 * Mounts an object, and sets its options through its own setters. React Three Fiber would write into vectors unchecked,
 * ignore `undefined`, and reset a removed prop to the built-in default where the sorter's `defaults` should apply.
 */
export function useElement(object: Object3D, { ref, ...props }: { ref?: unknown }): ReactElement {
  const { table } = stateOf(object);
  const store = useStore();
  const applied = useRef<OptionValues>({});
  const options: OptionValues = {};
  const others: OptionValues = {};
  for (const [name, value] of Object.entries(props)) {
    // React Three Fiber gives a `map` its colour space, and sets it before the effect below checks `frame` against it.
    if (value !== undefined) (Object.hasOwn(table, name) && name !== 'map' ? options : others)[name] = value;
  }

  useLayoutEffect(() => {
    for (const name in table) {
      if (isSame(options[name], applied.current[name])) continue;
      Object.assign(object, { [name]: options[name] });
      // A prop such as `color-g` comes after the whole.
      applyProps(object, Object.fromEntries(Object.entries(others).filter(([key]) => key.startsWith(`${name}-`))));
      store.getState().invalidate();
    }
    applied.current = options;
  });
  // After that effect, so that a ref's callback finds the options set.
  useImperativeHandle(ref as Ref<Object3D>, () => object, [object]);

  useEffect(() => {
    // StrictMode disposes and then mounts the same object again, and a disposed helper has let go of its sorter.
    if (applied.current.sorter) Object.assign(object, { sorter: applied.current.sorter });
    store.getState().invalidate();
    return () => object.dispose();
  }, [object, store]);

  return createElement('primitive', { ...others, object });
}
