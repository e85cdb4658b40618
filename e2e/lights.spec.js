// A lit sprite must look like a plain three.js Lambert mesh that was never moved, however far sorting moves it.
import { expect, test } from './harness/index.js';

const KINDS = ['SpriteMesh', 'SpriteBatch'];

for (const kind of KINDS) {
  for (const lighting of ['point', 'spot', 'directional', 'fog']) {
    test(`a lit ${kind} under ${lighting} light looks the same at any rank`, async ({ stage }) => {
      const { contrast, depthUsed } = await stage.run(
        async (kit, { kind, lighting }) => {
          const { litRoom } = await import('/e2e/harness/lit-room.js');
          const expected = kit.draw(litRoom(kit, 'plain', lighting));
          const world = litRoom(kit, kind, lighting);
          kit.compare('alone', expected, kit.draw(world));
          world.pileUp();
          kit.compare('in front of a pile', expected, kit.draw(world));
          const contrast = kit.reference.comparePictures(expected, kit.draw(litRoom(kit, 'plain', 'none'))).wrong;
          return { contrast, depthUsed: world.sorter.stats.depthUsed };
        },
        { kind, lighting },
      );
      expect(contrast, 'pixels that the light changes').toBeGreaterThan(500);
      expect(depthUsed, 'enough depth to show a mistake').toBeGreaterThan(0.2);
    });
  }
}

for (const kind of [...KINDS, "user's mesh"]) {
  // A user's own material is shaded where it is drawn, so only its cast shadow is promised.
  for (const lighting of kind === "user's mesh" ? ['cast shadow'] : ['cast shadow', 'received shadow']) {
    test(`the ${lighting} of a lit ${kind} does not slide`, async ({ stage }) => {
      const shadowed = await stage.run(
        async (kit, { kind, lighting }) => {
          const { litRoom } = await import('/e2e/harness/lit-room.js');
          const renderer = await kit.useRenderer();
          const unshadowed = kit.draw(litRoom(kit, 'plain', lighting));
          renderer.shadowMap.enabled = true;
          renderer.shadowMap.type = kit.THREE.BasicShadowMap;
          const expected = kit.draw(litRoom(kit, 'plain', lighting));
          const world = litRoom(kit, kind, lighting);
          kit.compare('alone', expected, kit.draw(world));
          world.pileUp();
          await kit.nextFrame();
          kit.compare('in front of a pile', expected, kit.draw(world));
          return kit.reference.comparePictures(unshadowed, expected).wrong;
        },
        { kind, lighting },
      );
      expect(shadowed, 'pixels in shadow').toBeGreaterThan(100);
    });
  }
}

for (const fog of [false, true]) {
  test(`case 15: equal lit actors 1,000 apart look as with sorting off${fog ? ', in fog' : ''}`, async ({ stage }) => {
    const colors = await stage.run(({ THREE, createWorld, draw, compare, colorAt }, fog) => {
      const world = createWorld({ width: 32, height: 1048, corner: [0, -40], distance: 50 });
      world.ambient.intensity = 0.2;
      if (fog) world.scene.fog = new THREE.Fog(0x8090a0, 30, 80);
      for (const y of [40, 1040]) {
        world.actor(16, y, world.block(16, 32, 0xffc080, { lit: true }));
        world.scene.add(world.place(new THREE.PointLight(0xffffff, 150, 60), 12, y - 12, 10));
      }
      world.sorter.enabled = false;
      const expected = draw(world);
      world.sorter.enabled = true;
      for (const depthScale of ['auto', 0.008]) {
        world.sorter.depthScale = depthScale;
        compare(`depthScale ${depthScale}`, expected, draw(world), 1);
      }
      return [colorAt(expected, 12, 28), colorAt(expected, 12, 1028), colorAt(expected, 22, 10)];
    }, fog);
    expect(colors[1]).toBe(colors[0]);
    expect(colors[2]).toBeLessThan(colors[0]);
  });
}

test('unlit sprites keep their colours under fog and tone mapping @webgl', async ({ stage }) => {
  await stage.run(async ({ THREE, lib, scenes, useRenderer, check }) => {
    (await useRenderer()).toneMapping = THREE.ACESFilmicToneMapping;
    const world = scenes.randomScene(lib, 1, ['soft', 'batches', 'softBatches']);
    world.scene.fog = new THREE.Fog(0xffffff, 0, 12);
    check(world);
  });
});

test("sorting hardly changes the light on 500 of the user's own lit meshes in tile units", async ({ stage }) => {
  const change = await stage.run(({ THREE, createWorld, scenes, reference, draw }) => {
    const world = createWorld({ width: 480, height: 270, pixelsPerUnit: 16 });
    world.ambient.intensity = 0.4;
    for (const x of [120, 360]) world.scene.add(world.place(new THREE.PointLight(0xffffff, 6), x, 200, 2));
    const map = scenes.figureTexture(16, 24, 0xffffff);
    scenes.addCrowd(world, 500, { partsFor: () => world.userMesh('lit', map) });
    const order = reference.paintersOrder(world.sorter, world.camera);
    const sorted = draw(world);
    const { depthUsed } = world.sorter.stats;

    // Unmoved, and drawn back to front.
    world.sorter.enabled = false;
    for (const [rank, { object }] of order.entries()) {
      object.renderOrder = rank;
      object.material.depthTest = false;
    }
    const changes = draw(world).data.map((value, index) => Math.abs(value - sorted.data[index]));
    return { depthUsed, largest: changes.reduce((a, b) => Math.max(a, b)) };
  });
  console.log(`Largest change: ${change.largest}/255, with ${change.depthUsed.toFixed(4)} units of depth used.`);
  expect(change.largest).toBeLessThanOrEqual(3);
});
