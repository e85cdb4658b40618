// Camera-facing sprites on an XZ ground.
import { BLUE, GREEN, RED, YELLOW } from '../test/scenes/index.js';
import { expect, test } from './harness/index.js';

for (const tilt of [30, 45, 60]) {
  test(`at ${tilt} degrees sprites sort rightly and never sink, even with art below the anchor`, async ({ stage }) => {
    await stage.run(({ THREE, createWorld, scenes, check }, tilt) => {
      const world = createWorld({ plane: 'xz', tilt, pixelsPerUnit: 16, distance: 20 });
      const material = new THREE.MeshBasicMaterial({ color: world.background });
      world.scene.add(new THREE.Mesh(new THREE.PlaneGeometry(100, 100).rotateX(-Math.PI / 2), material));
      const map = scenes.figureTexture(12, 20, scenes.YELLOW);
      const kinds = [
        (look) => world.sprite(look),
        (look) => world.sprite({ ...look, anchor: [0.5, 0.4] }),
        (look) => world.sprite({ ...look, opacity: 0.6, at: [0, 6] }),
        () => world.userMesh('sprite', map),
        () => world.userMesh('masked', map).translateY(-0.25),
      ];
      const partsFor = (look, index) => kinds[index % kinds.length](look);
      scenes.addCrowd(world, 100, { partsFor, sort: { originMode: 'actor' } });
      check(world);
    }, tilt);
  });

  test(`at ${tilt} degrees a wall outside the sorter hides the crowd behind it only`, async ({ stage }) => {
    await stage.run(({ THREE, createWorld, scenes, paint, draw, compare }, tilt) => {
      const world = createWorld({ plane: 'xz', tilt, pixelsPerUnit: 16, distance: 20 });
      const far = scenes.addCrowd(world, 300, { area: [0, 20, 128, 68] });
      const wall = new THREE.Mesh(new THREE.PlaneGeometry(6, 2).translate(0, 1, 0), new THREE.MeshBasicMaterial());
      wall.position.copy(world.pointAt(64, 70));
      world.scene.add(wall);
      const background = paint(world, { inFront: [wall] });

      scenes.addCrowd(world, 60, { seed: 2, area: [0, 72, 128, 128] });
      for (const actor of far) actor.visible = false;
      const expected = paint(world, { background });
      expected.unsure = expected.unsure.map((unsure, pixel) => unsure | background.unsure[pixel]);
      for (const actor of far) actor.visible = true;
      compare('crowds on both sides', expected, draw(world));
    }, tilt);
  });
}

const KINDS = ['masked SpriteMesh', 'soft SpriteMesh', 'billboard', 'batch', 'sprite', 'lit', 'transparent'];

for (const kind of KINDS) {
  test(`among 3D walls and ledges, the nearer ${kind} is in front and none leans into a wall`, async ({ stage }) => {
    const colors = await stage.run(({ createWorld, scenes, draw, colorAt, keep }, kind) => {
      const yard = new scenes.Yard(createWorld, kind);
      yard.addBox([-4, 1], [2, 2, 1.5], scenes.YELLOW);
      yard.addFigure([-4, 0, -0.5], [1.5, 6], scenes.GREEN);
      yard.addFigure([-4, 2, 1], [1, 1], scenes.RED);

      yard.addBox([0, 0], [3, 0.75, 0.125], scenes.YELLOW);
      yard.addFigure([0, 0, -0.25], [1, 2], scenes.BLUE);
      yard.addFigure([0.5, 3, 1], [0.5, 0.5], scenes.RED);

      yard.addBox([4, 0], [3, 4, 0.125], scenes.YELLOW);
      yard.addFigure([4, 0, 0.5625], [1, 2], scenes.BLUE);

      const picture = draw(yard.world);
      keep('yard', picture);
      const points = [
        [-4, 2, 1, 0.5],
        [0, 0, -0.25, 0.2],
        [0, 0, -0.25, 1],
        [0.4, 3, 1, 0.2],
        [4, 0, 0.5625, 1.9],
      ];
      return points.map((point) => colorAt(picture, ...yard.pixelOf(point)));
    }, kind);
    expect(colors).toEqual([RED, YELLOW, BLUE, RED, BLUE]);
  });

  test(`a ${kind} shows on the far half of a transparent ground outside the sorter`, async ({ stage }) => {
    const colors = await stage.run(({ THREE, createWorld, scenes, draw, colorAt }, kind) => {
      const yard = new scenes.Yard(createWorld, kind);
      const material = new THREE.MeshBasicMaterial({ color: scenes.GREEN, transparent: true });
      yard.world.scene.add(new THREE.Mesh(new THREE.PlaneGeometry(30, 30).rotateX(-Math.PI / 2), material));
      for (const z of [-3, 3]) yard.addFigure([0, 0, z], [1, 1], scenes.RED, { magFilter: THREE.LinearFilter });
      const picture = draw(yard.world);
      return [
        [0, 0, -3, 0.5],
        [0, 0, 3, 0.5],
        [3, 0, 0, 0],
      ].map((point) => colorAt(picture, ...yard.pixelOf(point)));
    }, kind);
    expect(colors).toEqual([RED, RED, GREEN]);
  });
}

test('billboards face an orbiting camera, as sprites and in a batch', async ({ stage }) => {
  await stage.run(({ THREE, createWorld, scenes, check }) => {
    const { world } = new scenes.Yard(createWorld);
    const random = scenes.createRandom(1);
    const spot = () => [8 * random.next() - 4, 8 * random.next() - 4];
    const map = scenes.figureTexture(12, 20, scenes.RED);
    const batch = new world.lib.SpriteBatch({ map, billboard: true, pixelsPerUnit: 16 }).rotateX(-Math.PI / 2);
    world.sorter.add(batch);
    for (let index = 0; index < 15; index++) {
      const [x, y] = spot();
      batch.addSprite({ x, y, color: random.color(), elevation: index % 2, flipX: index % 3 === 0 });
      const sprite = world.sprite({ map, billboard: true, color: random.color(), flipX: index % 4 === 0 });
      const actor = world.actor(0, 0, sprite, { elevation: index % 3 === 0 ? 1.5 : 0 });
      actor.position.set(spot()[0], 0, spot()[0]);
      actor.rotation.set(0, index, 0);
    }
    for (const angle of [0, 0.7, 2, 4]) {
      world.camera.position.setFromSphericalCoords(20, 0.9, angle);
      world.camera.lookAt(new THREE.Vector3());
      check(world, { name: `from ${angle}` });
    }
  });
});
