import { BLADES, COAT, GARDEN_STYLES, SHIRT, TRUNK } from '../test/scenes/index.js';
import { expect, test } from './harness/index.js';

// Every style and renderer must give the same picture, so they share their baselines.
for (const style of Object.keys(GARDEN_STYLES)) {
  test.describe(style, () => {
    const POSES = [
      { baseline: 'player-below-tree', prop: 'addTree', y: 58, shows: SHIRT },
      { baseline: 'player-above-tree', prop: 'addTree', y: 50, shows: TRUNK },
      { baseline: 'player-in-grass', prop: 'addGrass', y: 52, shows: BLADES },
    ];

    test('the player is in front of a tree below it, behind it above it, and covered by grass', async ({ stage }) => {
      for (const pose of POSES) {
        const color = await stage.run(
          ({ createWorld, scenes, check, colorAt }, { style, prop, y }) => {
            const world = createWorld({ width: 64, height: 64 });
            const garden = scenes.garden(world, style);
            garden[prop](32, 54);
            garden.addPlayer(36, y);
            return colorAt(check(world), 33, 47);
          },
          { style, ...pose },
        );
        expect(color, pose.baseline).toBe(pose.shows);
        await stage.expectBaseline(pose.baseline);
      }
    });

    test('the order turns in the very frame of the crossing, and a tie goes to the later actor', async ({ stage }) => {
      if (GARDEN_STYLES[style].user) await stage.needsMeshesRefreshed();
      const colors = await stage.run(({ createWorld, scenes, check, colorAt }, style) => {
        return [
          ['addTree', 'addPlayer'],
          ['addPlayer', 'addTree'],
        ].map((creation) => {
          const world = createWorld({ width: 64, height: 64 });
          const garden = scenes.garden(world, style);
          const player = creation.map((add) => garden[add](32, 54))[creation.indexOf('addPlayer')];
          return [53, 54, 55, 54, 53].map((y) => {
            world.place(player, 34, y);
            return colorAt(check(world, { name: `player at ${y}` }), 32, 44);
          });
        });
      }, style);
      expect(colors).toEqual([
        [TRUNK, SHIRT, SHIRT, SHIRT, TRUNK],
        [TRUNK, TRUNK, SHIRT, TRUNK, TRUNK],
      ]);
    });

    test('moving NPCs sort against still props', async ({ stage }) => {
      const colors = await stage.run(({ createWorld, scenes, check, colorAt }, style) => {
        const world = createWorld({ width: 96, height: 64 });
        const garden = scenes.garden(world, style);
        const npcs = [garden.addNpc(0, 0), garden.addNpc(0, 0), garden.addNpc(0, 0)];
        const props = [garden.addTree(20, 50), garden.addGrass(50, 52), garden.addTree(74, 48)];
        for (const prop of props) world.sortOf(prop).updateMode = 'once';
        return [0, 1, 2, 3].map((frame) => {
          world.place(npcs[0], 22, 47 + 2 * frame);
          world.place(npcs[1], 44 + 3 * frame, 56 - 2 * frame);
          world.place(npcs[2], 80 - 2 * frame, 52 - 3 * frame);
          return colorAt(check(world, { name: `frame ${frame}` }), 20, 39);
        });
      }, style);
      expect(colors).toEqual([TRUNK, TRUNK, COAT, COAT]);
      await stage.expectBaseline('npcs-among-props');
    });
  });
}

test('depth does the work: masked scenes stay right whichever way three.js orders its draws', async ({ stage }) => {
  const unsorted = await stage.run(async ({ createWorld, scenes, useRenderer, check, paint, draw, reference }) => {
    const renderer = await useRenderer();
    const world = createWorld();
    const map = scenes.figureTexture(12, 20, 0xffffff);
    scenes.addCrowd(world, 60, {
      partsFor(look, index) {
        if (index % 3 === 0) return world.sprite(look);
        const mesh = world.userMesh(index % 3 === 1 ? 'masked' : 'lit', map);
        mesh.material.color.set(look.color);
        return mesh;
      },
    });
    scenes.addBatchCrowd(world, 30, { seed: 2 });
    for (const key of ['id', 'z']) {
      for (const sign of [1, -1]) {
        renderer.setOpaqueSort((a, b) => sign * (a[key] - b[key]));
        check(world, { name: `drawn by ${sign} * ${key}` });
      }
    }
    const expected = paint(world);
    world.sorter.enabled = false;
    return reference.comparePictures(expected, draw(world)).wrong;
  });
  expect(unsorted, 'wrong pixels with sorting off').toBeGreaterThan(500);
});

test('a jump or a new animation frame never changes the order', async ({ stage }) => {
  const colors = await stage.run(({ createWorld, scenes, draw, colorAt }) => {
    const world = createWorld({ width: 64, height: 64 });
    const body = world.block(12, 24, scenes.SHIRT, { anchor: [0.5, 0.5], at: [0, -12] });
    const player = world.actor(32, 56, body);
    scenes.garden(world, 'masked unlit').addTree(32, 54);
    const steps = [() => {}, () => world.visualRootOf(player).translateY(10), () => (body.frame = [0, 0, 12, 12])];
    return steps.map((step) => {
      step();
      return colorAt(draw(world), 32, 36);
    });
  });
  expect(colors).toEqual([SHIRT, SHIRT, SHIRT]);
});

for (const depthScale of [0.01, -0.01]) {
  test(`a depthScale of ${depthScale} orders by the formula, and keeps ties and parts exact`, async ({ stage }) => {
    await stage.run(({ createWorld, scenes, paint, draw, compare }, depthScale) => {
      const world = createWorld({ sorter: { invertSort: depthScale < 0 } });
      const partsFor = (look) => [world.sprite(look), world.sprite({ ...look, flipX: true, at: [3, -4] })];
      scenes.addCrowd(world, 80, { partsFor });
      const expected = paint(world);
      Object.assign(world.sorter, { depthScale, invertSort: false });
      compare('numeric depthScale', expected, draw(world));
    }, depthScale);
  });
}
