import { expect, test } from './harness/index.js';

/** Shows the debug view in one way, and tells what it added to the picture and whether hiding it takes that away. */
const showDebugView = (stage, way) =>
  stage.run(({ lib, createWorld, scenes, check, draw, colorAt, keep }, way) => {
    const world = createWorld({ width: 320, height: 256 });
    const player = world.actor(60, 70, world.block(16, 32, scenes.RED), { updateMode: 'every-frame' });
    world.visualRootOf(player).name = 'Body';
    world.actor(220, 130, world.block(16, 32, scenes.BLUE), { updateMode: 'once' });
    scenes.addWall(
      world,
      [
        [20, 180],
        [140, 240],
      ],
      20,
      scenes.GREEN,
    );
    const plain = check(world);

    const helper = way === 'helper' ? new lib.SpriteSortHelper(world.sorter) : null;
    if (helper) world.scene.add(helper);
    else world.sortOf(player).debugDraw = true;
    const labels = [];
    const contexts = [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D].map(({ prototype }) => {
      const { fillText } = prototype;
      prototype.fillText = function (text, ...rest) {
        labels.push(text);
        fillText.call(this, text, ...rest);
      };
      return [prototype, { fillText }];
    });
    const debug = draw(world);
    for (const context of contexts) Object.assign(...context);
    keep(way, debug);

    helper?.removeFromParent().dispose();
    world.sortOf(player).debugDraw = false;
    check(world, { name: 'hidden again' });
    const marks = (x, y) => [-1, 0, 1].some((dy) => colorAt(debug, x, y + dy) !== colorAt(plain, x, y + dy));
    return {
      labels: labels.join('\n'),
      marked: { origin: marks(60, 70), sortLine: marks(53, 70), other: marks(220, 130), footprint: marks(32, 186) },
    };
  }, way);

test("the helper marks every origin, sort line and footprint, and labels each actor's settings", async ({ stage }) => {
  const { labels, marked } = await showDebugView(stage, 'helper');
  expect(marked).toEqual({ origin: true, sortLine: true, other: true, footprint: true });
  for (const text of ['70', '130', 'every-frame', 'once', 'Body']) expect(labels).toContain(text);
});

test('debugDraw shows one actor, with no helper', async ({ stage }) => {
  const { labels, marked } = await showDebugView(stage, 'debugDraw');
  expect(marked).toEqual({ origin: true, sortLine: true, other: false, footprint: false });
  expect(labels).toContain('every-frame');
  expect(labels).not.toContain('once');
});

test("the helper marks a solid's base and its top", async ({ stage }) => {
  const marked = await stage.run(({ lib, createWorld, scenes, check, draw, colorAt, keep }) => {
    const world = createWorld({ width: 320, height: 256 });
    const footprint = [-60, 60].map((x) => world.offset(x, 0));
    world.actor(160, 200, world.block(120, 100, scenes.BLUE), { footprint, elevation: 20, height: 50 });
    const plain = check(world);
    world.scene.add(new lib.SpriteSortHelper(world.sorter));
    const debug = draw(world);
    keep('base and top', debug);
    const marks = (y) => [-1, 0, 1].some((dy) => colorAt(debug, 110, y + dy) !== colorAt(plain, 110, y + dy));
    return { base: marks(200), between: marks(155), top: marks(130) };
  });
  expect(marked).toEqual({ base: true, between: false, top: true });
});
