// What goes wrong in a running game. After each fault the picture must be right again.
import { expect, test } from '../harness/index.js';

const BUSY = ['parts', 'userMeshes', 'soft', 'batches', 'softBatches', 'footprints', 'silhouettes'];

test('a lost and restored context @webgl', async ({ stage }) => {
  const steps = await stage.run(
    async ({ lib, scenes, useRenderer, check, draw }, features) => {
      const steps = [];
      for (const drawsFirst of [true, false]) {
        const renderer = await useRenderer();
        // The older releases of three.js throw when they read the log of a shader whose context is lost.
        renderer.debug.checkShaderErrors = drawsFirst;
        const world = scenes.randomScene(lib, 9, features, { count: 20 });
        const event = (name) => new Promise((resolve) => renderer.domElement.addEventListener(name, resolve));
        if (drawsFirst) check(world, { name: 'before' });
        renderer.forceContextLoss();
        // The renderer goes on until it hears of the loss.
        if (!drawsFirst) renderer.render(world.scene, world.camera.clone().translateX(1e5));
        await event('webglcontextlost');
        world.actors[0].translateY(9);
        world.batches[0].addSprite({ x: 60, y: -60, frame: [0, 0, 4, 4] });
        draw(world);
        await new Promise(setTimeout);
        renderer.forceContextRestore();
        await event('webglcontextrestored');
        check(world, { name: 'restored' });
        steps.push(world.sorter.stats.steps);
      }
      return steps;
    },
    // All THREE.Sprites share a geometry, which would keep this context's dead buffers for the tests to come.
    BUSY.filter((feature) => feature !== 'userMeshes'),
  );
  expect(steps[1]).toBe(steps[0]);
});

test('a new renderer takes over from one that is gone, as after a lost device', async ({ stage }) => {
  await stage.run(
    async ({ lib, scenes, useRenderer, discardRenderer, check }, features) => {
      const world = scenes.randomScene(lib, 9, features, { count: 10 });
      const first = await useRenderer();
      check(world, { name: 'first renderer' });
      await discardRenderer(first);
      await useRenderer();
      check(world, { name: 'second renderer' });
    },
    BUSY.slice(0, 5),
  );
});

test('two renderers share one texture and one scene', async ({ stage }) => {
  await stage.run(async (kit) => {
    const { scenes, createWorld, check } = kit;
    const renderers = [kit.renderer, await kit.useRenderer()];
    const [one, other] = [createWorld(), createWorld()];
    const actors = scenes.addCrowd(one, 10);
    const batch = scenes.addBatchCrowd(one, 5000, { size: [4, 6] });
    const { map } = batch;
    other.add(other.sprite({ map }), 60, 60);
    for (const [frame, turn] of [0, 1, 0, 0, 1].entries()) {
      kit.renderer = renderers[turn];
      one.place(actors[frame], 20 * frame, 120);
      batch.setPositionAt(1000 * frame, 20 * frame + 10, -134);
      batch.setSpriteAt(1000 * frame, { color: scenes.RED, elevation: 60 });
      check(one, { name: `frame ${frame}` });
      check(other, { name: `frame ${frame} of the other scene` });
    }
  });
});

test('NaN, infinite and zero transforms hide only their own sprites, until they are mended', async ({ stage }) => {
  await stage.run(({ scenes, createWorld, paint, draw, compare }) => {
    for (const soft of [false, true]) {
      const world = createWorld({ width: 64, height: 64 });
      scenes.addCrowd(world, 12, { soft });
      const batch = scenes.addBatchCrowd(world, 12, { soft, seed: 2 });
      const part = world.block(16, 16, scenes.RED);
      const owners = {
        actor: world.actor(20, 40, world.block(16, 16, scenes.BLUE)),
        part,
        mesh: world.add(
          world.userMesh(soft ? 'transparent' : 'masked', scenes.solidTexture(9, 9, scenes.CYAN)),
          30,
          30,
        ),
        batch: scenes.addBatchCrowd(world, 3, { soft, seed: 3 }),
        group: world.add(new world.lib.SortGroup().add(world.block(9, 9, scenes.YELLOW)), 50, 20),
      };
      world.actor(40, 50, part);
      const whole = paint(world);
      const faults = [NaN, Infinity, -Infinity].flatMap((value) => [...'xyz'].map((axis) => ['position', axis, value]));
      faults.push(['scale', 'x', 0], ['scale', 'y', 0], ['scale', 'x', NaN], ['rotation', 'z', NaN]);
      for (const [name, owner] of Object.entries(owners)) {
        owner.visible = false;
        const without = paint(world);
        owner.visible = true;
        for (const [vector, axis, value] of faults) {
          const good = owner[vector][axis];
          const title = `${name}.${vector}.${axis} = ${value}, soft ${soft}`;
          owner[vector][axis] = value;
          compare(title, without, draw(world));
          owner[vector][axis] = good;
          compare(`after ${title}`, whole, draw(world));
        }
      }
      batch.setVisibleAt(0, false);
      const without = paint(world);
      batch.setVisibleAt(0, true);
      for (const [i, value] of [NaN, NaN, Infinity, -Infinity].entries()) {
        const good = batch.positions[i % 2];
        for (const [expected, position] of [
          [without, value],
          [whole, good],
        ]) {
          batch.positions[i % 2] = position;
          batch.positionsNeedUpdate = true;
          compare(`positions[${i % 2}] = ${position}, soft ${soft}`, expected, draw(world));
        }
      }
    }
  });
  expect(stage.warnings.filter((warning) => !warning.includes('[non-finite]'))).toEqual([]);
});

test('an actor, a batch or the sorter is removed or disposed of during a render @slow', async ({ stage }) => {
  await stage.run(async ({ THREE, lib, scenes, check, draw, paint, compare }, features) => {
    const world = scenes.randomScene(lib, 19, features, { count: 8, width: 64, height: 64 });
    const { sorter, scene, actors, batches } = world;
    // It is drawn before all that is sorted.
    const trigger = new THREE.Mesh(new THREE.PlaneGeometry(0, 0), new THREE.MeshBasicMaterial());
    scene.add(Object.assign(trigger, { frustumCulled: false, renderOrder: -1 }));
    const discard = (object) => object.removeFromParent().traverse((each) => each.dispose?.());
    const deeds = {
      'an actor': () => discard(actors.pop()),
      'a batch': () => discard(batches.pop()),
      'a sprite of a batch': () => batches[0].removeSprite(batches[0].addSprite()),
      'the sorter disposed of': () => sorter.dispose(),
      'the sorter switched off and on': () =>
        Object.assign(Object.assign(sorter, { enabled: false }), { enabled: true }),
    };
    for (const [name, deed] of Object.entries(deeds)) {
      for (const [holder, callback] of [
        [scene, 'onBeforeRender'],
        [trigger, 'onBeforeRender'],
        [scene, 'onAfterRender'],
      ]) {
        const before = paint(world);
        holder[callback] = deed;
        const picture = draw(world);
        delete holder[callback];
        const after = check(world, { name: `after ${name} in ${holder.type}.${callback}` });
        const isEarly = holder === scene && callback === 'onBeforeRender';
        if (isEarly) compare(`${name}, before the render`, after, picture);
        // A sorter that lets go puts the user's meshes back at once.
        else if (!name.includes('sorter')) compare(`${name}, in ${holder.type}.${callback}`, before, picture);
      }
    }
  }, BUSY);
});

test('compiling ahead, which walks the scene but never ends a render', async ({ stage }) => {
  const restored = await stage.run(async ({ lib, scenes, renderer, check }) => {
    const world = scenes.randomScene(lib, 11, ['soft', 'userMeshes', 'batches'], { count: 10 });
    const { scene, camera } = world;
    const { onAfterRender } = scene;
    await renderer.compileAsync(scene, camera.clone());
    const restored = scene.onAfterRender === onAfterRender;
    check(world);
    return restored;
  });
  expect(restored).toBe(true);
});

test('the largest batch is drawn to its last sprite @slow', async ({ stage }) => {
  const colors = await stage.run(({ lib, scenes, createWorld, draw, colorAt }) => {
    const world = createWorld();
    const batch = world.batch({ capacity: lib.LIMITS.batchSprites });
    const far = { x: -1000 };
    for (let id = 2; id < lib.LIMITS.batchSprites; id++) batch.addSprite(far);
    batch.addSprite({ x: 60, y: -64, scaleX: 16, scaleY: 16, color: scenes.RED });
    batch.addSprite({ x: 68, y: -60, scaleX: 16, scaleY: 16, color: scenes.BLUE });
    const picture = draw(world);
    world.sorter.dispose();
    return [colorAt(picture, 64, 55), colorAt(picture, 72, 55)];
  });
  expect(colors).toEqual([0xff0000, 0x0000ff]);
});

test('two sorters in one scene, and a sorter in a sorter', async ({ stage }) => {
  await stage.run(({ lib, scenes, createWorld, paint, draw, check, compare }) => {
    const [lower, upper] = [1, 2].map((seed) => {
      const world = createWorld();
      scenes.addCrowd(world, 15, { seed });
      scenes.addCrowd(world, 15, { seed: seed + 2, soft: true });
      scenes.addBatchCrowd(world, 15, { seed: seed + 4 });
      return world;
    });
    const inner = upper.sorter;
    const stacked = paint(upper, { background: paint(lower) });
    const sideBySide = (name) => {
      lower.scene.add(inner);
      inner.position.z = 1;
      compare(name, stacked, draw(lower));
    };
    sideBySide('two sorters');

    inner.position.z = 0;
    const folder = new lib.SortGroup({ order: 'merged' }).add(...inner.children);
    lower.sorter.add(folder);
    const merged = check(lower, { name: 'a folder' });
    lower.sorter.add(inner.add(...folder.children));
    compare('a sorter in a sorter', merged, draw(lower));
    sideBySide('two sorters again');
  });
  expect(stage.warnings).toEqual([]);
});

test('a callback that throws leaves the scene graph as it was', async ({ stage }) => {
  const outcomes = await stage.run(
    async ({ THREE, lib, scenes, useRenderer, draw, check }, features) => {
      const world = scenes.randomScene(lib, 11, features, { count: 10 });
      const { scene, camera } = world;
      const mesh = world.userMesh('transparent', scenes.solidTexture(9, 9, scenes.RED));
      world.add(mesh.add(world.block(4, 4, scenes.BLUE)), 60, 60);
      mesh.renderOrder = 3;
      const opaque = world.add(world.userMesh('opaque', scenes.solidTexture(9, 9, scenes.CYAN)), 90, 60);
      const lod = world.add(new THREE.LOD(), 30, 30);
      // The walker is updated before the mover throws, and its child would be after.
      const walker = world.add(new THREE.Group(), 70, 70);
      const mover = world.add(Object.assign(new THREE.Object3D(), { updateMatrix() {} }), 0, 0);
      walker.add(world.userMesh('masked', scenes.solidTexture(9, 9, scenes.GREEN)));
      const renderer = await useRenderer();
      const objects = scene.getObjectsByProperty('isObject3D', true);
      const state = () =>
        objects.flatMap((each) => [
          ...[each.children, each.children.length, each.parent, each.renderOrder, each.frustumCulled, each.matrixWorld],
          ...[each.onBeforeRender, each.onAfterRender, each.isSpriteMesh || each.material?.transparent],
        ]);

      const outcomes = {};
      const callbacks = {
        'scene.onBeforeRender': scene,
        'mesh.onBeforeRender': mesh,
        'mesh.onAfterRender': mesh,
        'scene.onAfterRender': scene,
        'lod.update': lod,
        'object.updateMatrix': mover,
        ...('intersectsFrustum' in opaque && { 'mesh.intersectsFrustum': opaque }),
      };
      for (const [title, holder] of Object.entries(callbacks)) {
        const name = title.split('.')[1];
        const original = holder[name];
        draw(world);
        walker.translateX(3);
        holder[name] = () => {
          throw new Error(title);
        };
        const before = state();
        let message;
        try {
          draw({ ...world, camera: camera.clone().rotateZ(Math.PI) });
        } catch (error) {
          message = error.message;
        }
        await Promise.resolve();
        const changes = state().filter((value, i) => value !== before[i]).length;
        holder[name] = original;
        // After a throw WebGPURenderer is left drawing to a target of its own.
        renderer.setRenderTarget(null);
        check(world, { name: `after ${title}` });
        if (message !== title || changes > 0) outcomes[title] = { message, changes };
      }
      return outcomes;
    },
    BUSY.slice(0, 5),
  );
  expect(outcomes).toEqual({});
});
