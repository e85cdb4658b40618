// Seeded random scenes against the painter's reference. SCENES=500 searches for longer, from FIRST_SEED.
import { FEATURES } from '../test/scenes/index.js';
import { expect, test } from './harness/index.js';

const SCENES = Number(process.env.SCENES ?? 30);
const seeds = (count) => Array.from({ length: count }, (_, index) => Number(process.env.FIRST_SEED ?? 1) + index);

// A long search is cut into tests that each fit the time limit.
const SCENES_A_TEST = 50;
function testSeeds(title, share, body) {
  const all = seeds(Math.ceil(SCENES * share));
  while (all.length > 0) {
    const some = all.splice(0, SCENES_A_TEST);
    test(`${title}, seeds ${some[0]} to ${some.at(-1)}`, ({ stage }) => body(stage, some));
  }
}

test('each feature alone matches the reference', async ({ stage }) => {
  await stage.run(({ lib, scenes, check }, features) => {
    for (const [seed, feature] of features.entries()) check(scenes.randomScene(lib, seed, ['parts', feature]));
  }, FEATURES);
});

testSeeds('mixed features match the reference', 1, (stage, seeds) =>
  stage.run(({ lib, scenes, check }, seeds) => {
    for (const seed of seeds) check(scenes.randomScene(lib, seed));
  }, seeds),
);

testSeeds('scenes stay right while actors move', 0.2, (stage, seeds) =>
  stage.run(({ lib, scenes, check }, seeds) => {
    for (const seed of seeds) {
      const world = scenes.randomScene(lib, 1000 + seed);
      const random = scenes.createRandom(seed);
      for (let frame = 0; frame < 3; frame++) {
        check(world, { name: `frame ${frame} of ${world.name}` });
        for (const actor of world.actors.filter(() => random.chance(0.5))) {
          world.place(actor, random.int(0, world.width), random.int(0, world.height));
        }
      }
    }
  }, seeds),
);

testSeeds('pick agrees with the picture at every pixel', 0.3, async (stage, seeds) => {
  const misses = await stage.run(({ lib, scenes, paint, draw, compare }, seeds) => {
    const nameOf = (hit) => (hit ? `${hit.actor.name} / ${hit.object.name} / ${hit.spriteId}` : 'nothing');
    return seeds.flatMap((seed) => {
      const world = scenes.randomScene(lib, 2000 + seed, scenes.randomFeatures(2000 + seed, scenes.PICKED_FEATURES), {
        width: 64,
        height: 64,
        count: 12,
      });
      const expected = paint(world);
      compare(world.name, expected, draw(world));
      const misses = expected.topmost.flatMap((topmost, pixel) => {
        const [x, y] = [pixel % world.width, Math.floor(pixel / world.width)];
        const picked = nameOf(world.sorter.pick(world.ndcAt(x, y), world.camera));
        if (expected.unsure[pixel] || picked === nameOf(topmost)) return [];
        return [`${world.name}: (${x}, ${y}) shows ${nameOf(topmost)} but picks ${picked}`];
      });
      return misses.slice(0, 2);
    });
  }, seeds);
  expect(misses).toEqual([]);
});

testSeeds('a saved and loaded scene gives the same picture', 0.3, (stage, seeds) =>
  stage.run(({ lib, scenes, paint, draw, compare }, seeds) => {
    for (const seed of seeds) {
      const world = scenes.randomScene(lib, 3000 + seed);
      const expected = paint(world);
      draw(world);
      const scene = scenes.saveAndLoad(lib, world.scene);
      compare(world.name, expected, draw({ ...world, scene }));
    }
  }, seeds),
);

testSeeds('a cloned scene gives the same picture, even when the original is emptied', 0.2, (stage, seeds) =>
  stage.run(({ lib, scenes, paint, draw, compare }, seeds) => {
    for (const seed of seeds) {
      const world = scenes.randomScene(lib, 4000 + seed);
      const expected = paint(world);
      draw(world);
      const scene = world.scene.clone();
      for (const actor of world.actors) actor.clear().removeFromParent();
      for (const batch of world.batches) batch.clearSprites();
      compare(world.name, expected, draw({ ...world, scene }));
    }
  }, seeds),
);
