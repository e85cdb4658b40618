// What the GPU holds, by the renderer's own count. test/leaks.test.js looks at the heap.
import { expect, test } from '../harness/index.js';

test('after 100,000 spawns and removals the GPU holds what it did at the start @slow', async ({ stage }) => {
  const { start, end } = await stage.run(async ({ scenes, createWorld, useRenderer, draw, check }) => {
    const { info } = await useRenderer();
    const world = createWorld({ width: 32, height: 32 });
    const maps = [false, true].map((soft) => scenes.figureTexture(4, 6, scenes.RED, { soft }));
    for (const map of maps) world.actor(10, 10, world.sprite({ map }));
    const resident = [...world.sorter.children];
    function churn(rounds, count) {
      for (let round = 0; round < rounds; round++) {
        for (let i = 0; i < count; i++) world.actor(i % 500, i % 97, world.sprite({ map: maps[i % 2] }));
        const batch = world.batch({ map: maps[round % 2] });
        for (let i = 0; i < count; i++) batch.addSprite({ x: i % 500, y: -(i % 97) });
        draw(world);
        // Nothing that was only instanced needs a dispose().
        for (const child of world.sorter.children.splice(resident.length)) child.parent = null;
      }
      for (let frame = 0; frame < 3; frame++) check(world);
      return [info.memory.geometries, info.memory.textures];
    }
    // The first rounds make the fixed few textures that WebGPURenderer needs for partial uploads.
    return { start: churn(2, 1000), end: churn(20, 5000) };
  });
  expect(end).toEqual(start);
});

for (const moment of ['between frames', 'during a render']) {
  test(`dispose() ${moment} frees all that we made, and nothing of the user's`, async ({ stage }) => {
    const { start, busy, end, disposed } = await stage.run(
      async ({ THREE, lib, scenes, useRenderer, draw }, moment) => {
        const { info } = await useRenderer();
        const features = ['userMeshes', 'soft', 'batches', 'softBatches', 'footprints', 'silhouettes'];
        const world = scenes.randomScene(lib, 12, features, { count: 12 });
        const { scene, sorter } = world;
        world.add(world.block(8, 8, scenes.RED), 60, 60).material.dithering = true;
        scene.add(new lib.SpriteSortHelper(sorter));
        const trigger = new THREE.Mesh(new THREE.PlaneGeometry(0, 0), new THREE.MeshBasicMaterial());
        scene.add(Object.assign(trigger, { frustumCulled: false, renderOrder: -1 }));

        const isOurs = (object) => object.isSpriteMesh || object.isSpriteBatch;
        const users = new Set();
        sorter.traverse((object) => {
          // All THREE.Sprites share one geometry, and older WebGPURenderers cannot draw it once it is disposed of.
          if (object.isSprite) object.geometry = object.geometry.clone();
          if (!isOurs(object)) users.add(object.geometry).add(object.material).add(object.material?.map);
          else users.add(object.map);
          for (let id = 0; object.isSpriteBatch && id < object.count; id++) users.add(object.getSpriteAt(id).map);
        });
        for (const nothing of [undefined, null]) users.delete(nothing);
        let disposed = 0;
        for (const each of users) each.addEventListener('dispose', () => disposed++);
        const held = () => [info.memory.geometries, info.memory.textures, info.programs?.length ?? 0];

        sorter.visible = false;
        draw(world);
        const start = held();
        sorter.visible = true;
        draw(world);
        const busy = held();
        const dispose = () => {
          for (const child of scene.children) if (child !== trigger) child.traverse((each) => each.dispose?.());
        };
        if (moment === 'between frames') dispose();
        else {
          trigger.onBeforeRender = dispose;
          draw(world);
          await Promise.resolve();
          // three.js has uploaded again the one SpriteMesh that it draws by itself.
          sorter.children.at(-1).dispose();
        }
        const disposedByUs = disposed;
        for (const each of users) each.dispose?.();
        return { start, busy, end: held(), disposed: disposedByUs };
      },
      moment,
    );
    expect(busy[1]).toBeGreaterThan(start[1]);
    expect({ end, disposed }).toEqual({ end: start, disposed: 0 });
  });
}

test('an actor that has been drawn and removed can be collected', async ({ stage }) => {
  if (stage.backend !== 'webgl') await stage.needsThree(187, 'a WebGPURenderer that lets go of meshes');
  await stage.run(({ lib, scenes, draw }) => {
    const features = ['parts', 'userMeshes', 'soft', 'hosts', 'batches', 'softBatches', 'silhouettes', 'footprints'];
    const world = scenes.randomScene(lib, 13, features, { count: 12 });
    draw(world);
    const removed = world.sorter.children.flatMap((child) => child.getObjectsByProperty('isObject3D', true));
    // The renderer keeps the meshes that it has drawn by itself until their materials are disposed of.
    for (const object of removed) if (!object.isSpriteMesh && !object.isSpriteBatch) object.material?.dispose();
    world.sorter.clear();
    world.actors = world.batches = [];
    draw(world);
    window.leaks = { world, removed: removed.map((object) => new WeakRef(object)) };
  });
  await stage.page.requestGC();
  const alive = await stage.run(() => {
    const { removed } = window.leaks;
    window.leaks = null;
    return removed.map((each) => each.deref()?.type ?? null);
  });
  expect(alive.length).toBeGreaterThan(30);
  expect(alive.filter(Boolean)).toEqual([]);
});
