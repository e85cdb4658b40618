// The depth budget, and the place of things outside the sorter.
import { expect, test } from './harness/index.js';

test('100,000 parts in view are exact with a camera at z = 5 and far = 1000 @slow', async ({ stage }) => {
  const { stats, problems } = await stage.run(({ createWorld, scenes, check }) => {
    const world = createWorld({ width: 512, height: 512, distance: 5, far: 1000 });
    const map = scenes.solidTexture(2, 4, 0xffffff);
    const soft = scenes.solidTexture(2, 2, 0xffffff, 0.6);
    const partsFor = ({ color }, index) => [
      world.sprite({ map, color }),
      world.sprite({ map: index % 10 ? map : soft, color: color ^ 0xffffff, at: [1, -2] }),
    ];
    scenes.addCrowd(world, 50_000, { partsFor, area: [2, 8, 508, 512], sort: { originMode: 'actor' } });
    check(world);
    return { stats: { ...world.sorter.stats }, problems: world.sorter.validate().map(({ code }) => code) };
  });
  expect(stats.partsInView).toBe(100_000);
  expect(stats.depthUsed).toBeLessThan(4.9);
  expect(problems).toEqual([]);
});

test('when depth runs out the picture stays right, with one warning', async ({ stage }) => {
  const problems = await stage.run(({ lib, scenes, check }) => {
    const features = ['parts', 'ties', 'userMeshes', 'soft', 'layers', 'batches'];
    const world = scenes.randomScene(lib, 1, features, { count: 100 });
    world.sorter.maxDepth = 0.001;
    check(world, { name: 'first frame' });
    check(world, { name: 'second frame' });
    const problems = world.sorter.validate().map(({ code }) => code);
    world.sorter.maxDepth = Infinity;
    check(world, { name: 'with depth again' });
    return [problems, world.sorter.validate().map(({ code }) => code)];
  });
  expect(problems).toEqual([['depth-exhausted'], []]);
  expect(stage.warnings.filter((text) => /depth/i.test(text))).toHaveLength(1);
});

test('random scenes stay right with almost no depth before the near plane @slow', async ({ stage }) => {
  await stage.run(({ lib, scenes, check }) => {
    const allowed = scenes.FEATURES.filter((name) => !['tilted', 'depths', 'parts', 'nested', 'hosts'].includes(name));
    for (let seed = 1; seed <= 6; seed++) {
      const world = scenes.randomScene(lib, seed, scenes.randomFeatures(seed, allowed));
      world.place(world.camera, 64, 64, 0.102);
      check(world);
    }
  });
});

test('an actor near or past the camera does not push the others out of view', async ({ stage }) => {
  await stage.run(({ createWorld, scenes, paint, draw, compare }) => {
    const world = createWorld();
    scenes.addCrowd(world, 80);
    const expected = paint(world);
    const stray = world.actor(0, 0, world.block(16, 32, scenes.RED));
    for (const depth of [4.899, 50, -2000]) {
      world.place(stray, -100, 20, depth);
      compare(`stray at z = ${depth}`, expected, draw(world));
    }
  });
});

const MIXES = {
  'masked actors': ['parts'],
  'soft actors': ['parts', 'soft', 'manyTextures'],
  "users' meshes": ['parts', 'userMeshes', 'soft', 'bare'],
  batches: ['batches', 'softBatches', 'layers'],
  footprints: ['footprints', 'soft'],
  'an XZ world in tiles': ['parts', 'soft', 'batches', 'xz', 'tiles'],
};

for (const [title, features] of Object.entries(MIXES)) {
  test(`ground, decal, roof, fog and HUD outside the sorter keep their place around ${title}`, async ({ stage }) => {
    await stage.run(({ lib, scenes, check }, features) => {
      const world = scenes.randomScene(lib, 7, features);
      const outside = (kind, map, x, y, depth) => {
        const mesh = world.userMesh(kind, map);
        world.scene.add(mesh);
        return world.place(mesh, x, y, depth);
      };
      world.behind.push(
        outside('opaque', scenes.solidTexture(128, 128, 0x306030), 64, 128, 0),
        outside('transparent', scenes.solidTexture(60, 128, scenes.CYAN, 0.5), 40, 128, 0),
      );
      world.inFront.push(
        outside('opaque', scenes.solidTexture(40, 30, scenes.RED), 90, 50, 1),
        outside('transparent', scenes.solidTexture(128, 40, 0xffffff, 0.4), 64, 80, 2),
        outside('sprite', scenes.solidTexture(40, 60, scenes.BLUE, 0.8), 30, 120, 4),
      );
      check(world);
    }, features);
  });
}

test('maxDepth keeps a crowd under a low roof', async ({ stage }) => {
  await stage.run(({ createWorld, scenes, check }) => {
    const world = createWorld({ sorter: { maxDepth: 0.09 } });
    scenes.addCrowd(world, 600);
    scenes.addBatchCrowd(world, 100, { seed: 2 });
    const roof = world.userMesh('opaque', scenes.solidTexture(64, 128, scenes.RED));
    world.scene.add(roof);
    world.inFront.push(world.place(roof, 64, 128, 0.1));
    check(world);
  });
});

test('what is beside a visual root stays on the ground, unsorted', async ({ stage }) => {
  await stage.run(({ createWorld, scenes, check }) => {
    const world = createWorld();
    const map = scenes.solidTexture(20, 8, scenes.GREEN);
    for (const actor of scenes.addCrowd(world, 40)) {
      const patch = world.userMesh('opaque', map);
      actor.add(patch);
      world.behind.push(patch);
    }
    check(world);
  });
});
