// Controls, exporters and effects see the scene as the game has made it.
import { expect, test } from '../harness/index.js';

test('ten drags with DragControls leave z at 0 @once', async ({ stage }) => {
  const positions = await stage.run(async ({ renderer, scenes, createWorld, draw }) => {
    const { DragControls } = await import('/e2e/harness/addons.js');
    const canvas = document.createElement('canvas');
    Object.assign(canvas, { width: 128, height: 128, setPointerCapture() {}, releasePointerCapture() {} });
    document.body.append(canvas);
    const { left, top } = canvas.getBoundingClientRect();
    const point = (type, x) =>
      canvas.dispatchEvent(new PointerEvent(type, { clientX: left + x, clientY: top + 70, button: 0, pointerId: 1 }));
    const positions = ['sprite', 'mesh'].map((kind) => {
      const world = createWorld();
      const map = scenes.solidTexture(32, 32, scenes.BLUE);
      const part = world.add(kind === 'mesh' ? world.userMesh('opaque', map) : world.sprite({ map }), 20, 80);
      for (let i = 0; i < 50; i++) world.actor(64, i, world.block(8, 8, scenes.RED));
      const controls = new DragControls([part], world.camera, canvas);
      for (let x = 20; x < 70; x += 5) {
        draw(world, () => renderer.render(world.scene, world.camera));
        point('pointerdown', x);
        point('pointermove', x + 5);
        point('pointerup', x + 5);
      }
      controls.dispose();
      return part.position.toArray().map((value) => Number(value.toFixed(9)) + 0);
    });
    canvas.remove();
    return positions;
  });
  expect(positions).toEqual(Array(2).fill([70, -80, 0]));
});

test('GLTFExporter gets a tint once, and the position that the game has set @once', async ({ stage }) => {
  const { attributes, factor, translation } = await stage.run(async ({ createWorld, draw }) => {
    const { GLTFExporter } = await import('/e2e/harness/addons.js');
    const world = createWorld();
    world.add(world.sprite({}), 10, 10);
    const sprite = world.add(world.sprite({ color: [1, 0.5, 0.25], opacity: 0.5 }), 10, 20);
    draw(world);
    const { meshes, materials, nodes } = await new GLTFExporter().parseAsync(sprite, { trs: true });
    const { baseColorFactor: factor } = materials[0].pbrMetallicRoughness;
    return { attributes: Object.keys(meshes[0].primitives[0].attributes), factor, ...nodes[0] };
  });
  expect(attributes).not.toContain('COLOR_0');
  expect(factor).toEqual([1, 0.5, 0.25, 0.5]);
  expect(translation).toEqual([10, -20, 0]);
});

for (const [art, crowd] of [
  ['masked', 0],
  ['blended', 0],
  ['mesh', 0],
  ['masked', 1500],
]) {
  test(`selective bloom lights a ${art} lamp and not the tree before it, among ${crowd} @webgl`, async ({ stage }) => {
    const frames = await stage.run(
      async ({ scenes, createWorld, draw, colorAt, useRenderer }, [art, crowd]) => {
        const { createSelectiveBloom } = await import('/e2e/harness/addons.js');
        const renderer = await useRenderer();
        renderer.setSize(128, 128);
        const world = createWorld({ background: 0 });
        const part = (width, color) => {
          const map = scenes.solidTexture(width, 48, color);
          return art === 'mesh' ? world.userMesh('transparent', map) : world.sprite({ map, alphaMode: art });
        };
        const lamp = part(96, 0x400000);
        world.actor(64, 80, lamp);
        world.actor(88, 90, part(48, 0x004000));
        for (let i = 0; i < crowd; i++) world.actor(i % 128, 30 - (i % 23), world.sprite({}));
        const composer = createSelectiveBloom(renderer, world, [lamp]);
        // A crowd gives the effect its depth only once it has been seen.
        if (crowd > 0) composer.render();
        const frames = [1, 2].map(() => {
          const picture = draw(world, () => composer.render());
          return { lampGlows: colorAt(picture, 36, 60) >> 16 > 0x50, tree: colorAt(picture, 88, 62) };
        });
        composer.dispose();
        return frames;
      },
      [art, crowd],
    );
    for (const { lampGlows, tree } of frames) {
      expect(lampGlows).toBe(true);
      expect(Math.abs(tree - 0x004000)).toBeLessThanOrEqual(0x200);
    }
  });
}

test('under a perspective camera, pick agrees with the picture of sprites that do not face it', async ({ stage }) => {
  const { shown, misses } = await stage.run(({ THREE, scenes, createWorld, draw, colorAt }) => {
    const world = createWorld({ width: 64, height: 64 });
    world.camera = world.place(new THREE.PerspectiveCamera(70), 32, 32, 50);
    world.actor(20, 50, world.block(24, 40, scenes.RED)).rotation.set(-0.9, 0.7, 0);
    const batch = world.batch({ map: scenes.solidTexture(16, 40, scenes.BLUE) });
    batch.addSprite({ x: 0, y: 0 });
    world.place(batch, 50, 50).rotation.y = -0.9;
    const picture = draw(world);
    const result = { shown: 0, misses: 0 };
    for (let i = 0; i < 64 * 64; i++) {
      const [x, y] = [i % 64, i >> 6];
      const color = colorAt(picture, x, y);
      const hit = world.sorter.pick(world.ndcAt(x, y), world.camera);
      result.shown += +(color !== world.background);
      result.misses += +(color !== (!hit ? world.background : hit.object === batch ? scenes.BLUE : scenes.RED));
    }
    return result;
  });
  expect(shown).toBeGreaterThan(400);
  // A pixel's centre may lie on an edge.
  expect(misses).toBeLessThan(shown / 100);
});
