import { Object3D, type Vector3 } from 'three';
import type { Node } from '../sort/Node.js';
import {
  checkOptionName,
  type OptionTable,
  type OptionType,
  type OptionValues,
  parseOrRefuse,
  refuse,
} from './optionTypes.js';
import { followCopy, type Link } from './references.js';

export type { OptionValues };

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
const handedOut = new WeakSet<object>();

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
  // Someone may hold the vector, so it stays the same object.
  const wanted = (parsed === undefined ? type.initial : parsed) as Vector3 | null;
  if (wanted && isOwnObject(type, current) && current.copy) {
    current.copy(wanted);
    if (parsed) handedOut.delete(current);
    else handedOut.add(current);
  } else object._values[name] = parsed;
  object._changed?.(name);
}

/** Assigns a constructor's options in the table's order, so that `map` is in place before `frame` is checked. */
export function assignOptions(target: Object3D, options: object): void {
  const object = target as Configurable & OptionValues;
  const given = options as OptionValues;
  if (typeof options !== 'object' || !options || Array.isArray(options) || 'addEventListener' in options) {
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
  const given = Object.fromEntries(source._values ? ownOptions(source) : []);
  const links: Link[] = [];
  for (const name in this._table) {
    const target = given[name] as Object3D | undefined;
    setOption(this, name, target);
    if (target && this._table[name].link === 'object') {
      links.push({ target, found: (twin) => this._values[name] === target && setOption(this, name, twin) });
    }
  }
  if (links.length > 0) followCopy(source, this, links);
  if (source !== this && source._table === this._table) this._copied?.(source);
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
