// Cameras as users have them.
import { expect, test } from '../harness/index.js';

const BUSY = ['ties', 'parts', 'userMeshes', 'soft', 'layers', 'hosts', 'batches', 'softBatches', 'footprints'];

test('y pointing down, by a mirrored frustum or a camera that looks from behind', async ({ stage }) => {
  await stage.run(
    ({ lib, scenes, paint, draw, compare }, features) => {
      for (const way of ['frustum', 'behind']) {
        const world = scenes.randomScene(lib, 5, features);
        const { camera, sorter } = world;
        const expected = paint(world);
        // The world is mirrored as the view is, so the picture must stay the same.
        sorter.scale.y = -1;
        camera.position.y *= -1;
        if (way === 'frustum') [camera.top, camera.bottom] = [camera.bottom, camera.top];
        else {
          sorter.scale.z = -1;
          camera.rotateX(Math.PI).position.z *= -1;
        }
        camera.updateProjectionMatrix();
        compare(way, expected, draw(world));
        for (let pixel = 0; pixel < 128 * 128; pixel += 211) {
          const hit = sorter.pick(world.ndcAt(pixel % 128, pixel >> 7), camera);
          if (!expected.unsure[pixel] && hit?.object !== expected.topmost[pixel]?.object) {
            throw new Error(`${way}: the wrong object was picked at pixel ${pixel}.`);
          }
        }
      }
    },
    // three.js would cull the mirrored faces of the user's own meshes.
    [...BUSY.filter((feature) => feature !== 'userMeshes'), 'silhouettes'],
  );
  expect(stage.warnings).toEqual([]);
});

test('a negative or zero near plane, with the camera on, behind or far from the actors', async ({ stage }) => {
  await stage.run(({ lib, scenes, check }, features) => {
    const world = scenes.randomScene(lib, 6, [...features, 'silhouettes']);
    for (const [z, near, far] of [
      [0, -1000, 1000],
      [0, -1, 1],
      [1, 0, 1],
      [900, 0, 1000],
      [-50, -100, -10],
    ]) {
      Object.assign(world.camera, { near, far }).position.z = z;
      world.camera.updateProjectionMatrix();
      check(world, { name: `z ${z}, from ${near} to ${far}` });
    }
  }, BUSY);
  expect(stage.warnings).toEqual([]);
});

test('a camera on a rig, on the player or among its visuals follows in the same frame', async ({ stage }) => {
  await stage.run(({ THREE, lib, scenes, check }, features) => {
    for (const holder of ['rig', 'player', 'visual root', 'sprite']) {
      const world = scenes.randomScene(lib, 7, features, { count: 15 });
      const sprite = world.block(8, 8, scenes.RED);
      const player = world.actor(64, 64, sprite);
      const rig = world.add(new THREE.Group(), 64, 64, world.scene);
      const holders = { rig, player, 'visual root': world.visualRootOf(player), sprite };
      holders[holder].add(world.camera);
      world.camera.position.set(0, 0, 5);
      for (let frame = 0; frame < 3; frame++) {
        for (const object of [rig, player]) world.place(object, 64 + 7 * frame, 64 - 5 * frame);
        if (frame === 2) rig.rotateZ(Math.PI);
        check(world, { name: `${holder}, frame ${frame}` });
      }
    }
  }, BUSY);
  expect(stage.warnings).toEqual([]);
});

test('zoom, view offsets, and a frame with no size', async ({ stage }) => {
  await stage.run(({ lib, scenes, check, draw }, features) => {
    const world = scenes.randomScene(lib, 8, features);
    const { camera } = world;
    const changes = {
      'zoom 2': () => Object.assign(camera, { zoom: 2 }),
      'zoom 3 in a corner': () => Object.assign(camera, { zoom: 1.5 }).setViewOffset(256, 256, 129, 1, 128, 128),
      'the other corner': () => Object.assign(camera, { zoom: 1 }).setViewOffset(256, 256, 0, 128, 128, 128),
      'after a hidden canvas': () => {
        camera.setViewOffset(0, 0, 0, 0, 0, 0);
        draw(world);
        camera.clearViewOffset();
      },
      'off centre': () => Object.assign(camera, { left: 0, right: 128, top: 0, bottom: -128 }).position.set(0, 0, 5),
    };
    for (const [name, change] of Object.entries(changes)) {
      change();
      camera.updateProjectionMatrix();
      check(world, { name });
    }
  }, BUSY);
});

test('a changing pixel ratio, which decides whether mipmapped art may be masked', async ({ stage }) => {
  await stage.run(async ({ THREE, useRenderer, figureCanvas, createGallery }) => {
    const renderer = await useRenderer();
    const map = Object.assign(new THREE.CanvasTexture(figureCanvas()), { magFilter: THREE.NearestFilter });
    const gallery = createGallery(map);
    for (const pixelRatio of [6, 1, 0.25, 2]) {
      renderer.setPixelRatio(pixelRatio);
      gallery.check(`pixel ratio ${pixelRatio}`);
    }
  });
});

test('a perspective camera gets one warning and undistorted sprites', async ({ stage }) => {
  await stage.run(({ THREE, scenes, createWorld, draw, compare }) => {
    const camera = new THREE.PerspectiveCamera(60, 1, 1, 5000);
    const [plain, meshes, batched] = [0, 1, 2].map(() => Object.assign(createWorld(), { camera }));
    const art = scenes.figure(14, 22, scenes.GREEN);
    // The frame is a piece of a sheet with mipmaps, so that a wrong guess at the size of a pixel would show.
    const map = scenes.drawTexture(64, 64, (x, y) => art(x - 17, y - 17));
    Object.assign(map, {
      magFilter: THREE.LinearFilter,
      minFilter: THREE.LinearMipmapLinearFilter,
      generateMipmaps: true,
    });
    const frame = [16, 16, 16, 24];
    const batch = batched.batch({ map });
    const material = new THREE.MeshBasicMaterial({ map, transparent: true, depthWrite: false });
    const [piece, whole] = [frame, [0, 0, 64, 64]].map(([x, y, width, height]) => {
      const geometry = new THREE.PlaneGeometry(width, height).translate(0, height / 2, 0);
      const toFrame = new THREE.Matrix3(width, 0, x, 0, height, 64 - y - height, 0, 0, 1).multiplyScalar(1 / 64);
      geometry.attributes.uv.applyMatrix3(toFrame);
      return geometry;
    });
    for (const [i, y] of [-1500, -700, -300, -100, 40, 50, 60, 100].entries()) {
      const [x, scale] = [50 + 9 * (i % 4), y < 0 ? 1 - y / 50 : 2];
      const outside = plain.add(new THREE.Mesh(piece, material), x, y, plain.scene);
      outside.renderOrder = i;
      for (const each of [outside, meshes.add(meshes.sprite({ map, frame }), x, y)]) each.scale.setScalar(scale);
      batch.addSprite({ x, y: -y, frame, scaleX: scale, scaleY: scale });
    }
    const views = {
      'from above': [64.3, -64.2, 110, 64.3, -64.2],
      tilted: [64.3, -150, 60, 64.3, -40],
    };
    for (const [name, [x, y, z, ...target]] of Object.entries(views)) {
      // Far off, a frame rightly keeps out neighbours that a plain mesh lets in, so whole images are compared.
      if (name === 'tilted') {
        for (const mesh of plain.scene.getObjectsByProperty('isMesh', true)) mesh.geometry = whole;
        for (const sprite of meshes.sorter.children) sprite.frame = null;
        for (let id = 0; id < batch.count; id++) batch.setFrameAt(id, null);
      }
      camera.position.set(x, y, z);
      camera.lookAt(...target, 0);
      const expected = draw(plain);
      compare(`${name}, SpriteMesh`, expected, draw(meshes));
      compare(`${name}, SpriteBatch`, expected, draw(batched));
    }
  });
  expect(stage.warnings).toEqual([expect.stringContaining('[perspective-camera]')]);
});
