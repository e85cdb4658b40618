import { BLUE, FURNITURE, GREEN, OUTFIT, OVERLAY, RED } from '../test/scenes/index.js';
import { expect, test } from './harness/index.js';

for (const kind of Object.keys(FURNITURE)) {
  test(`${kind}: object, guest, then overlay`, async ({ stage }) => {
    const { shows, shown } = await stage.run(({ createWorld, scenes, check, colorAt }, kind) => {
      const world = createWorld({ width: 64, height: 64 });
      const { shows } = scenes.FURNITURE[kind](world);
      const picture = check(world);
      return { shows, shown: shows.map(([x, y]) => [x, y, colorAt(picture, x, y)]) };
    }, kind);
    expect(shown).toEqual(shows);
    await stage.expectBaseline(kind.replaceAll(' ', '-'));
  });

  test(`${kind}: a passer-by never slips in, and leaving shows in the same frame`, async ({ stage }) => {
    await stage.run(({ createWorld, scenes, check }, kind) => {
      const world = createWorld({ width: 64, height: 64 });
      const { hosts, guests } = scenes.FURNITURE[kind](world);
      const passer = world.actor(0, 0, world.block(6, 36, scenes.BLUE));
      for (const y of [26, 38, 42, 45, 47, 48, 52]) {
        world.place(passer, 30, y);
        check(world, { name: `passer-by at ${y}` });
      }
      for (const host of [null, ...hosts.toReversed()]) {
        world.sortOf(guests[0]).host = host;
        check(world, { name: host ? 'back in' : 'out' });
      }
    }, kind);
  });
}

test('a hit flash raises one actor, seated or not', async ({ stage }) => {
  const colors = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld({ width: 64, height: 64 });
    const sort = world.sortOf(scenes.FURNITURE.counter(world).guests[0]);
    const standing = world.sortOf(world.actor(50, 40, world.block(8, 20, scenes.RED)));
    return [0, 1, 0].map((zIndex) => {
      sort.zIndex = standing.zIndex = zIndex;
      const picture = check(world);
      return [colorAt(picture, 28, 38), colorAt(picture, 50, 38)];
    });
  });
  expect(colors).toEqual([
    [OVERLAY, OVERLAY],
    [OUTFIT, RED],
    [OVERLAY, OVERLAY],
  ]);
});

test('a camp sorts its own tents and moves through the world as one block', async ({ stage }) => {
  const frames = await stage.run(({ lib, createWorld, scenes, check, colorAt }) => {
    const world = createWorld({ width: 64, height: 64 });
    const camp = world.add(new lib.SortGroup(), 32, 40);
    world.actor(36, 52, world.block(24, 30, scenes.RED), { parent: camp });
    world.actor(24, 36, world.block(24, 30, scenes.GREEN), { parent: camp });
    world.actor(32, 42, world.block(60, 14, scenes.BLUE));
    return [40, 44].map((y) => {
      world.place(camp, 32, y);
      const picture = check(world);
      return [16, 30, 44].map((x) => colorAt(picture, x, 32));
    });
  });
  expect(frames).toEqual([
    [BLUE, BLUE, BLUE],
    [GREEN, RED, RED],
  ]);
});
