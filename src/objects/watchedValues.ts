// Vectors, colours and arrays that report a change in place, so that handing one out costs nothing afterwards.
import { Color, Vector2, Vector3 } from 'three';
import { type Listener, RESTYLED } from './State.js';

type Watch<T> = (value: T, listener: Listener, change?: number) => T;

/**
 * The components are own, enumerable accessors and the rest is private, so the result compares, spreads and prints as
 * any other of its class. Its `clone()` is a plain one.
 */
function watching<T extends object>(Class: new () => T, [first, second, third]: string): Watch<T> {
  class Watched {
    #a: number;
    #b: number;
    #c: number;
    readonly #listener: Listener;
    readonly #change: number;

    static readonly accessors: (PropertyDescriptor & ThisType<Watched>)[] = [
      {
        enumerable: true,
        get() {
          return this.#a;
        },
        set(value) {
          if (value === this.#a) return;
          this.#a = value;
          this.#listener.notice(this.#change);
        },
      },
      {
        enumerable: true,
        get() {
          return this.#b;
        },
        set(value) {
          if (value === this.#b) return;
          this.#b = value;
          this.#listener.notice(this.#change);
        },
      },
      {
        enumerable: true,
        get() {
          return this.#c;
        },
        set(value) {
          if (value === this.#c) return;
          this.#c = value;
          this.#listener.notice(this.#change);
        },
      },
    ];

    constructor(value: Record<string, number>, listener: Listener, change: number) {
      this.#a = value[first];
      this.#b = value[second];
      this.#c = third ? value[third] : 0;
      this.#listener = listener;
      this.#change = change;
      if (first === 'r') Object.assign(this, { isColor: true });
      Object.defineProperty(this, first, Watched.accessors[0]);
      Object.defineProperty(this, second, Watched.accessors[1]);
      if (third) Object.defineProperty(this, third, Watched.accessors[2]);
    }
  }
  Object.setPrototypeOf(Watched.prototype, Class.prototype).constructor = Class;
  return (value, listener, change = RESTYLED) => new Watched(value as never, listener, change) as T;
}

export const watchVector2 = watching(Vector2, 'xy');
export const watchVector3 = watching(Vector3, 'xyz');
export const watchColor = watching(Color, 'rgb');

/** Calls back after each assignment to one of an object's fields or an array's items. */
export const watchFields = <T extends object>(target: T, assigned: (key: keyof T) => void): T =>
  new Proxy(target, {
    set(_, key, value): boolean {
      const isSet = Reflect.set(target, key, value);
      assigned(key as keyof T);
      return isSet;
    },
  });
