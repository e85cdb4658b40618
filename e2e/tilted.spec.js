// Camera-facing sprites on an XZ ground.
import { test } from './harness/index.js';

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

      // Far enough forward not to lean back into the wall.
      scenes.addCrowd(world, 60, { seed: 2, area: [0, 86, 128, 128] });
      for (const actor of far) actor.visible = false;
      const expected = paint(world, { background });
      expected.unsure = expected.unsure.map((unsure, pixel) => unsure | background.unsure[pixel]);
      for (const actor of far) actor.visible = true;
      compare('crowds on both sides', expected, draw(world));
    }, tilt);
  });
}
