import { Object3D, type Vector3 } from 'three';
import type { Node } from '../sort/Node.js';
import { type OptionType, parseOrRefuse, refuse } from './optionTypes.js';
import { followCopy } from './references.js';

export type OptionTable = Record<string, OptionType>;
export type OptionValues = Record<string, unknown>;

/** The inner side of an object whose options are live properties. */
export interface Configurable extends Object3D {
  _table: OptionTable;
  /** The options that were set, and the vectors that were handed out. */
  _values: OptionValues;
  /** The user holds one of its vectors, which may now change without a word. */
  _exposed?: boolean;
  _node?: Node | null;
  _changed?(name: string): void;
  _inherited?(name: string): unknown;
  _copied?(source: Object3D): void;
}

/** Default vectors that were made only because someone looked at them. */
export const handedOut = new WeakSet<object>();

const isOwnObject = (type: OptionType, value: unknown): value is Vector3 =>
  typeof value === 'object' && value !== null && !type.link;

function getOption(object: Configurable, name: string, type: OptionType): unknown {
  let value = object._values[name];
  if (value === undefined) {
    if (!isOwnObject(type, type.initial)) return object._inherited?.(name) ?? type.initial;
    value = object._values[name] = type.initial.clone();
    handedOut.add(value as object);
  }
  if (!object._exposed && isOwnObject(type, value)) {
    object._exposed = true;
    object._changed?.('');
  }
  return value;
}

export function setOption(object: Configurable, name: string, value: unknown): void {
  const type = object._table[name];
  const current = object._values[name];
  const parsed = value === undefined ? value : parseOrRefuse(object, name, type, value);
  if (parsed === current) return;
  if (parsed && isOwnObject(type, current) && current.copy) handedOut.delete(current.copy(parsed as Vector3));
  else object._values[name] = parsed;
  object._changed?.(name);
}

export function checkOptionName(owner: Object3D, table: OptionTable, name: string): void {
  if (!Object.hasOwn(table, name)) refuse(owner, 'an option', `one of ${Object.keys(table).join(', ')}`, name);
}

/** Assigns a constructor's options in the table's order, so that `map` is in place before `frame` is checked. */
export function assignOptions(target: Object3D, options: object): void {
  const object = target as Configurable & OptionValues;
  const given = options as OptionValues;
  if (typeof options !== 'object' || !options || given.isObject3D || given.isTexture) {
    refuse(object, 'the argument', 'an object of options', options);
  }
  for (const name in given) checkOptionName(object, object._table, name);
  for (const name in object._table) if (given[name] !== undefined) object[name] = given[name];
}

/** The options that the user has set, by assignment or in place. */
export function ownOptions(object: Configurable): [string, unknown][] {
  return Object.entries(object._values).filter(
    ([name, value]) =>
      value !== undefined &&
      !(handedOut.has(value as object) && (value as Vector3).equals(object._table[name].initial as Vector3)),
  );
}

function copy(this: Configurable, source: Configurable, recursive?: boolean): Object3D {
  Object3D.prototype.copy.call(this, source, recursive);
  source._node?.copyUnsorted(this);
  for (const name in this._values) setOption(this, name, undefined);
  for (const [name, value] of source._values ? ownOptions(source) : []) {
    setOption(this, name, value);
    if (value && this._table[name].link === 'object') {
      followCopy(source, this, value as Object3D, (twin) => {
        if (this._values[name] === value) setOption(this, name, twin);
      });
    }
  }
  this._copied?.(source);
  return this;
}

/** Gives a class a validating accessor for each option, and a `copy()` that carries them. */
export function defineOptions(prototype: Object3D, table: OptionTable): void {
  Object.assign(prototype, { _table: table, copy });
  for (const [name, type] of Object.entries(table)) {
    // A class writes its own setter where animation makes it hot.
    const custom = Object.getOwnPropertyDescriptor(prototype, name)?.set;
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: Configurable) {
        return getOption(this, name, type);
      },
      set:
        custom ??
        function (this: Configurable, value: unknown) {
          setOption(this, name, value);
        },
    });
  }
}
