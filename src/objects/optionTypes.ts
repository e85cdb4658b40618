import { Color, type ColorRepresentation, type Object3D, Vector2, Vector3 } from 'three';
import { nameOf } from '../data/problems.js';
import { INHERITED, type OptionTable, type OptionType, type OptionValues, RECLASSIFIED, RESTYLED } from './State.js';
import { watchColor, watchFields, watchVector2, watchVector3 } from './watchedValues.js';

/** A three.js vector, or its components. A missing z is 0. */
export type VectorInput = { x: number; y: number; z?: number } | readonly number[];

/** An object of the library's, as an error names it. */
export type Named = Pick<Object3D, 'type' | 'name' | 'id'>;

function describe(value: unknown, depth = 0): string {
  if (typeof value === 'string') return `'${value.slice(0, 80)}'`;
  if (typeof value !== 'object' || !value) return String(value);
  if ((value as Object3D).isObject3D) return nameOf(value as Object3D);
  if (depth > 1) return '...';
  if (Array.isArray(value)) return `[${Array.from(value.slice(0, 8), (item) => describe(item, depth + 1)).join(', ')}]`;
  if (!isPlainObject(value) && !('x' in value)) return `a ${value.constructor.name}`;
  const entries = Object.entries(value).slice(0, 4);
  return `{ ${entries.map(([key, item]) => `${key}: ${describe(item, depth + 1)}`).join(', ')} }`;
}

/** An object literal, from this window or another. */
export const isPlainObject = (value: unknown): value is OptionValues =>
  typeof value === 'object' && !!value && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value);

export function refuse(owner: Named, name: string, expects: string, value: unknown): never {
  throw new RangeError(`${owner.type} ${nameOf(owner)}: ${name} must be ${expects}, but got ${describe(value)}.`);
}

export function parseOrRefuse<T>(owner: Named, name: string, type: OptionType<T>, value: unknown): T {
  const parsed = type.parse(value);
  if (parsed === undefined) refuse(owner, name, type.expects, value);
  return parsed;
}

export function checkOptionName(owner: Object3D, table: OptionTable, name: string, what = 'an option'): void {
  if (!Object.hasOwn(table, name)) refuse(owner, what, `one of ${Object.keys(table).join(', ')}`, name);
}

/** An option that is an object of options. Each is checked as it is set, and one that is unset takes its `fallback`. */
export const nested = (name: string, table: OptionTable, fallback: OptionValues = {}): OptionType<OptionValues> => ({
  ...checked<OptionValues>({}, `an object with any of ${Object.keys(table).join(', ')}`, isPlainObject),
  watch(given, listener, owner) {
    const values: OptionValues = {};
    const assign = (key: string, value = fallback[key]): void => {
      checkOptionName(owner, table, key, `${name}.${key}`);
      if (value === undefined) return void delete values[key];
      const parsed = parseOrRefuse(owner, `${name}.${key}`, table[key], value);
      values[key] = (parsed && table[key].watch?.(parsed, listener, owner)) || parsed;
    };
    const set = (_: unknown, key: string, value?: unknown): true => {
      assign(key, value);
      listener.notice(RESTYLED);
      return true;
    };
    for (const [key, value] of Object.entries({ ...fallback, ...given })) assign(key, value);
    return new Proxy<OptionValues>(values, { set, deleteProperty: set });
  },
});

export const isFiniteNumber = Number.isFinite as (value: unknown) => value is number;

/** An array, or a typed one such as an interpolant gives. */
export const isList = (value: unknown): value is number[] => Array.isArray(value) || ArrayBuffer.isView(value);

export const checked = <T>(initial: T, expects: string, test: (value: T) => unknown): OptionType<T> => ({
  initial,
  expects,
  parse: (value) => (test(value as T) ? (value as T) : undefined),
});

export const orNull = <T>(type: OptionType<T>): OptionType<T | null> => ({
  ...type,
  initial: null,
  expects: `${type.expects}, or null`,
  parse: (value) => (value === null ? null : type.parse(value)),
});

export const flag = (initial: boolean): OptionType<boolean> =>
  checked(initial, 'true or false', (value) => typeof value === 'boolean');

export const oneOf = (...choices: string[]): OptionType<string> =>
  checked(choices[0], `one of '${choices.join("', '")}'`, (value) => choices.includes(value));

export const finite = checked(0, 'a finite number', isFiniteNumber);
const integer = checked(0, 'an integer', Number.isSafeInteger);
export const sortLayer = { ...orNull(integer), change: INHERITED };
export const zIndex = { ...integer, change: INHERITED };
export const nonNegative = checked(0, 'a number, 0 or more', (value) => typeof value === 'number' && value >= 0);
export const length = checked(0, 'a finite number, 0 or more', (value) => isFiniteNumber(value) && value >= 0);
export const positive = checked(1, 'a finite number above 0', (value) => isFiniteNumber(value) && value > 0);
/** Tweens and smooth keyframes overshoot, so it is clamped. */
export const fraction: OptionType<number> = {
  initial: 1,
  expects: 'a number from 0 to 1',
  parse: (value) => (isFiniteNumber(value) ? Math.max(0, Math.min(1, value)) : undefined),
};
export const depthScale = checked<number | 'auto'>(
  'auto',
  "'auto' or a finite number",
  (value) => value === 'auto' || isFiniteNumber(value),
);

export const vector: OptionType<Vector3> = {
  initial: new Vector3(),
  expects: 'a vector or an array of 2 or 3 finite numbers',
  watch: (value, listener) => watchVector3(value, listener),
  parse(value) {
    const given = Object(value);
    const [x, y, z = 0, extra] = isList(value) ? value : [given.x, given.y, given.z];
    return isFiniteNumber(x) && isFiniteNumber(y) && isFiniteNumber(z) && extra === undefined
      ? new Vector3(x, y, z)
      : undefined;
  },
};

export const axis = orNull(vector);

export const anchor: OptionType<Vector2> = {
  initial: new Vector2(0.5, 0),
  expects: 'a vector or an array of 2 finite numbers',
  watch: (value, listener) => watchVector2(value, listener),
  parse(value) {
    const point = vector.parse(value);
    return point && new Vector2(point.x, point.y);
  },
};

export const color: OptionType<Color> = {
  initial: new Color(),
  expects: 'a Color, a hex number or a CSS colour',
  watch: (value, listener) => watchColor(value, listener),
  parse(value) {
    // Color.set() leaves the colour alone when it cannot read the value.
    const result = new Color(NaN, NaN, NaN);
    if (isList(value)) result.fromArray(value);
    else if (typeof value !== 'number' || (value & 0xffffff) === value) result.set(value as ColorRepresentation);
    return isFiniteNumber(result.r + result.g + result.b) ? result : undefined;
  },
};

export const footprint = orNull<Vector3[]>({
  initial: [],
  expects: 'two or more points',
  watch(points, listener) {
    const watched = points.map((point) => watchVector3(point, listener));
    return watchFields(watched, () => listener.notice(RESTYLED));
  },
  parse(value) {
    const points = Array.isArray(value) ? value.map(vector.parse) : [];
    return points.length > 1 && points.every(Boolean) ? (points as Vector3[]) : undefined;
  },
});

export const reference = orNull<Object3D | null>({
  ...checked<Object3D | null>(null, 'an Object3D', (value) => value?.isObject3D),
  link: 'object',
  change: RECLASSIFIED,
});
