import type { Object3D } from 'three';

// The kinds of change, as dirty bits. They are the one way in which anything below a sorter is brought up to date.
/** Its position. */
export const MOVED = 1;
/** Its rotation or scale, or anything else about its matrices. */
export const TURNED = 2;
/** Something that it passes down the tree, such as `visible` or `sortLayer`. */
export const INHERITED = 4;
/** Its own look or settings. */
export const RESTYLED = 8;
/** Its parent or its children, perhaps. */
export const RESTRUCTURED = 16;
/** What it is, or what those below it are to it. */
export const RECLASSIFIED = 32;
/** Its colour, its opacity or its flash. */
export const RETINTED = 64;

/** What one option accepts. */
export interface OptionType<T = unknown> {
  initial: T;
  /** Completes "must be ..." in an error. */
  expects: string;
  /** The value to keep, never shared with the caller unless it is a link; `undefined` refuses it. */
  parse(value: unknown): T | undefined;
  /** Turns a parsed value into one that tells `listener` when it is changed in place. */
  watch?(value: T, listener: Listener, owner: Object3D): T;
  /** Set where the value is someone else's object, which is saved by its uuid. */
  link?: 'object' | 'texture' | 'effect';
  /** The kind of change that a new value is. Default: `RESTYLED`. */
  change?: number;
}

export type OptionTable = Record<string, OptionType>;
export type OptionValues = Record<string, unknown>;

export interface Listener {
  notice(change: number): void;
}

/** A sorter, as the objects below it see it. It knows each by a slot. */
export interface Watcher {
  notice(slot: number, change: number): void;
  /** Writes an object's matrices. With `keep`, it goes on writing them whenever they change. */
  writeMatrices(slot: number, keep: boolean): void;
}

/** The key of an object's `State`. It is a symbol, so that no field of a user's subclass can meet it. */
export const STATE: unique symbol = Symbol('three-sprite-sort');

/** The inner side of one of the library's objects. A class with more to keep has a subclass. */
export class State<Values = OptionValues> implements Listener {
  watcher: Watcher | null = null;
  slot = 0;
  /** The options that are set. */
  values: Partial<Values> = {};
  /** By option, the vector or colour that stands for it. It stays the same object, since someone may hold it. */
  vectors: OptionValues | null = null;
  /** Someone has read `matrix` or `matrixWorld`, and may have kept it. */
  sharesMatrices = false;

  constructor(
    readonly object: Object3D,
    readonly table: OptionTable,
  ) {}

  notice(change: number): void {
    this.watcher?.notice(this.slot, change);
  }

  /** An option has a new value. */
  changed(name: string): void {
    this.notice(this.table[name].change ?? RESTYLED);
  }

  /** The value of an option that is not set, if that is not its built-in default. */
  inherited(_name: string): unknown {
    return undefined;
  }

  /** A sorter has begun to watch it. */
  adopted(): void {}

  /** Takes what the options do not cover from an object of the same class. */
  copy(_source: this): void {}
}

/** `undefined` for an object that is not the library's. */
export const stateOf = <S = State>(object: Object3D): S => (object as unknown as Record<typeof STATE, S>)[STATE];
