// Things that games do in every frame. The benchmark times them; these check the picture and the number of draws.
import { expect, test } from './harness/index.js';

test('actors that turn, scale, bob and fade under a zooming camera are right in every frame', async ({ stage }) => {
  await stage.run(({ scenes, createWorld, check }) => {
    const world = createWorld();
    const { int } = scenes.createRandom(5);
    const map = scenes.figureTexture(12, 20, scenes.RED);
    const people = Array.from({ length: 24 }, () => {
      const [body, hat] = [world.sprite({ map }), world.block(8, 4, scenes.BLUE, { at: [0, -18] })];
      return { body, hat, actor: world.actor(int(20, 108), int(20, 108), [body, hat], { originMode: 'actor' }) };
    });
    for (let frame = 0; frame < 8; frame++) {
      people.forEach(({ actor, body, hat }, index) => {
        const phase = frame + index;
        actor.rotation.z = (phase % 4) * (Math.PI / 2);
        actor.scale.setScalar(1 + (phase % 3 === 0));
        hat.position.y = 18 + (phase % 5);
        body.opacity = [1, 0.6, 0.3][phase % 3];
        body.color.g = phase % 2;
      });
      world.camera.zoom = 1 + (frame % 2);
      world.camera.updateProjectionMatrix();
      check(world, { name: `frame ${frame}` });
    }
  });
});

test('soft sprites on twelve textures take one draw', async ({ stage }) => {
  const drawCalls = await stage.run(({ scenes, createWorld, check }) => {
    const world = createWorld();
    const { int } = scenes.createRandom(6);
    const maps = Array.from({ length: 12 }, (_, i) => scenes.figureTexture(12, 20, 0x1501f0 * (i + 1), { soft: true }));
    for (let i = 0; i < 120; i++) world.actor(int(0, 128), int(0, 128), world.sprite({ map: maps[i % 12] }));
    check(world);
    return world.sorter.stats.drawCalls;
  });
  expect(drawCalls).toBe(1);
});

test('54 masked batches share their rows, and so fit the depth of a near camera', async ({ stage }) => {
  const problems = await stage.run(({ scenes, createWorld, check }) => {
    const world = createWorld({ width: 64, height: 64 });
    const { int } = scenes.createRandom(7);
    for (let i = 0; i < 54; i++) {
      const batch = world.batch({ map: scenes.figureTexture(4, 6, 0x04b1f0 * (i + 1)) });
      for (let id = 0; id < 100; id++) batch.addSprite({ x: int(0, 64), y: -int(0, 64) });
    }
    check(world);
    return world.sorter.validate().map(({ code }) => code);
  });
  expect(problems).toEqual([]);
});

test('a canvas that is redrawn in every frame is never read back', async ({ stage }) => {
  const reads = await stage.run(({ THREE, renderer, scenes, createWorld, draw, check, figureCanvas }) => {
    const world = createWorld();
    const map = new THREE.CanvasTexture(figureCanvas({ size: [16, 24], color: scenes.RED }));
    map.minFilter = map.magFilter = THREE.NearestFilter;
    world.actor(60, 60, world.sprite({ map }));
    world.actor(64, 56, world.block(16, 24, scenes.BLUE));
    draw(world);
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { getImageData } = prototype;
    let count = 0;
    for (let frame = 0; frame < 3; frame++) {
      map.image.getContext('2d').clearRect(4 * frame, 0, 2, 24);
      map.needsUpdate = true;
      check(world, {
        render() {
          prototype.getImageData = function (...area) {
            count++;
            return getImageData.apply(this, area);
          };
          renderer.render(world.scene, world.camera);
          prototype.getImageData = getImageData;
        },
      });
    }
    return count;
  });
  expect(reads).toBe(0);
});
