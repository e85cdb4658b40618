// What differs between renderers, devices and browsers.
import { BLUE, GREEN, RED } from '../../test/scenes/index.js';
import { expect, test } from '../harness/index.js';

test('no varying of ours is flat, and positions are invariant', async ({ stage }) => {
  const { shaders, revision } = await stage.run(async ({ THREE, useRenderer, createWorld, scenes, check }) => {
    const { shadersDuring } = await import('/e2e/harness/shaders.js');
    await useRenderer();
    const world = createWorld();
    world.actor(64, 64, world.block(16, 32, scenes.RED), { silhouette: { color: scenes.GREEN } });
    world.actor(64, 70, world.userMesh('masked', scenes.solidTexture(16, 16, scenes.BLUE)));
    scenes.addBatchCrowd(world, 10);
    return { shaders: shadersDuring(() => check(world)), revision: Number(THREE.REVISION) };
  });
  const ours = shaders.filter((source) => source.includes('vSpriteUv') && /gl_Position|@vertex/.test(source));
  expect(ours.length).toBeGreaterThan(2);
  expect(ours.filter((source) => /flat\W[^\n]*\b(vSpriteUv|vMap|vClamp|vTint|vPaint)/.test(source))).toEqual([]);
  // WebGPURenderer can be asked for it only from this release on.
  if (stage.backend === 'webgl' || revision >= 188) for (const source of ours) expect(source).toContain('invariant');
});

test('a renderer of medium precision draws batches', { tag: ['@webgl', '@core'] }, async ({ stage }) => {
  await stage.run(async ({ useRenderer, createWorld, scenes, check }) => {
    await useRenderer({ precision: 'mediump' });
    const world = createWorld();
    scenes.addBatchCrowd(world, 3000);
    scenes.addCrowd(world, 20, { soft: true });
    check(world);
  });
});

for (const whose of ['the same camera', 'another camera']) {
  test(`a render for ${whose}, inside one that has drawn the sprites, leaves them be`, async ({ stage }) => {
    const names = await stage.run(({ THREE, renderer, createWorld, scenes, check }, whose) => {
      const world = createWorld();
      scenes.addCrowd(world, 30);
      scenes.addBatchCrowd(world, 30, { soft: true });
      const hidden = world.actor(64, 140, world.block(8, 8, scenes.RED, { at: [0, -20] }));
      world.actor(64, 150, world.block(16, 60, scenes.BLUE), { name: 'cover' });
      const target = new (THREE.RenderTarget ?? THREE.WebGLRenderTarget)(16, 16);
      const camera = whose === 'the same camera' ? world.camera : world.camera.clone();
      const material = new THREE.MeshBasicMaterial({ transparent: true, opacity: 0, depthWrite: false });
      const mirror = world.add(new THREE.Mesh(new THREE.PlaneGeometry(), material), 64, 64, world.scene).translateZ(3);
      mirror.onBeforeRender = () => {
        const outer = renderer.getRenderTarget();
        mirror.visible = false;
        camera.translateX(500).updateMatrixWorld();
        renderer.setRenderTarget(target);
        renderer.render(world.scene, camera);
        renderer.setRenderTarget(outer);
        camera.translateX(-500).updateMatrixWorld();
        mirror.visible = true;
      };
      check(world);
      check(world);
      target.dispose();
      return world.sorter.getOccluders(hidden).map(({ name }) => name);
    }, whose);
    expect(names).toContain('cover');
  });
}

test('a batch outside a sorter draws each sprite once', async ({ stage }) => {
  const triangles = await stage.run(async ({ useRenderer, createWorld, scenes, draw }) => {
    const { info } = await useRenderer();
    info.autoReset = false;
    const world = createWorld();
    const batch = world.batch({ map: scenes.solidTexture(4, 4, scenes.RED), parent: world.scene });
    for (let id = 0; id < 300; id++) batch.addSprite({ x: id % 128, y: -64 });
    draw(world);
    return info.render.triangles;
  });
  // WebGPURenderer also draws its background and its output.
  expect(triangles).toBeGreaterThanOrEqual(600);
  expect(triangles).toBeLessThan(3000);
});

test('ClippingGroups below a sorter clip what is in them, and nothing else', { tag: '@webgpu' }, async ({ stage }) => {
  const rows = await stage.run(({ THREE, createWorld, scenes, draw, colorAt }) => {
    const world = createWorld({ background: 0 });
    const clipTo = (normal, constant) =>
      Object.assign(new THREE.ClippingGroup(), {
        clippingPlanes: [new THREE.Plane(new THREE.Vector3(normal), constant)],
      });
    const [outer, inner] = [clipTo(-1, 96), clipTo(1, -32)];
    world.sorter.add(outer.add(inner));
    const map = scenes.solidTexture(128, 8, scenes.RED);
    const kinds = [
      (y, parent) => world.actor(64, y, world.sprite({ map }), { parent }),
      (y, parent) => world.actor(64, y, world.sprite({ map, alphaMode: 'blended' }), { parent }),
      (y, parent) => world.actor(64, y, world.userMesh('masked', map), { parent }),
      (y, parent) => world.batch({ map, parent }).addSprite({ x: 64, y: -y }),
      (y, parent) => world.batch({ map, parent, alphaMode: 'blended' }).addSprite({ x: 64, y: -y }),
    ];
    const feet = kinds.flatMap((add, kind) =>
      [world.sorter, outer, inner].map((parent, index) => {
        add(8 + 8 * (3 * kind + index), parent);
        return 8 + 8 * (3 * kind + index);
      }),
    );
    const picture = draw(world);
    return feet.map((y) => [16, 64, 112].map((x) => Number(colorAt(picture, x, y - 4) === scenes.RED)).join(''));
  });
  expect(rows).toEqual(Array(5).fill(['111', '110', '010']).flat());
});

test('below a BundleGroup, sprites follow the game and the camera', { tag: '@webgpu' }, async ({ stage }) => {
  await stage.run(async ({ THREE, createWorld, scenes, check, nextFrame }) => {
    const world = createWorld();
    world.scene.add(new THREE.BundleGroup().add(world.sorter));
    const actors = scenes.addCrowd(world, 30);
    scenes.addCrowd(world, 10, { soft: true, seed: 2 });
    for (let frame = 0; frame < 3; frame++) {
      check(world, { name: `frame ${frame}` });
      world.camera.translateX(8);
      world.place(actors[frame], 64, 64);
      await nextFrame();
    }
  });
});

test("a still sprite has a plain mesh's velocity", { tag: '@webgpu' }, async ({ stage }) => {
  const speeds = await stage.run(async ({ THREE, useRenderer, createWorld, scenes, nextFrame }) => {
    const { mrt, output, velocity, vec4 } = THREE.TSL;
    const renderer = await useRenderer();
    const world = createWorld({ width: 64, height: 64 });
    const map = scenes.solidTexture(16, 64, scenes.RED);
    world.actor(16, 64, world.sprite({ map }));
    world.add(world.userMesh('masked', map), 48, 64, world.scene);
    const target = new THREE.RenderTarget(64, 64, { count: 2, type: THREE.HalfFloatType });
    for (const [index, name] of ['output', 'velocity'].entries()) target.textures[index].name = name;
    renderer.setRenderTarget(target);
    renderer.setMRT(mrt({ output, velocity: vec4(velocity, 0, 1) }));
    const speeds = [];
    for (const step of [0, 0, 2]) {
      world.camera.translateX(step);
      await nextFrame();
      renderer.render(world.scene, world.camera);
      const row = await renderer.readRenderTargetPixelsAsync(target, 0, 32, 64, 1, 1);
      speeds.push([16, 48].map((x) => Math.round(32 * THREE.DataUtils.fromHalfFloat(row[4 * x])) + 0));
    }
    return speeds.slice(1);
  });
  expect(speeds).toEqual([
    [0, 0],
    [-2, -2],
  ]);
});

for (const kind of ['SpriteMesh', 'SpriteBatch']) {
  test(`under a variance shadow map a lit ${kind} looks as a plain mesh does`, async ({ stage }) => {
    await stage.run(async (kit, kind) => {
      const { litRoom } = await import('/e2e/harness/lit-room.js');
      const renderer = await kit.useRenderer();
      Object.assign(renderer.shadowMap, { enabled: true, type: kit.THREE.VSMShadowMap });
      const expected = kit.draw(litRoom(kit, 'plain', 'received shadow'));
      const world = litRoom(kit, kind, 'received shadow');
      world.pileUp();
      await kit.nextFrame();
      kit.compare('received', expected, kit.draw(world));
    }, kind);
  });
}

test('each view of an ArrayCamera is sorted for itself', async ({ stage }) => {
  await stage.run(({ THREE, createWorld, scenes, draw, paint, compare }) => {
    const world = createWorld({ width: 64, height: 64 });
    scenes.addCrowd(world, 15);
    scenes.addCrowd(world, 10, { soft: true, seed: 2, partsFor: ({ map }) => world.userMesh('transparent', map) });
    scenes.addCrowd(world, 10, { soft: true, seed: 4 });
    scenes.addBatchCrowd(world, 15, { seed: 3 });
    const cameras = [world.camera.clone(), world.camera.clone().translateX(10).rotateZ(Math.PI)];
    for (const [index, camera] of cameras.entries()) {
      camera.viewport = new THREE.Vector4(64 * index, 0, 64, 64);
      camera.updateMatrixWorld();
    }
    const camera = new THREE.ArrayCamera(cameras);
    camera.position.copy(world.camera.position);
    const both = draw({ ...world, camera, width: 128 });
    for (const [index, camera] of cameras.entries()) {
      const data = both.data.filter((_, at) => (at >> 8) % 2 === index);
      compare(`view ${index}`, paint({ ...world, camera }), { width: 64, height: 64, data });
    }
  });
});

test('lit sprites on twelve textures draw under nine shadow lights, with sixteen units', async ({ stage }) => {
  await stage.run(async ({ THREE, useRenderer, createWorld, check }) => {
    const renderer = await useRenderer();
    if (renderer.capabilities) renderer.capabilities.maxTextures = 16;
    renderer.shadowMap.enabled = true;
    const world = createWorld();
    for (let index = 0; index < 9; index++) {
      const light = Object.assign(new THREE.DirectionalLight(0xffffff, 0), { castShadow: true });
      light.shadow.mapSize.set(4, 4);
      world.scene.add(light);
    }
    for (let index = 0; index < 12; index++) {
      const sprite = world.block(16, 32, 0x102030 * (1 + (index % 5)), { lit: true });
      world.actor(10 + 9 * index, 60 + index, Object.assign(sprite, { receiveShadow: true }));
    }
    check(world);
  });
  expect(stage.warnings.filter((text) => text.includes('texture units'))).toEqual([]);
});

test("a draw that the device's textures cannot hold is reported", { tag: '@webgl' }, async ({ stage }) => {
  await stage.run(async ({ useRenderer, createWorld, draw }) => {
    (await useRenderer()).capabilities.maxTextureSize = 4;
    const world = createWorld();
    const batch = world.batch({ capacity: 20_000 });
    for (let id = 0; id < 20_000; id++) batch.addSprite({ x: 64, y: -64, frame: [0, 0, 1, 1] });
    draw(world);
  });
  expect(stage.warnings).toContainEqual(expect.stringContaining('[too-many-sprites]'));
});

test('a browser that hides pixels gets the right picture, and a warning', { tag: '@once' }, async ({ stage }) => {
  await stage.reload();
  const picked = await stage.run(({ THREE, createWorld, figureCanvas, draw, colorAt }) => {
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { getImageData } = prototype;
    prototype.getImageData = (_x, _y, width, height) =>
      new ImageData(
        new Uint8ClampedArray(4 * width * height).map((_, at) => (at * 77) % 256),
        width,
      );
    const world = createWorld({ background: 0 });
    const map = Object.assign(new THREE.CanvasTexture(figureCanvas()), { magFilter: THREE.NearestFilter });
    world.actor(64, 64, world.sprite({ map }));
    const hits = [58, 60, 62, 64].map((x) => Boolean(world.sorter.pick(world.ndcAt(x, 56), world.camera)));
    prototype.getImageData = getImageData;
    const picture = draw(world);
    return [colorAt(picture, 60, 56), colorAt(picture, 56, 40), hits];
  });
  await stage.reload();
  expect(picked).toEqual([GREEN, 0, [true, true, true, true]]);
  expect(stage.warnings).toContainEqual(expect.stringContaining('[unreadable-images]'));
});

test('with antialiasing, footprints change no pixel of turned walls that cross nothing', async ({ stage }) => {
  await stage.run(async ({ useRenderer, createWorld, scenes, draw, compare }) => {
    await useRenderer({ antialias: true });
    const world = createWorld();
    const walls = [{}, { user: 'masked' }].map((art, index) =>
      scenes
        .addWall(
          world,
          [
            [16, 40 + 50 * index],
            [112, 64 + 50 * index],
          ],
          24,
          scenes.RED,
          art,
        )
        .rotateZ(0.1),
    );
    const withFootprints = draw(world);
    for (const wall of walls) world.sortOf(wall).footprint = null;
    compare('with and without', draw(world), withFootprints, 0);
  });
});

test('after compileAsync the first frame compiles no sprite shader', async ({ stage }) => {
  const counts = await stage.run(async ({ THREE, useRenderer, createWorld, scenes, check }) => {
    const { shadersDuring } = await import('/e2e/harness/shaders.js');
    const counts = [];
    for (const isEarly of [false, true]) {
      const renderer = await useRenderer();
      renderer.setSize(128, 128);
      const world = createWorld();
      scenes.addCrowd(world, 10);
      scenes.addCrowd(world, 10, { soft: true, partsFor: (look) => world.sprite({ ...look, lit: true }) });
      scenes.addBatchCrowd(world, 10);
      world.sorter.add(new THREE.PointLight(0xffffff, 0));
      if (isEarly) await world.sorter.compileAsync(renderer, world.camera);
      counts.push(shadersDuring(() => check(world)).filter((source) => source.includes('vSpriteUv')).length);
    }
    return counts;
  });
  expect(counts[0]).toBeGreaterThan(3);
  expect(counts[1]).toBe(0);
});

test('the debug view needs no document, and its labels grow with the pixel ratio', async ({ stage }) => {
  const fonts = await stage.run(async ({ lib, useRenderer, createWorld, scenes }) => {
    const renderer = await useRenderer();
    const world = createWorld();
    world.actor(64, 64, world.block(16, 32, scenes.RED));
    world.scene.add(new lib.SpriteSortHelper(world.sorter));
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { fillText } = prototype;
    const fonts = new Set();
    prototype.fillText = function () {
      fonts.add(this.font);
    };
    document.createElement = null;
    try {
      for (const ratio of [1, 2]) {
        renderer.setDrawingBufferSize(128, 128, ratio);
        renderer.render(world.scene, world.camera);
      }
    } finally {
      delete document.createElement;
      prototype.fillText = fillText;
    }
    return [...fonts];
  });
  expect(fonts).toEqual(['10px monospace', '20px monospace']);
});

test('a renderer that passes the sorter over is reported, and a hidden sorter is not', async ({ stage }) => {
  const run = (isSkipped) =>
    stage.run(({ createWorld, scenes, draw }, isSkipped) => {
      const world = createWorld();
      world.actor(64, 64, world.block(16, 32, scenes.RED));
      // As a renderer would that no longer asks the questions of today's.
      if (isSkipped) Object.defineProperty(world.sorter, 'isLOD', { value: false });
      else world.sorter.visible = false;
      draw(world);
    }, isSkipped);
  await run(false);
  expect(stage.warnings).toEqual([]);
  await run(true);
  expect(stage.warnings).toEqual([expect.stringContaining('[unsupported-three]')]);
});

test('a shader that lacks a line which we rewrite is refused', { tag: '@webgl' }, async ({ stage }) => {
  const { message, colors } = await stage.run(async ({ THREE, useRenderer, createWorld, scenes, draw, colorAt }) => {
    const { basic } = THREE.ShaderLib;
    const { fragmentShader } = basic;
    const world = createWorld({ background: scenes.BLUE });
    world.actor(64, 64, world.block(16, 32, scenes.RED));
    await useRenderer();
    basic.fragmentShader = fragmentShader.replace('#include <map_fragment>', '');
    const message = await Promise.resolve(world)
      .then(draw)
      .catch((error) => error.message);
    basic.fragmentShader = fragmentShader;
    await useRenderer();
    return { message, colors: [50, 70].map((y) => colorAt(draw(world), 64, y)) };
  });
  expect(message).toMatch(/three\.js r\d+ has no "#include <map_fragment>" in its shader/);
  expect(colors).toEqual([RED, BLUE]);
});
