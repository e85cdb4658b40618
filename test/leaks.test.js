// What the heap holds. e2e/robust/leaks.spec.js looks at the GPU.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as lib from 'three-sprite-sort';
import { expect, test } from 'vitest';
import { Game } from './api/common.js';
import { FEATURES, RED, randomScene, solidTexture } from './scenes/index.js';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

async function collect() {
  for (let pass = 0; pass < 3; pass++) {
    // A WeakRef holds on to its target until the task has ended.
    await new Promise(setImmediate);
    gc();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const everyObject = (root) => root.getObjectsByProperty('isObject3D', true);

async function survivorsOf(references) {
  await collect();
  return references.flatMap((reference) => reference.deref()?.constructor.name ?? []);
}

/** Less than 8 bytes for each actor that has come and gone. Compiled code accounts for the rest. */
const SLACK = 750_000;

const CHURNS = [
  ['500 at a time', 200, 500],
  ['50,000 at a time', 2, 50_000],
];

test.each(CHURNS.slice(0, process.env.QUICK ? 1 : 2))(
  'after 100,000 spawns and removals, %s, the heap is back at its start',
  async (_, rounds, count) => {
    const game = new Game();
    const map = solidTexture(4, 4, RED);
    const { actor: host } = game.person('resident', 10, 10);
    function churn(rounds, count) {
      for (let round = 0; round < rounds; round++) {
        for (let i = 0; i < count; i++) {
          game.actor(i % 128, i % 127, game.sprite({ map }), i % 100 ? {} : { host, updateMode: 'once' });
        }
        const batch = game.batch({ map });
        for (let i = 0; i < count; i++) batch.addSprite({ x: i % 128, y: -(i % 127) });
        game.update();
        expect(game.sorter.stats.actors).toBe(count + 1);
        for (const child of game.sorter.children.splice(1)) child.parent = null;
      }
      for (let frame = 0; frame < 3; frame++) game.update();
      return collect();
    }
    const start = await churn(20, 500);
    expect((await churn(rounds, count)) - start).toBeLessThan(SLACK);
  },
);

test.each([1, 2, 3, 4])('what is removed from random scene %d can be collected, with its textures', async (seed) => {
  const world = randomScene(lib, seed, FEATURES);
  const { sorter, camera } = world;
  function remove() {
    for (let x = 4; x < 128; x += 24) sorter.pick(world.ndcAt(x, x), camera);
    const objects = sorter.children.flatMap(everyObject);
    const maps = objects.flatMap(
      (object) => object.map ?? (object.isSpriteMesh ? [] : ([object.material].flat()[0]?.map ?? [])),
    );
    sorter.clear();
    world.actors = world.batches = [];
    return [...objects, ...maps].map((each) => new WeakRef(each));
  }
  const references = remove();
  world.add(world.block(4, 4, RED), 10, 10);
  sorter.update(camera);
  expect(references.length).toBeGreaterThan(100);
  expect(await survivorsOf(references)).toEqual([]);
  expect(sorter.stats.actors).toBe(1);
});

test('an actor that is kept after its removal does not keep the sorter or the other actors', async () => {
  function leave() {
    const game = new Game();
    const [kept, other] = [game.person('kept', 10, 10, { updateMode: 'once' }), game.person('other', 20, 20)];
    game.update();
    kept.actor.removeFromParent();
    game.update();
    return { kept, references: [game.sorter, other.actor].map((each) => new WeakRef(each)) };
  }
  const { kept, references } = leave();
  expect(await survivorsOf(references)).toEqual([]);
  expect(kept.sort.depthOffset).toBe(0);
});
