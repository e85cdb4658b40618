import { BLUE, GREEN, RED } from '../test/scenes/index.js';
import { expect, test } from './harness/index.js';

test('case 12: one actor passes in front of a diagonal wall while another is behind it', async ({ stage }) => {
  const result = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld({ width: 208, height: 208 });
    scenes.addWall(
      world,
      [
        [0, 100],
        [200, 200],
      ],
      48,
      scenes.GREEN,
    ).name = 'wall';
    world.actor(20, 120, world.block(16, 32, scenes.RED), { name: 'P' });
    world.actor(180, 180, world.block(16, 32, scenes.BLUE), { name: 'Q' });
    const picture = check(world);
    const seenAt = (x, y) => [colorAt(picture, x, y), world.sorter.pick(world.ndcAt(x, y), world.camera).actor.name];
    return [seenAt(20, 100), seenAt(180, 170)];
  });
  expect(result).toEqual([
    [RED, 'P'],
    [GREEN, 'wall'],
  ]);
});

test('case 13: two fences cross', async ({ stage }) => {
  const colors = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld({ height: 160 });
    scenes.addWall(
      world,
      [
        [0, 100],
        [100, 150],
      ],
      60,
      scenes.RED,
    );
    scenes.addWall(
      world,
      [
        [0, 150],
        [100, 100],
      ],
      60,
      scenes.BLUE,
    );
    const picture = check(world);
    return [colorAt(picture, 25, 100), colorAt(picture, 75, 100)];
  });
  expect(colors).toEqual([BLUE, RED]);
  await stage.expectBaseline('crossing-fences');
});

const ART = {
  masked: {},
  soft: { alpha: 0.6 },
  lit: { lit: true },
  "user's masked": { user: 'masked' },
  "user's transparent": { user: 'transparent', alpha: 0.6 },
};

for (const [title, art] of Object.entries(ART)) {
  test(`${title} walls sort among actors and batches, flipped or not`, async ({ stage }) => {
    if (art.user) await stage.needsMeshesRefreshed();
    await stage.run(({ createWorld, scenes, check }, art) => {
      const world = createWorld();
      const walls = [
        scenes.addWall(
          world,
          [
            [8, 30],
            [120, 86],
          ],
          24,
          scenes.RED,
          art,
        ),
        scenes.addWall(
          world,
          [
            [20, 90],
            [84, 26],
          ],
          20,
          scenes.BLUE,
          art,
        ),
        // The corner of an isometric house.
        scenes.addWall(
          world,
          [
            [30, 100],
            [70, 120],
            [102, 104],
          ],
          30,
          scenes.GREEN,
          art,
        ),
      ];
      scenes.addCrowd(world, 20);
      scenes.addCrowd(world, 15, { seed: 2, soft: true });
      check(world, { name: 'with actors' });
      scenes.addBatchCrowd(world, 20, { seed: 3 });
      check(world, { name: 'with a masked batch' });
      scenes.addBatchCrowd(world, 15, { seed: 4, soft: true });
      check(world, { name: 'with a soft batch' });
      walls[0].scale.x = walls[2].scale.x = -1;
      check(world, { name: 'flipped' });
      world.place(walls[1], 70, 110);
      check(world, { name: 'moved' });
      world.sortOf(walls[0]).footprint = null;
      check(world, { name: 'footprint removed' });
    }, art);
  });
}

test('a footprint is held constant past its ends, and an L-shaped counter has a step', async ({ stage }) => {
  await stage.run(({ createWorld, scenes, check }) => {
    const world = createWorld();
    const lineOf = (points) => points.map((point) => world.offset(...point));
    world.actor(64, 60, world.block(100, 50, scenes.RED), {
      footprint: lineOf([
        [-10, -20.5],
        [10, -0.5],
      ]),
    });
    const counter = lineOf([
      [-40, -24],
      [10, -24],
      [10, 0],
      [40, 0],
    ]);
    world.actor(64, 120, world.block(80, 44, scenes.BLUE), { footprint: counter });
    scenes.addCrowd(world, 60);
    check(world);
  });
});
