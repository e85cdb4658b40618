// Small scenes that go wrong in other engines. Cases 12 to 16 are with their features: footprints, silhouettes, lights
// and effects.
import { BLUE, GREEN, RED } from '../test/scenes/index.js';
import { expect, test } from './harness/index.js';

for (const kind of ['SpriteMesh', 'masked']) {
  const title = kind === 'SpriteMesh' ? kind : "user's meshes";

  test(`case 1, ${title}: a tie never flickers while others move, spawn and die`, async ({ stage }) => {
    const colors = await stage.run(({ createWorld, scenes, draw, colorAt }, kind) => {
      const seen = new Set();
      for (const made of [
        ['RED', 'BLUE'],
        ['BLUE', 'RED'],
      ]) {
        const world = createWorld({ width: 64, height: 48, corner: [56, 60] });
        const partOf = (map) => (kind === 'SpriteMesh' ? world.sprite({ map }) : world.userMesh(kind, map));
        const parts = Object.fromEntries(made.map((name) => [name, partOf(scenes.solidTexture(16, 32, scenes[name]))]));
        world.actor(44, 40, parts.RED);
        world.actor(52, 40, parts.BLUE);
        const random = scenes.createRandom(1);
        const map = scenes.solidTexture(16, 32, scenes.GREEN);
        const spawn = () => world.actor(random.int(0, 24), random.int(30, 50), world.sprite({ map }));
        const others = Array.from({ length: 50 }, spawn);
        for (let frame = 0; frame < 600; frame++) {
          others.splice(random.int(0, 49), 1, spawn())[0].removeFromParent();
          for (const other of others) world.place(other, random.int(0, 24), random.int(30, 50));
          seen.add(colorAt(draw(world), 48, 30));
        }
      }
      return [...seen];
    }, kind);
    expect(colors).toEqual([BLUE]);
  });

  test(`case 2, ${title}: a hundredth of a pixel decides, at any zoom`, async ({ stage }) => {
    const colors = await stage.run(({ createWorld, scenes, draw, colorAt }, kind) => {
      const actors = [
        [100, 100, scenes.RED],
        [104, 100.01, scenes.BLUE],
      ];
      return [actors, actors.toReversed()].flatMap((creation) => {
        const world = createWorld({ far: 2000 });
        for (const [x, y, color] of creation) {
          const map = scenes.solidTexture(16, 32, color);
          world.actor(x, y, kind === 'SpriteMesh' ? world.sprite({ map }) : world.userMesh(kind, map));
        }
        world.place(world.camera, 102, 90, 5);
        return [0.5, 1, 2, 3].map((zoom) => {
          Object.assign(world.camera, { zoom }).updateProjectionMatrix();
          return colorAt(draw(world), 64, 64);
        });
      });
    }, kind);
    expect(colors).toEqual(Array(8).fill(BLUE));
  });
}

test('case 3: actors two million pixels out both show, in order', async ({ stage }) => {
  const colors = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld({ corner: [-64, 2_000_000 - 64] });
    world.actor(68, 65, world.block(16, 32, scenes.BLUE));
    world.actor(64, 64, world.block(16, 32, scenes.RED));
    const picture = check(world);
    return [colorAt(picture, 57, 54), colorAt(picture, 66, 54)];
  });
  expect(colors).toEqual([RED, BLUE]);
});

test("case 4: 'once' actors sort again when the camera rolls", async ({ stage }) => {
  const colors = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld();
    world.actor(100, 100, world.block(16, 32, scenes.RED), { updateMode: 'once' });
    world.actor(94, 104, world.block(16, 32, scenes.BLUE), { updateMode: 'once' });
    world.place(world.camera, 97, 90, 5);
    return [0, 1, 2, 3, 4].map((turns) => {
      world.camera.rotation.z = (turns * Math.PI) / 2;
      return colorAt(check(world, { name: `${turns} quarter turns` }), 64, 64);
    });
  });
  expect(colors).toEqual([BLUE, RED, RED, BLUE, BLUE]);
});

test('case 5: an actor sorts between the tiles of two batches, and still tiles cost no upload', async ({ stage }) => {
  const [small, large] = await stage.run(async ({ createWorld, scenes, draw, colorAt }) => {
    const { bytesUploadedBy } = await import('/e2e/harness/uploads.js');
    return [0, 400].map((side) => {
      const world = createWorld({ width: 160, height: 160 });
      const [first, second] = [scenes.GREEN, scenes.BLUE].map((color) =>
        world.batch({ map: scenes.solidTexture(32, 64, color) }),
      );
      first.addSprite({ x: 100, y: -96 });
      second.addSprite({ x: 128, y: -128 });
      for (let tile = 0; tile < side * side; tile++) {
        const [x, y] = [32 * (tile % side), 32 * Math.floor(tile / side)];
        if (x < 64 || x > 160) (tile % 2 ? first : second).addSprite({ x, y: -y });
      }
      const actor = world.actor(112, 110, world.block(16, 32, scenes.RED));
      const initial = bytesUploadedBy(() => draw(world));
      draw(world);
      world.place(actor, 112, 112);
      let picture;
      const steady = bytesUploadedBy(() => (picture = draw(world)));
      return { colors: [colorAt(picture, 108, 90), colorAt(picture, 114, 90)], initial, steady };
    });
  });
  expect(small.colors).toEqual([RED, BLUE]);
  expect(large.colors).toEqual([RED, BLUE]);
  expect(large.initial).toBeGreaterThan(small.initial);
  expect(large.steady).toBeLessThanOrEqual(small.steady + 1024);
});

test('case 6: the particles of one batch sort one by one', async ({ stage }) => {
  const colors = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld();
    world.actor(100, 100, world.block(64, 96, scenes.GREEN));
    const batch = world.batch({ map: scenes.solidTexture(16, 16, scenes.RED) });
    batch.addSprite({ x: 90, y: -90 });
    batch.addSprite({ x: 110, y: -108 });
    const picture = check(world);
    return [colorAt(picture, 90, 85), colorAt(picture, 110, 96)];
  });
  expect(colors).toEqual([GREEN, RED]);
});

test('case 7: a soft edge blends with the actor behind it, not with the ground', async ({ stage }) => {
  const { pixels, blending } = await stage.run(({ createWorld, scenes, check, reference, blending }) => {
    const edged = scenes.drawTexture(16, 32, (x) => [scenes.RED, x < 14 ? 1 : 0.5]);
    const actors = [
      [108, 100, scenes.solidTexture(16, 32, scenes.BLUE)],
      [100, 101, edged],
    ];
    const pixels = [actors, actors.toReversed()].map((creation) => {
      const world = createWorld();
      const ground = world.userMesh('opaque', scenes.solidTexture(128, 128, scenes.GREEN));
      world.behind.push(world.add(ground, 64, 128, world.scene));
      for (const [x, y, map] of creation) world.actor(x, y, world.sprite({ map }));
      return reference.pixelAt(check(world), 107, 90);
    });
    return { pixels, blending };
  });
  const half = expect.closeTo(blending === 'srgb' ? 128 : 188, -0.6);
  expect(pixels).toEqual(Array(2).fill([half, 0, half]));
});

test('case 8: a mipmapped fence drawn small keeps a quarter of its coverage', async ({ stage }) => {
  const coverage = await stage.run(({ THREE, createWorld, scenes, draw, reference, blending }) => {
    const world = createWorld({ width: 32, height: 32, background: 0 });
    const map = scenes.drawTexture(64, 64, (x) => [0xffffff, x % 4 === 0 ? 1 : 0]);
    Object.assign(map, { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter });
    world.actor(16, 24, world.sprite({ map, pixelsPerUnit: 4 }));
    const shown = new THREE.Color().setScalar(reference.pixelAt(draw(world), 16, 16)[0] / 255);
    return (blending === 'linear' ? shown.convertSRGBToLinear() : shown).r;
  });
  expect(coverage).toBeCloseTo(0.25, 1);
});

test('case 9: shadows on a lower layer fall on no body', async ({ stage }) => {
  const colors = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld({ width: 144, background: 0xffffff });
    const map = scenes.solidTexture(32, 12, 0, 0.4);
    const shadow = () => world.sprite({ map, anchor: [0.5, 0.5], sortLayer: -1 });
    world.actor(100, 100, [world.block(16, 32, scenes.RED), shadow()]);
    world.actor(116, 104, [world.block(16, 32, scenes.BLUE), shadow()]);
    const picture = check(world);
    return [colorAt(picture, 104, 99), colorAt(picture, 112, 100), colorAt(picture, 90, 102) < 0xe00000];
  });
  expect(colors).toEqual([RED, BLUE, true]);
});

test('case 10: picking sees through the clear half of a tree', async ({ stage }) => {
  const picked = await stage.run(({ createWorld, scenes, check }) => {
    const world = createWorld({ width: 144 });
    const map = scenes.drawTexture(64, 96, (x, y) => (y < 48 || (x >= 24 && x < 40) ? scenes.GREEN : null));
    world.actor(100, 100, world.sprite({ map }), { name: 'tree' });
    const actor = world.actor(0, 0, world.block(16, 32, scenes.RED), { name: 'actor' });
    return [120, 100].map((x) => {
      world.place(actor, x, 90);
      check(world);
      return world.sorter.pick(world.ndcAt(x, 80), world.camera).actor.name;
    });
  });
  expect(picked).toEqual(['actor', 'tree']);
});

test('case 11: a clone of a sorted actor sorts by its own origin and carries no offset', async ({ stage }) => {
  const result = await stage.run(({ lib, createWorld, scenes, check, colorAt }) => {
    const world = createWorld();
    const original = world.actor(100, 100, world.block(16, 32, 0xffffff, { color: scenes.RED }));
    const origin = new lib.SortOrigin();
    world.sortOf(original.add(origin)).setSortOrigin(origin);
    world.sortOf(original).setVisualRoot(world.visualRootOf(original));
    check(world);
    const clone = original.clone();
    const { sortOrigin, visualRoot } = world.sortOf(clone);
    const depths = [clone, visualRoot, visualRoot.children[0]].map(
      (each) => each.getWorldPosition(world.offset(0, 0)).z,
    );
    visualRoot.children[0].color.set(scenes.BLUE);
    world.add(clone, 104, 110);
    const color = colorAt(check(world), 102, 90);
    return { color, depths, ownMarkers: sortOrigin.parent === clone && visualRoot.parent === clone };
  });
  expect(result).toEqual({ color: BLUE, depths: [0, 0, 0], ownMarkers: true });
});

test('case 17: a bridge covers who walks under it, and not who took the stairs', async ({ stage }) => {
  const frames = await stage.run(({ createWorld, scenes, check, colorAt }) => {
    const world = createWorld();
    // A deck is walked on, so it sorts by its far edge.
    world.actor(64, 70, world.block(100, 30, scenes.GREEN), { sortLayer: 1, sortOffset: [0, 30, 0] });
    world.actor(40, 80, world.block(16, 32, scenes.RED));
    const climber = world.actor(90, 64, world.block(16, 32, scenes.BLUE));
    return [0, 1].map((sortLayer) => {
      world.sortOf(climber).sortLayer = sortLayer;
      const picture = check(world);
      return [colorAt(picture, 40, 55), colorAt(picture, 90, 55)];
    });
  });
  expect(frames).toEqual([
    [GREEN, GREEN],
    [GREEN, BLUE],
  ]);
});
