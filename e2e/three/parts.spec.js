// Whatever a user's part does with depth, blending or vertices, it disturbs no other actor and nothing outside the sorter.
import { BLUE, GREEN, RED, YELLOW } from '../../test/scenes/index.js';
import { expect, test } from '../harness/index.js';

for (const cause of ['render-order', 'perspective', 'no depth buffer', 'a mesh with no depth test']) {
  test(`a sprite with a texture offset or a callback keeps its place with ${cause}`, async ({ stage }) => {
    const colors = await stage.run(async ({ THREE, scenes, createWorld, draw, colorAt, useRenderer }, cause) => {
      if (cause === 'no depth buffer') await useRenderer({ depth: false });
      return ['offset', 'callback', 'opaque mesh'].map((kind) => {
        const defaults = cause === 'render-order' ? { sortingMode: cause } : {};
        const world = createWorld({ sorter: { defaults }, distance: 64 });
        const map = scenes.solidTexture(32, 32, scenes.BLUE);
        const blue = kind === 'opaque mesh' ? world.userMesh('opaque', map) : world.sprite({ map });
        if (kind === 'offset') map.offset.x = 0.25;
        if (kind === 'callback') blue.onBeforeRender = () => {};
        world.actor(60, 80, blue);
        world.actor(64, 72, world.block(32, 32, scenes.RED));
        if (cause === 'a mesh with no depth test') {
          const bar = world.userMesh('opaque', scenes.solidTexture(8, 2, scenes.GREEN));
          bar.material.depthTest = false;
          world.actor(110, 110, bar);
        }
        if (cause === 'perspective') world.camera = world.place(new THREE.PerspectiveCamera(90), 64, 64, 64);
        return colorAt(draw(world), 64, 60);
      });
    }, cause);
    expect(colors).toEqual([BLUE, BLUE, BLUE]);
  });
}

test("a callback that reads or updates a sorted mesh's matrices changes no pixel", async ({ stage }) => {
  await stage.run(({ THREE, scenes, createWorld, check }) => {
    for (const call of ['getWorldPosition', 'worldToLocal', 'updateMatrixWorld']) {
      const world = createWorld();
      const meshes = [scenes.BLUE, scenes.GREEN, scenes.RED].map((color, i) => {
        const mesh = world.userMesh(i === 1 ? 'transparent' : 'opaque', scenes.solidTexture(32, 32, color));
        world.actor(60 + 4 * i, 80 - 8 * i, mesh);
        return mesh;
      });
      for (const mesh of meshes) {
        mesh.onBeforeRender = () => meshes.map((each) => each[call](new THREE.Vector3()));
      }
      for (const frame of [1, 2]) check(world, { name: `${call}, frame ${frame}` });
    }
  });
});

const THICK = {
  'opaque cubes': { kind: 'cube', distance: 200, roof: 40 },
  'lit cubes': { kind: 'cube', distance: 200, roof: 40, lit: true },
  'see-through cubes': { kind: 'cube', distance: 200, roof: 40, transparent: true },
  'see-through lit cubes': { kind: 'cube', distance: 200, roof: 40, lit: true, transparent: true },
  'rigs of 40 slots': { kind: 'rig', distance: 10, roof: 5, transparent: true },
  'opaque rigs of 40 slots': { kind: 'rig', distance: 10, roof: 5 },
  'clouds of points': { kind: 'points', distance: 200, roof: 40, transparent: true },
  'tangles of lines': { kind: 'lines', distance: 200, roof: 40 },
};

for (const [title, scene] of Object.entries(THICK)) {
  test(`a roof outside the sorter covers three overlapping ${title}, and a walker does too`, async ({ stage }) => {
    const { leaks, shown } = await stage.run(({ THREE, scenes, createWorld, draw, colorAt }, scene) => {
      const { kind, distance, roof: roofAt, lit, transparent = false } = scene;
      const world = createWorld({ distance });
      const cube = new THREE.BoxGeometry(50, 50, 50, 6, 6, 6);
      const settings = { color: scenes.RED, transparent, opacity: transparent ? 0.8 : 1 };
      const material = new THREE[lit ? 'MeshLambertMaterial' : 'MeshBasicMaterial'](settings);
      const slots = Array.from({ length: 40 }, (_, i) => new THREE.PlaneGeometry(50, 50).translate(0, 0, i * 0.1));
      const rig = new THREE.BufferGeometry().setFromPoints(
        slots.flatMap((slot) => {
          const { position } = slot.toNonIndexed().attributes;
          return Array.from({ length: 6 }, (_, i) => new THREE.Vector3().fromBufferAttribute(position, i));
        }),
      );
      const create = {
        cube: () => new THREE.Mesh(cube, material),
        rig: () => new THREE.Mesh(rig, material),
        points: () =>
          new THREE.Points(cube, new THREE.PointsMaterial({ ...settings, size: 3, sizeAttenuation: false })),
        lines: () => new THREE.Line(cube, new THREE.LineBasicMaterial(settings)),
      }[kind];
      for (let i = 0; i < 3; i++) world.actor(60 + 3 * i, 56 + 3 * i, create(), { originMode: 'actor' });
      world.actor(96, 100, world.block(32, 80, scenes.BLUE));
      const roof = world.userMesh('opaque', scenes.solidTexture(64, 128, scenes.YELLOW));
      world.place(world.add(roof, 32, 128, world.scene), 32, 128, roofAt);

      const picture = draw(world);
      const result = { leaks: 0, shown: 0 };
      for (let y = 20; y < 100; y++) {
        for (let x = 0; x < 112; x++) {
          const color = colorAt(picture, x, y);
          if (x < 64 || x >= 80) result.leaks += +(color !== (x < 64 ? scenes.YELLOW : scenes.BLUE));
          else result.shown += +(color !== world.background);
        }
      }
      return result;
    }, scene);
    expect(leaks).toBe(0);
    expect(shown).toBeGreaterThan(10);
  });
}

test('a walker covers a label with a polygon offset, or with any test of depth', async ({ stage }) => {
  await stage.run(({ THREE, scenes, createWorld, check }) => {
    const habits = [
      { polygonOffset: true, polygonOffsetFactor: -4, polygonOffsetUnits: -4000 },
      { polygonOffset: true, polygonOffsetFactor: 4, polygonOffsetUnits: 4000 },
      { depthTest: false },
      { depthWrite: false },
      { depthFunc: THREE.AlwaysDepth },
    ];
    for (const kind of ['masked', 'transparent']) {
      for (const habit of habits) {
        const world = createWorld();
        const label = world.userMesh(kind, scenes.figureTexture(32, 24, scenes.GREEN));
        Object.assign(label.material, habit);
        world.actor(64, 60, [world.block(40, 32, scenes.RED), label]);
        world.actor(72, 70, world.block(16, 32, scenes.BLUE));
        check(world, { name: `${kind} ${JSON.stringify(habit)}` });
      }
    }
  });
});

test('troika text shows on its sign, and a walker covers it @webgl', async ({ stage }) => {
  const counts = await stage.run(async ({ scenes, createWorld, draw, colorAt }) => {
    const { createText } = await import('/e2e/harness/addons.js');
    const world = createWorld();
    const fields = { fontSize: 16, color: scenes.GREEN, anchorX: 'center', anchorY: 'bottom', outlineWidth: 1 };
    const text = await createText('HHHH', { ...fields, depthOffset: -4 });
    world.actor(64, 60, [world.block(80, 32, scenes.RED), text]);
    const walker = world.actor(80, 70, world.block(32, 48, scenes.BLUE));
    return [70, 58].map((y) => {
      world.place(walker, 80, y);
      const picture = draw(world);
      const letters = (from) => {
        let count = 0;
        for (let i = 0; i < 32 * 20; i++) count += +(colorAt(picture, from + (i % 32), 38 + (i >> 5)) === scenes.GREEN);
        return count > 50 ? 'letters' : count;
      };
      return [letters(32), letters(64)];
    });
  });
  expect(counts).toEqual([
    ['letters', 0],
    ['letters', 'letters'],
  ]);
});

test('a part that blends and writes depth cuts no hole in what is behind it', async ({ stage }) => {
  const colors = await stage.run(({ THREE, scenes, createWorld, draw, colorAt }) =>
    [{ transparent: true }, { blending: THREE.AdditiveBlending }].flatMap((settings) =>
      [false, true].map((isOutside) => {
        const world = createWorld();
        const clear = world.userMesh('opaque', scenes.solidTexture(32, 32, 0, 0));
        Object.assign(clear.material, settings);
        world.actor(60, 80, clear);
        const behind = world.userMesh('transparent', scenes.solidTexture(32, 32, scenes.RED));
        if (isOutside) world.add(Object.assign(behind, { renderOrder: 1 }), 64, 72, world.scene);
        else world.actor(64, 72, behind);
        return colorAt(draw(world), 64, 60);
      }),
    ),
  );
  expect(colors).toEqual([RED, RED, RED, RED]);
});

test('instances that are added later, and a box set by hand, are as three.js has them', async ({ stage }) => {
  const result = await stage.run(({ THREE, scenes, createWorld, draw, colorAt }) => {
    const world = createWorld();
    const material = new THREE.MeshBasicMaterial({ color: scenes.GREEN });
    const sparks = new THREE.InstancedMesh(new THREE.PlaneGeometry(8, 8), material, 2);
    sparks.setMatrixAt(1, new THREE.Matrix4().makeTranslation(564, 0, 0));
    sparks.boundingBox = new THREE.Box3().setFromArray([1, 2, 3, 4, 5, 6]);
    Object.assign(sparks, { count: 1, frustumCulled: false });
    world.actor(-500, 64, sparks);
    // Small scenes are not culled.
    for (let i = 0; i < 1100; i++) world.actor(-100, i, world.sprite({}));
    const before = colorAt(draw(world), 64, 64) === world.background;
    sparks.count = 2;
    return [before, colorAt(draw(world), 64, 64), sparks.boundingBox.min.toArray()];
  });
  expect(result).toEqual([true, GREEN, [1, 2, 3]]);
});

test('a mesh that its shader moves into view is drawn, in its place in the order', async ({ stage }) => {
  const colors = await stage.run(({ THREE, backend, scenes, createWorld, draw, colorAt }) => {
    const world = createWorld();
    const material = new THREE[backend === 'webgl' ? 'MeshBasicMaterial' : 'MeshBasicNodeMaterial']();
    material.color.set(scenes.GREEN);
    if (backend !== 'webgl') material.positionNode = THREE.TSL.positionLocal.add(THREE.TSL.vec3(564, 0, 2));
    else {
      material.onBeforeCompile = (shader) => {
        shader.vertexShader = shader.vertexShader.replace('<begin_vertex>', '$&\ntransformed += vec3(564, 0, 2);');
      };
    }
    const mesh = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(32, 32), material), { frustumCulled: false });
    world.actor(-500, 64, mesh, { originMode: 'actor' });
    world.actor(56, 60, world.block(8, 8, scenes.RED));
    world.actor(72, 70, world.block(8, 16, scenes.YELLOW));
    for (let i = 0; i < 1100; i++) world.actor(-100, i, world.sprite({}));
    const picture = draw(world);
    return [colorAt(picture, 56, 56), colorAt(picture, 72, 56)];
  });
  expect(colors).toEqual([GREEN, YELLOW]);
});

test("a Group's renderOrder keeps its sprites' place among things outside the sorter", async ({ stage }) => {
  const colors = await stage.run(({ THREE, scenes, createWorld, draw, colorAt }) =>
    [0, 2].flatMap((renderOrder) =>
      ['sprite', 'mesh'].map((kind) => {
        const world = createWorld();
        const parent = Object.assign(new THREE.Group(), { renderOrder });
        world.sorter.add(parent);
        const map = scenes.solidTexture(32, 32, scenes.BLUE);
        const part = kind === 'mesh' ? world.userMesh('transparent', map) : world.sprite({ map, alphaMode: 'blended' });
        world.actor(64, 80, part, { parent });
        const outside = Object.assign(new THREE.Group(), { renderOrder: 1 });
        const fog = world.userMesh('transparent', scenes.solidTexture(64, 64, scenes.RED));
        Object.assign(fog.material, { depthTest: false, depthWrite: false });
        world.scene.add(outside);
        world.add(fog, 64, 96, outside);
        return colorAt(draw(world), 64, 64);
      }),
    ),
  );
  expect(colors).toEqual([RED, RED, BLUE, BLUE]);
});
