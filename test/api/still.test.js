// What does not change costs nothing, and is right all the same.
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { BLUE, RED, solidTexture } from '../scenes/index.js';
import { Game } from './common.js';

/** Counts the reads of an object's `visible`, which the sorter makes whenever it looks at it. */
function countLooks(object) {
  const count = { looks: 0 };
  Object.defineProperty(object, 'visible', { get: () => ++count.looks > 0 });
  return count;
}

describe('a static actor', () => {
  function createScene() {
    const game = new Game();
    const [prop, walker] = [game.person('prop', 50, 50), game.person('walker', 54, 60)];
    prop.actor.static = true;
    game.update();
    return { game, prop, walker };
  }

  test('is not looked at, while others are', () => {
    const { game, prop, walker } = createScene();
    const counts = [prop, walker].map(({ actor }) => countLooks(actor));
    game.place(walker.actor, 54, 40);
    expect(game.order(prop, walker)).toEqual(['walker', 'prop']);
    expect(counts.map(({ looks }) => looks > 0)).toEqual([false, true]);
  });

  test.each([
    ['updateSortNow()', ({ prop }) => prop.sort.updateSortNow()],
    ['clearing the flag', ({ prop }) => Object.assign(prop.actor, { static: false })],
    ['adding it again', ({ game, prop }) => game.sorter.add(prop.actor)],
  ])('stays where it was until %s', (_, wake) => {
    const scene = createScene();
    const { game, prop, walker } = scene;
    game.place(prop.actor, 50, 70);
    expect(game.order(prop, walker)).toEqual(['prop', 'walker']);
    wake(scene);
    expect(game.order(prop, walker)).toEqual(['walker', 'prop']);
    expect(game.pickAt(50, 65).actor).toBe(prop.actor);
  });

  test('still shows changes of its sprites, and follows its parent', () => {
    const { game, prop } = createScene();
    prop.mesh.map = solidTexture(60, 32, BLUE);
    expect(game.pickAt(25, 40).actor).toBe(prop.actor);
    game.sorter.position.x = 40;
    expect([game.pickAt(25, 40), game.pickAt(65, 40).actor]).toEqual([null, prop.actor]);
  });

  test('has plain fields again once it has left', () => {
    const { game, prop } = createScene();
    game.sorter.dispose();
    expect(Object.values(Object.getOwnPropertyDescriptors(prop.actor)).filter(({ get }) => get)).toEqual([]);
  });
});

test('in a large still world, the camera finds each prop and sorts a mover among them', () => {
  const game = new Game({ width: 64, height: 64 });
  const map = solidTexture(16, 32, RED);
  const props = Array.from({ length: 1600 }, (_, i) => {
    const actor = game.actor(50 * (i % 40), 50 * Math.floor(i / 40), game.sprite({ map }));
    return Object.assign(actor, { static: true });
  });
  const walker = game.actor(0, 0, game.sprite({ map }));
  for (let frame = 0; frame < 400; frame++) {
    const index = frame < 200 ? frame : (frame * 397) % props.length;
    const [x, y] = [50 * (index % 40), 50 * Math.floor(index / 40)];
    const isInFront = frame % 2 === 0;
    game.place(game.camera, x, y, 5);
    game.place(walker, x + 2, isInFront ? y + 1 : y - 1);
    expect(game.pickAt(32, 20).actor).toBe(isInFront ? walker : props[index]);
    expect(game.sorter.stats.originReads).toBe(frame === 0 ? 1601 : 1);
  }
});

test('reading every property changes nothing, and has no origin read again', () => {
  const game = new Game();
  const people = [game.person('a', 50, 50), game.person('b', 54, 60)];
  game.update();
  game.sorter.traverse((object) => {
    for (const name of ['color', 'anchor', 'frame', 'sortOffset', 'material', 'geometry', 'children']) object[name];
  });
  for (let frame = 0; frame < 3; frame++) {
    expect(game.order(...people)).toEqual(['a', 'b']);
    expect(game.sorter.stats.originReads).toBe(0);
  }
});

test('a new actor gives its sort value without a look at the others', () => {
  const game = new Game();
  const old = game.person('old', 50, 50);
  game.update();
  const count = countLooks(old.actor);
  expect([60, 70].map((y) => game.person('new', 50, y).sort.getCurrentSortValue())).toEqual([60, 70]);
  expect(count.looks).toBe(0);
});

test("a sort leaves the user's objects with the fields that they had", () => {
  const game = new Game();
  const mesh = game.userMesh('masked', solidTexture(8, 8, RED));
  const actor = game.add(new THREE.Group().add(mesh), 50, 50);
  const fields = () => [actor, mesh, mesh.material].map(Reflect.ownKeys);
  const before = fields();
  game.update();
  expect(fields()).toEqual(before);
  expect(mesh.geometry.boundingBox).toBe(null);
});
