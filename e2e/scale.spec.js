import { expect, test } from './harness/index.js';

const CROWDS = [
  { title: '100 still props', still: 100, movers: 0 },
  { title: '100 movers', still: 0, movers: 100 },
  { title: '500 mixed actors', still: 250, movers: 250 },
];

for (const crowd of CROWDS) {
  test(`${crowd.title} are drawn right, and only the movers' origins are read again`, async ({ stage }) => {
    const reads = await stage.run(({ createWorld, scenes, check }, { still, movers }) => {
      const world = createWorld({ width: 192, height: 192 });
      scenes.addCrowd(world, still, { sort: { updateMode: 'once' } });
      const walkers = scenes.addCrowd(world, movers, { seed: 2, soft: still > 0 });
      const random = scenes.createRandom(3);
      return [0, 1, 2].map((frame) => {
        check(world, { name: `frame ${frame}` });
        for (const walker of walkers) walker.position.add(world.offset(random.int(-2, 2), random.pick([-3, -1, 2])));
        return world.sorter.stats.originReads;
      });
    }, crowd);
    expect(reads).toEqual([crowd.still + crowd.movers, crowd.movers, crowd.movers]);
  });
}

test("a 'manual' actor is drawn where it is, but keeps its place in the order until asked", async ({ stage }) => {
  const frames = await stage.run(({ createWorld, scenes, draw, colorAt }) => {
    const world = createWorld({ width: 64, height: 64 });
    const actor = world.actor(28, 40, world.block(16, 32, scenes.RED), { updateMode: 'manual' });
    world.actor(36, 44, world.block(16, 32, scenes.BLUE));
    const steps = [() => {}, () => world.place(actor, 28, 50), () => world.sortOf(actor).updateSortNow()];
    return steps.map((step) => {
      step();
      const picture = draw(world);
      return { inFront: colorAt(picture, 32, 30) === scenes.RED, moved: colorAt(picture, 24, 48) === scenes.RED };
    });
  });
  expect(frames).toEqual([
    { inFront: false, moved: false },
    { inFront: false, moved: true },
    { inFront: true, moved: true },
  ]);
});
