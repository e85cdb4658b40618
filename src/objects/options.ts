import { Object3D, type Vector3 } from 'three';
import { report } from '../data/problems.js';
import { checkOptionName, parseOrRefuse, refuse } from './optionTypes.js';
import { followCopy, type Link } from './references.js';
import { ownRenderOrder } from './renderOrder.js';
import { type OptionTable, type OptionValues, type State, stateOf } from './State.js';
import { lendMatrices, WATCHED_FIELDS } from './watchedObject.js';

/** Ties a vector, a colour or the like to an option. A change in place then counts as setting that option. */
function tie(state: State, name: string, value: unknown): unknown {
  const notice = (): void => {
    if (state.vectors?.[name] === tied) state.values[name] = tied;
    state.changed(name);
  };
  const tied: unknown = state.table[name].watch?.(value, { notice }, state.object);
  if ((tied as Vector3).copy) {
    state.vectors ??= {};
    state.vectors[name] = tied;
  }
  return tied;
}

export function getOption(state: State, name: string): unknown {
  const value = state.values[name];
  if (value !== undefined) return value;
  const { initial, watch } = state.table[name];
  if (initial && watch) return state.vectors?.[name] ?? tie(state, name, initial);
  return state.inherited(name) ?? initial;
}

export function setOption(state: State, name: string, value: unknown): void {
  if (value === state.values[name]) return;
  const type = state.table[name];
  let parsed = value === undefined ? value : parseOrRefuse(state.object, name, type, value);
  if (type.watch) {
    const held = state.vectors?.[name] as Vector3 | undefined;
    const wanted = (parsed === undefined ? type.initial : parsed) as Vector3 | null;
    if (held && wanted) held.copy(wanted);
    else if (held) delete state.vectors?.[name];
    parsed &&= held ?? tie(state, name, parsed);
  }
  state.values[name] = parsed;
  state.changed(name);
}

/** Assigns a constructor's options in the table's order, so that `map` is in place before `frame` is checked. */
export function assignOptions(object: Object3D, options: object): void {
  const { table } = stateOf(object);
  const given = options as OptionValues;
  if (typeof options !== 'object' || !options || Array.isArray(options) || 'addEventListener' in options) {
    refuse(object, 'the argument', 'an object of options', options);
  }
  for (const name in given) checkOptionName(object, table, name);
  for (const name in table) if (given[name] !== undefined) Reflect.set(object, name, given[name]);
}

/** The options that the user has set, by assignment or in place. */
export const ownOptions = ({ table, values }: State): [string, unknown][] =>
  Object.keys(table).flatMap((name) => (values[name] === undefined ? [] : [[name, values[name]]]));

/** The library's prototypes, and their `updateMatrixWorld`s. */
const ours = new WeakSet<object>([Object3D.prototype.updateMatrixWorld]);

/** Whether an object works out its world matrix in a way of its own, as cameras and skinned meshes do. */
export const hasCustomUpdate = (object: Object3D): boolean => !ours.has(object.updateMatrixWorld);

const setterOf = (prototype: object | null, name: string): PropertyDescriptor['set'] =>
  prototype
    ? (Object.getOwnPropertyDescriptor(prototype, name)?.set ?? setterOf(Object.getPrototypeOf(prototype), name))
    : undefined;

/** A class field of a user's subclass hides the accessor of the same name. This passes its value on, and removes it. */
export function takeInClassFields(object: Object3D): void {
  if (ours.has(Object.getPrototypeOf(object))) return;
  const state = stateOf(object);
  for (const name of [...Object.keys(state.table), ...WATCHED_FIELDS, 'material', 'geometry']) {
    const field = Object.getOwnPropertyDescriptor(object, name);
    const set = field && setterOf(Object.getPrototypeOf(object), name);
    if (!set) continue;
    try {
      if (field.value !== undefined) set.call(object, field.value);
      Reflect.deleteProperty(object, name);
    } catch (error) {
      // This is in the middle of a render, which one object must not stop.
      report('ignored-option', object, `a class field hides it. Rename the field. ${(error as Error).message}`);
    }
  }
  // A subclass's methods hide accessors too.
  for (const name of ['onBeforeRender', 'onAfterRender'] as const)
    setterOf(Object.getPrototypeOf(object), name)?.call(object, object[name]);
}

function copy(this: Object3D, source: Object3D, recursive?: boolean): Object3D {
  const state = stateOf(this);
  const from = stateOf<State | undefined>(source);
  takeInClassFields(this);
  if (from) takeInClassFields(source);
  lendMatrices(source, () => lendMatrices(this, () => Object3D.prototype.copy.call(this, source, recursive)));
  this.renderOrder = ownRenderOrder(source);
  const links: Link[] = [];
  for (const name in state.table) {
    const target = from?.values[name] as Object3D | undefined;
    setOption(state, name, target);
    if (target && state.table[name].link === 'object') {
      links.push({ target, found: (twin) => state.values[name] === target && setOption(state, name, twin) });
    }
  }
  if (links.length > 0) followCopy(source, this, links);
  if (from !== state && from?.table === state.table) state.copy(from);
  return this;
}

/** Gives a class a validating accessor for each option, and a `copy()` that carries them. */
export function defineOptions(prototype: Object3D, table: OptionTable): void {
  ours.add(Object.assign(prototype, { copy })).add(prototype.updateMatrixWorld);
  for (const name in table) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: Object3D) {
        return getOption(stateOf(this), name);
      },
      set(this: Object3D, value: unknown) {
        setOption(stateOf(this), name, value);
      },
      // A class writes its own where animation makes one hot.
      ...Object.getOwnPropertyDescriptor(prototype, name),
    });
  }
}
