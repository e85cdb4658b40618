// The reference is the safety net, so it has to leave the scene alone and work everything out by itself.
import * as lib from 'three-sprite-sort';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Game } from './api/common.js';
import { paint, paintersOrder } from './reference/index.js';
import { FEATURES, RED, randomScene } from './scenes/index.js';

const HANDED_OUT = {
  SpriteSort: ['sortOffset', 'footprint', 'silhouette', 'visualRoot', 'sortOrigin', 'targetPrimitive'],
  SpriteMesh: ['anchor', 'color', 'frame'],
  SortGroup: ['sortOffset'],
};

test.each([1, 2, 3])('painting random scene %d reads nothing that a live object hands out or has found', (seed) => {
  const world = randomScene(lib, seed, FEATURES, { width: 32, height: 32 });
  world.sorter.update(world.camera);
  const live = new Set(world.sorter.getObjectsByProperty('isObject3D', true));
  const getters = Object.entries(HANDED_OUT).flatMap(([type, names]) =>
    names.map((name) => ({ name, spy: vi.spyOn({ ...lib }[type].prototype, name, 'get') })),
  );
  onTestFinished(() => vi.restoreAllMocks());
  paint(world);
  const namesReadOf = (test) => getters.filter(({ spy }) => spy.mock.contexts.some(test)).map(({ name }) => name);
  expect(namesReadOf((object) => !live.has(object))).toContain('sortOffset');
  expect(namesReadOf((object) => live.has(object))).toEqual([]);
});

test('it finds an origin by itself, where the library still remembers an older one', () => {
  const game = new Game();
  const [a, b] = [game.person('a', 50, 50), game.person('b', 50, 60)];
  const [high, low] = [new lib.SortOrigin(), new lib.SortOrigin().translateY(-20)];
  a.actor.add(high);
  game.update();
  a.actor.remove(high).add(low);
  expect(paintersOrder(game.sorter, game.camera).map(({ actor }) => actor)).toEqual([b.actor, a.actor]);
});

test("it takes the sorter's defaults", () => {
  const game = new Game({ sorter: { defaults: { originMode: 'actor' } } });
  const [a, b] = [game.person('a', 50, 50, {}, game.block(8, 8, RED, { at: [0, 20] })), game.person('b', 50, 60)];
  expect(paintersOrder(game.sorter, game.camera).map(({ actor }) => actor)).toEqual([a.actor, b.actor]);
});
