// What the tests of the public interface share.
import * as lib from 'three-sprite-sort';
import { beforeEach, vi } from 'vitest';
import { drawnPositionOf } from '../drawn.js';
import { paint } from '../reference/index.js';
import { RED, saveAndLoad, World } from '../scenes/index.js';

/** What the current test has warned on the console. */
export const warnings = [];

beforeEach(() => {
  warnings.length = 0;
  const spy = vi.spyOn(console, 'warn').mockImplementation((...words) => warnings.push(words.join(' ')));
  return () => spy.mockRestore();
});

/** Under the default camera an actor's sort value is its pixel row. */
export class Game extends World {
  constructor(options) {
    super(lib, options);
  }

  /** A 16x32 actor. Returns it with its pieces. */
  person(name, x, y, options, parts = this.block(16, 32, RED)) {
    const actor = this.actor(x, y, parts, { name, ...options });
    return { actor, sort: this.sortOf(actor), root: this.visualRootOf(actor), mesh: [parts].flat()[0] };
  }

  update() {
    this.sorter.update(this.camera);
  }

  /** Sorts, and returns the names of the given people from back to front, as their depths say. */
  order(...people) {
    this.update();
    return people.toSorted((a, b) => depthOf(a.mesh) - depthOf(b.mesh)).map(({ actor }) => actor.name);
  }

  /** Sorts, and returns a person's sort value. */
  sortValue({ sort }) {
    this.update();
    return sort.getCurrentSortValue();
  }

  pickAt(x, y) {
    return this.sorter.pick(this.ndcAt(x, y), this.camera);
  }

  /** The reference's picture of a sorter, through this game's camera. */
  picture(sorter = this.sorter) {
    return Buffer.from(paint({ ...this, sorter }).data).toString('base64');
  }
}

export const depthOf = (part) => drawnPositionOf(part).z;

/** Vectors and colours as arrays, so that they compare by value. */
export function plain(value) {
  if (!value || typeof value !== 'object' || value.uuid) return value;
  if (value.isColor) return value.getHex();
  if (Symbol.iterator in value) return [...value].map(plain);
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, plain(item)]));
}

export const reload = (object) => saveAndLoad(lib, object);
