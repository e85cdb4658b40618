// The same busy scene through each way of setting a renderer up.
import { expect, test } from './harness/index.js';

const BUSY = ['ties', 'parts', 'userMeshes', 'soft', 'layers', 'hosts', 'batches', 'softBatches', 'footprints'];

for (const option of ['antialias', 'stencil', 'alpha', 'reversedDepthBuffer', 'logarithmicDepthBuffer']) {
  test(`the order holds with ${option}`, async ({ stage }) => {
    if (option === 'reversedDepthBuffer')
      await stage.needsThree(stage.backend === 'webgl' ? 178 : 186, 'reversed depth');
    await stage.run(
      async ({ lib, scenes, useRenderer, check }, { option, features }) => {
        await useRenderer({ [option]: true });
        const world = scenes.randomScene(lib, 1, [...features, 'silhouettes']);
        const ground = world.userMesh('opaque', scenes.solidTexture(128, 128, 0x306030));
        const roof = world.userMesh('opaque', scenes.solidTexture(30, 30, scenes.RED));
        world.behind.push(world.add(ground, 64, 128, world.scene).translateZ(-0.2));
        world.inFront.push(world.add(roof, 64, 64, world.scene).translateZ(4));
        check(world, { name: 'first frame' });
        check(world, { name: 'second frame' });
      },
      { option, features: BUSY },
    );
    // After a WebGPURenderer with reversed depth, others in the page may draw nothing, even with no sorter.
    if (option === 'reversedDepthBuffer') await stage.reload();
  });
}

for (const kind of ['plain', 'multisampled', '16-bit depth', 'float depth', 'no depth']) {
  test(`the order holds in a render target: ${kind}`, async ({ stage }) => {
    await stage.run(
      ({ THREE, lib, backend, renderer, scenes, createWorld, check }, { kind, features }) => {
        const options = {
          multisampled: { samples: 4 },
          '16-bit depth': { depthTexture: new THREE.DepthTexture(128, 128, THREE.UnsignedShortType) },
          'float depth': { depthTexture: new THREE.DepthTexture(128, 128, THREE.FloatType) },
          'no depth': { depthBuffer: false },
        };
        const Target = backend === 'webgl' ? THREE.WebGLRenderTarget : THREE.RenderTarget;
        const target = new Target(128, 128, { type: THREE.HalfFloatType, ...options[kind] });
        const screen = createWorld();
        const quad = screen.add(screen.userMesh('opaque', target.texture), 64, 128, screen.scene);
        // WebGPURenderer's targets have their first row at the top.
        if (backend !== 'webgl') screen.place(quad, 64, 0).scale.y = -1;

        const world = scenes.randomScene(
          lib,
          2,
          kind === 'no depth' ? ['ties', 'parts', 'userMeshes', 'soft'] : features,
        );
        if (kind === 'no depth') world.sorter.defaults = { sortingMode: 'render-order' };
        function render() {
          renderer.setRenderTarget(target);
          renderer.render(world.scene, world.camera);
          renderer.setRenderTarget(null);
          renderer.render(screen.scene, screen.camera);
        }
        check(world, { name: 'canvas before' });
        check(world, { name: 'target', render, blending: 'linear' });
        check(world, { name: 'canvas after' });
        target.dispose();
      },
      { kind, features: BUSY },
    );
  });
}

const SECOND_VIEWS = {
  'split screen': { left: 128, size: 128, roll: 180, zoom: 1 },
  'a minimap': { left: 8, size: 64, roll: 90, zoom: 0.5 },
};

for (const [title, view] of Object.entries(SECOND_VIEWS)) {
  test(`each view of ${title} is sorted for its own camera`, async ({ stage }) => {
    await stage.run(async ({ THREE, lib, scenes, useRenderer, paint, draw, compare }, { left, size, roll, zoom }) => {
      const renderer = await useRenderer();
      const world = scenes.randomScene(lib, 3, ['parts', 'userMeshes', 'soft', 'batches', 'softBatches']);
      for (const actor of world.actors) world.sortOf(actor).originMode = 'actor';
      const half = size / zoom / 2;
      const camera = new THREE.OrthographicCamera(-half, half, half, -half, 0.1, 1000);
      // At half size, half a texel puts each pixel's centre inside one.
      world.place(camera, 64 + (1 - zoom), 64 + (1 - zoom), 5).rotateZ(THREE.MathUtils.degToRad(roll));
      const views = [
        { camera: world.camera, x: 0, y: 0, width: 128, height: 128 },
        { camera, x: left, y: (128 - size) / 2, width: size, height: size },
      ];

      const width = Math.max(128, left + size);
      const context = new OffscreenCanvas(width, 128).getContext('2d');
      for (const view of views)
        context.putImageData(new ImageData(paint(world, view).data, view.width), view.x, view.y);
      function render() {
        renderer.setScissorTest(true);
        for (const { camera, x, y, width, height } of views) {
          renderer.setViewport(x, y, width, height);
          renderer.setScissor(x, y, width, height);
          renderer.render(world.scene, camera);
        }
      }
      for (const frame of ['first', 'second']) {
        compare(`${frame} frame`, context.getImageData(0, 0, width, 128), draw({ width, height: 128 }, render));
      }
    }, view);
  });
}

test('a render nested in another, as a mirror makes, leaves the outer one right', async ({ stage }) => {
  const nestedRenders = await stage.run(async ({ THREE, lib, backend, scenes, useRenderer, check }) => {
    const renderer = await useRenderer();
    const world = scenes.randomScene(lib, 4, ['parts', 'userMeshes', 'soft', 'batches', 'softBatches']);
    const target = new (backend === 'webgl' ? THREE.WebGLRenderTarget : THREE.RenderTarget)(32, 32);
    const turned = world.camera.clone().rotateZ(Math.PI).translateX(40);
    const mirror = world.add(world.userMesh('opaque', scenes.solidTexture(40, 40, scenes.CYAN)), 64, 80, world.scene);
    world.behind.push(mirror.translateZ(-1));
    mirror.renderOrder = -1;
    let count = 0;
    mirror.onBeforeRender = () => {
      const outer = renderer.getRenderTarget();
      mirror.visible = false;
      renderer.setRenderTarget(target);
      renderer.render(world.scene, turned);
      renderer.setRenderTarget(outer);
      mirror.visible = true;
      count++;
    };
    check(world, { name: 'first frame' });
    check(world, { name: 'second frame' });
    return count;
  });
  expect(nestedRenders).toBe(2);
});

test("the other renderer's entry point gives an error that names the right one", async ({ stage }) => {
  await stage.needsThree(184, 'all that the WebGPU entry imports');
  const message = await stage.run(async ({ backend, scenes, useRenderer, draw }) => {
    const { loadEntries } = await import('/e2e/harness/renderers.js');
    const { lib } = await loadEntries(backend === 'webgl' ? 'webgpu' : 'webgl');
    const world = new scenes.World(lib);
    scenes.addCrowd(world, 3);
    await useRenderer();
    try {
      draw(world);
    } catch (error) {
      return error.message;
    }
  });
  expect(message).toMatch(stage.backend === 'webgl' ? /three-sprite-sort['"`]/ : /three-sprite-sort\/webgpu/);
});
