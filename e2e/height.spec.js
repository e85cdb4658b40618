// Things that stand on, under and before solids. Each picture is also compared with the reference.
import { BLUE, CYAN, GREEN, MAGENTA, RED, YELLOW } from '../test/scenes/index.js';
import { expect, test } from './harness/index.js';

test('a walker just in front of a climbing wall is whole, and one just behind it is covered', async ({ stage }) => {
  const colors = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld();
    const line = [0, 128].map((x) => [x, 120 - x / 2]);
    scenes.addWall(world, line, 48, scenes.GREEN);
    scenes.addWalker(world, 40, 103, [24, 32], scenes.RED);
    scenes.addWalker(world, 90, 72, [24, 32], scenes.BLUE);
    const picture = check(world);
    return [colorAt(picture, 29, 90), colorAt(picture, 51, 90), colorAt(picture, 79, 60), colorAt(picture, 101, 60)];
  });
  expect(colors).toEqual([RED, RED, GREEN, GREEN]);
});

for (const opacity of [1, 0.6]) {
  test(`below, deck, shadow, walker, tree, with a deck of opacity ${opacity}`, async ({ stage }) => {
    const { colors, picks } = await stage.run(({ createWorld, scenes, check, colorAt }, opacity) => {
      const world = createWorld({ height: 160 });
      // The table's y points up, from the bottom row.
      const row = (y) => 200 - y;
      scenes.addWalker(world, 100, row(70), [16, 110], scenes.GREEN, { name: 'tree' });
      scenes.addWalker(world, 88, row(100), [16, 24], scenes.RED, { name: 'on', elevation: 30, shadow: scenes.CYAN });
      scenes.addDeck(world, 64, row(90), [128, 32], scenes.YELLOW, { elevation: 30, opacity });
      scenes.addWalker(world, 30, row(100), [16, 40], scenes.BLUE, { name: 'below', shadow: scenes.MAGENTA });
      const picture = check(world);
      const points = [
        [30, 90],
        [20, 101],
        [30, 70],
        [78, 71],
        [88, 60],
        [94, 60],
        [98, 71],
        [104, 75],
      ];
      return {
        colors: points.map((point) => colorAt(picture, ...point)),
        picks: points.map((point) => world.sorter.pick(world.ndcAt(...point), world.camera).object.name),
      };
    }, opacity);
    expect(picks).toEqual(['below', 'shadow', 'deck', 'shadow', 'on', 'tree', 'tree', 'tree']);
    expect(colors.toSpliced(2, 1)).toEqual([BLUE, MAGENTA, CYAN, RED, GREEN, GREEN, GREEN]);
    expect(colors[2] === YELLOW).toBe(opacity === 1);
  });
}

test('on cubes two high a walker crosses from one to the next, whole, behind a tall one', async ({ stage }) => {
  const counts = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld();
    for (let tile = 0; tile < 18; tile++) {
      const [x, y] = scenes.tileAt(tile % 3, Math.floor(tile / 3) % 3);
      scenes.addCube(world, 64 + x, 70 + y, scenes.YELLOW, { elevation: tile < 9 ? 16 : 0 });
    }
    const walker = scenes.addWalker(world, 0, 0, [8, 20], scenes.RED, { elevation: 32, shadow: scenes.CYAN });
    scenes.addWalker(world, 94, 106, [12, 70], scenes.BLUE);
    const counts = new Set();
    for (let step = 0; step <= 16; step++) {
      world.place(walker, 40 + 2 * step, 80 + step);
      const picture = check(world, { name: `step ${step}` });
      const colors = Array.from({ length: 128 * 128 }, (_, pixel) => colorAt(picture, pixel % 128, pixel >> 7));
      counts.add(
        [scenes.RED, scenes.CYAN, scenes.BLUE].map((own) => colors.filter((color) => color === own).length).join(),
      );
    }
    return [...counts];
  });
  expect(counts).toEqual([[8 * 20, 16 * 6 - 8 * 3, 12 * 70].join()]);
});

test('two bridges cross, with a walker on each, one below both and a bird above', async ({ stage }) => {
  const colors = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld();
    scenes.addWalker(world, 70, 100, [6, 6], scenes.MAGENTA, { elevation: 60 });
    scenes.addDeck(world, 64, 126, [24, 80], scenes.CYAN, { elevation: 40 });
    scenes.addDeck(world, 64, 100, [128, 24], scenes.YELLOW, { elevation: 20 });
    scenes.addWalker(world, 58, 90, [8, 16], scenes.RED, { elevation: 40 });
    scenes.addWalker(world, 50, 90, [12, 24], scenes.BLUE, { elevation: 20 });
    scenes.addWalker(world, 78, 90, [12, 24], scenes.GREEN);
    const picture = check(world);
    return [
      [70, 37],
      [58, 45],
      [47, 65],
      [54, 65],
      [80, 75],
      [80, 85],
    ].map((point) => colorAt(picture, ...point));
  });
  expect(colors).toEqual([MAGENTA, RED, BLUE, CYAN, YELLOW, GREEN]);
});

test('a walker inside the base of a staircase is in front of it, and one behind it is hidden', async ({ stage }) => {
  const colors = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld();
    const base = [
      [-24, 0],
      [24, 0],
      [24, -40],
      [-24, -40],
      [-24, 0],
    ].map((point) => world.offset(...point));
    scenes.addDeck(world, 64, 110, [48, 40], scenes.YELLOW, { height: 32, footprint: base });
    scenes.addWalker(world, 54, 90, [12, 24], scenes.RED, { elevation: 16, shadow: scenes.CYAN });
    scenes.addWalker(world, 76, 66, [12, 40], scenes.BLUE);
    const picture = check(world);
    return [
      [54, 70],
      [45, 75],
      [76, 50],
      [76, 30],
    ].map((point) => colorAt(picture, ...point));
  });
  expect(colors).toEqual([RED, CYAN, YELLOW, BLUE]);
});

for (const soft of [false, true]) {
  test(`${soft ? 'soft' : 'masked'} batch sprites pass over and under a bridge`, async ({ stage }) => {
    const picks = await stage.run(({ createWorld, scenes, check }, soft) => {
      const world = createWorld();
      scenes.addDeck(world, 64, 90, [128, 32], scenes.YELLOW, { elevation: 16 });
      const batch = world.batch({ map: scenes.figureTexture(12, 20, scenes.RED, { soft }) });
      for (let id = 0; id < 40; id++)
        batch.addSprite({ x: 8 + 3 * id, y: -60 - ((id * 7) % 29), elevation: id % 2 ? 16 : 0 });
      scenes.addWalker(world, 64, 75, [10, 20], scenes.BLUE, { elevation: 16 });
      check(world);
      // The rows of the deck.
      const pixels = Array.from({ length: 64 * 16 }, (_, index) => [2 * (index % 64), 42 + 2 * (index >> 6)]);
      return pixels.flatMap((pixel) => world.sorter.pick(world.ndcAt(...pixel), world.camera).spriteId ?? []);
    }, soft);
    expect(new Set(picks).size).toBeGreaterThan(15);
    expect(picks.filter((id) => id % 2 === 0)).toEqual([]);
  });
}

test("a table holds a cup, a seated guest and a user's mesh, and hides a silhouette behind it", async ({ stage }) => {
  const colors = await stage.run(({ lib, createWorld, scenes, check, colorAt }) => {
    const world = createWorld();
    const table = scenes.addDeck(world, 64, 100, [80, 24], scenes.YELLOW, { height: 16 });
    world.actor(40, 90, world.userMesh('lit', scenes.solidTexture(8, 8, scenes.RED)), { elevation: 16 });
    world.actor(52, 90, world.userMesh('sprite', scenes.solidTexture(8, 8, scenes.GREEN)), { elevation: 16 });
    const stool = scenes.addWalker(world, 70, 90, [12, 8], scenes.CYAN, { elevation: 16 });
    const host = new lib.UsePoint();
    world.visualRootOf(stool).add(host);
    scenes.addWalker(world, 70, 86, [6, 12], scenes.BLUE, { elevation: 16, host });
    scenes.addWalker(world, 94, 74, [10, 30], scenes.RED, { silhouette: { color: scenes.MAGENTA, opacity: 1 } });
    const picture = check(world);
    world.sortOf(table).elevation = 4;
    check(world, { name: 'the table is raised past their feet' });
    return [
      [40, 70],
      [52, 70],
      [65, 72],
      [70, 68],
      [94, 70],
      [94, 50],
    ].map((point) => colorAt(picture, ...point));
  });
  expect(colors).toEqual([RED, GREEN, CYAN, BLUE, MAGENTA, RED]);
});
