// The expected picture is plain three.js, with the actors spread far apart in depth in the reference's order.
import { BLUE, RED } from '../test/scenes/index.js';
import { expect, test } from './harness/index.js';

const SCENES = [
  { title: 'a model sorts as one piece among sprites', model: 'crossedBoxes', models: 4, size: 64 },
  { title: 'a skinned model sorts as one piece among sprites', model: 'bentColumn', models: 4, size: 64 },
  { title: 'fifty one-unit models fit a camera at z = 5', model: 'crossedBoxes', models: 50, size: 256, fits: true },
  {
    title: 'a heap of models too deep for the camera is still drawn right',
    model: 'crossedBoxes',
    models: 30,
    size: 48,
  },
];

for (const { title, fits, ...scene } of SCENES) {
  test(title, async ({ stage }) => {
    const problems = await stage.run(
      async ({ THREE, createWorld, scenes, reference, draw, compare, nextFrame }, scene) => {
        function build(spriteOf) {
          const world = createWorld({ width: scene.size, height: scene.size, pixelsPerUnit: 16 });
          world.ambient.intensity = 1;
          world.scene.add(new THREE.DirectionalLight(0xffffff, 2).translateX(0.5).translateZ(1));
          const random = scenes.createRandom(4);
          const add = (part) =>
            world.actor(random.int(8, scene.size - 8), random.int(16, scene.size), part, { originMode: 'actor' });
          for (let index = 0; index < scene.models; index++) {
            add(scenes[scene.model](random.color()));
            for (const soft of [false, true])
              add(spriteOf(world, scenes.figureTexture(12, 20, random.color(), { soft })));
          }
          return world;
        }

        const plain = build((world, map) => world.userMesh('transparent', map));
        const order = new Set(reference.paintersOrder(plain.sorter, plain.camera).map(({ actor }) => actor));
        for (const [rank, actor] of [...order].entries()) plain.scene.add(actor.translateZ(2 * (rank - order.size)));
        const expected = draw(plain);

        const world = build((world, map) => world.sprite({ map }));
        for (const frame of ['first', 'second']) {
          await nextFrame();
          compare(`${frame} frame`, expected, draw(world));
        }
        return world.sorter.validate().map(({ code }) => code);
      },
      scene,
    );
    if (fits) expect(problems).toEqual([]);
  });
}

test('a model thicker than the room before the near plane stays whole', async ({ stage }) => {
  const colors = await stage.run(({ THREE, createWorld, scenes, draw, colorAt }) => {
    const world = createWorld({ pixelsPerUnit: 8 });
    const box = new THREE.Mesh(new THREE.BoxGeometry(6, 6, 6), new THREE.MeshBasicMaterial({ color: scenes.BLUE }));
    world.actor(64, 60, world.userMesh('masked', scenes.solidTexture(80, 32, scenes.RED)));
    world.actor(64, 64, box, { originMode: 'actor' });
    world.actor(64, 100, world.block(16, 32, scenes.RED));
    const picture = draw(world);
    return [50, 80].flatMap((y) => [64, 80].map((x) => colorAt(picture, x, y)));
  });
  expect(colors).toEqual([BLUE, BLUE, RED, BLUE]);
});
