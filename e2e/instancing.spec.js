// SpriteMeshes are instanced behind the user's back, so each thing that a game does to an actor must still show.
import { expect, test } from './harness/index.js';

for (const soft of [false, true]) {
  test(`${soft ? 'soft' : 'masked'} actors show every change in the next frame`, async ({ stage }) => {
    await stage.run(({ THREE, lib, createWorld, scenes, check }, soft) => {
      const world = createWorld({ width: 96, height: 96 });
      const random = scenes.createRandom(1);
      const partsFor = (look) => [world.sprite(look), world.sprite({ ...look, color: random.color(), at: [4, -6] })];
      const crowd = (count, seed) =>
        scenes.addCrowd(world, count, { soft, seed, partsFor, sort: { originMode: 'actor' } });
      const actors = crowd(36, 1);
      const folder = world.add(new lib.SortGroup({ order: 'merged' }), 5, 9);
      const other = scenes.figureTexture(16, 12, scenes.YELLOW, { soft: !soft });

      const changes = {
        move: (actor) => actor.position.add(world.offset(random.int(-9, 9), random.int(-9, 9))),
        animate: (_, part) => (part.frame = [12 * random.int(0, 3), 2, 12, 20]),
        flip: (_, part) => Object.assign(part, { flipX: true, flipY: random.chance(0.5) }),
        tint: (_, part) => part.color.set(random.color()),
        fade: (_, part) => (part.opacity = 0.6),
        'anchor in place': (_, part) => part.anchor.set(0.25, 0.5),
        'move a part': (_, part) => part.position.add(world.offset(-3, 2)),
        'put a part behind': (_, part) => (part.position.z = -0.1),
        'lift the visual root': (_, part) => part.parent.translateY(5),
        rotate: (actor) => actor.rotateZ(Math.PI / 2),
        'rotate a part': (_, part) => part.rotateZ(Math.PI),
        'rotate about a pivot': (actor) =>
          (Object.assign(actor, { pivot: new THREE.Vector3(0, 8, 0) }).rotation.z = Math.PI),
        scale: (actor) => actor.scale.set(-2, 1, 1),
        'hide a part': (_, part) => (part.visible = false),
        'hide an actor': (actor) => (actor.visible = random.chance(0.5)),
        'show again': (actor) => actor.traverse((each) => (each.visible = true)),
        'leave the camera layer': (_, part) => part.layers.set(1),
        'camera sees that layer': () => world.camera.layers.enable(1),
        'swap the texture': (_, part) => Object.assign(part, { frame: [0, 0, 12, 12], map: other }),
        'add a part': (_, part) => part.parent.add(world.block(6, 6, random.color())),
        'hand a part over': (_, part) => world.visualRootOf(random.pick(actors)).add(part),
        reparent: (actor) => folder.add(actor),
        'move the folder': () => folder.position.add(world.offset(1, -1)),
        'reorder children': () => world.sorter.children.reverse(),
        'raise a layer': (actor) => (world.sortOf(actor).sortLayer = 1),
        'own matrix': (actor) =>
          Object.assign(actor, { matrixAutoUpdate: false }).matrix.makeTranslation(
            random.int(0, 96),
            -random.int(0, 96),
            0,
          ),
        remove: (actor) => actor.removeFromParent(),
        spawn: () => crowd(4, random.int(2, 999)),
        'move the sorter': () => world.sorter.position.add(world.offset(1, 1)),
        'pan the camera': () => world.camera.position.add(world.offset(2, 1)),
      };
      check(world, { name: 'start' });
      for (const [name, change] of Object.entries(changes)) {
        for (const actor of random.shuffled(actors).slice(0, 9)) {
          const part = world.visualRootOf(actor).children.at(-1);
          if (part) change(actor, part);
        }
        check(world, { name });
      }
    }, soft);
  });
}

test('2,000 actors on eight textures take a handful of draw calls', async ({ stage }) => {
  const calls = await stage.run(async ({ createWorld, scenes, useRenderer, check }) => {
    const { info } = await useRenderer();
    info.autoReset = false;
    return [false, true].map((soft) => {
      const world = createWorld({ width: 256, height: 256 });
      for (let seed = 0; seed < 8; seed++) scenes.addCrowd(world, 250, { seed, soft, size: [8, 12] });
      info.reset();
      check(world);
      return info.render.drawCalls ?? info.render.calls;
    });
  });
  for (const count of calls) expect(count).toBeLessThanOrEqual(10);
});

test('world matrices are right after a render, and the scene graph holds nothing new', async ({ stage }) => {
  const result = await stage.run(({ lib, scenes, draw, reference }) => {
    const world = scenes.randomScene(lib, 5, ['parts', 'nested', 'scale', 'flips', 'rotation', 'groups', 'origins']);
    const nodesOf = () => world.scene.getObjectsByProperty('isObject3D', true);
    const before = nodesOf();
    draw(world);
    for (const actor of world.actors) actor.position.x += 3;
    draw(world);
    // Only the depth of a visual may differ.
    const isWrong = (node) =>
      reference
        .worldMatrixOf(node)
        .elements.some((value, index) => index !== 14 && Math.abs(value - node.matrixWorld.elements[index]) > 1e-6);
    const after = nodesOf();
    return {
      wrong: after.filter(isWrong).map(({ name, type }) => name || type),
      sameNodes: after.length === before.length && after.every((node, index) => node === before[index]),
    };
  });
  expect(result).toEqual({ wrong: [], sameNodes: true });
});

test('a SpriteMesh looks the same inside a sorter, outside one, and in a disabled one', async ({ stage }) => {
  await stage.run(({ createWorld, scenes, check, draw, compare }) => {
    const world = createWorld({ width: 96, height: 48 });
    const looks = [{}, { flipX: true, color: 0x80ff80 }, { flipY: true, anchor: [0, 1] }, { opacity: 0.5 }];
    const actors = looks.map((look, index) => {
      const { map, frames } = scenes.figureAtlas(16, 24, [scenes.RED, scenes.YELLOW], { soft: index % 2 === 1 });
      return world.actor(12 + 22 * index, 36, world.sprite({ map, frame: frames[1], ...look }));
    });
    const sorted = check(world);
    world.sorter.enabled = false;
    compare('disabled', sorted, draw(world));
    world.sorter.enabled = true;
    check(world, { name: 'enabled again' });
    world.scene.add(...actors);
    compare('outside', sorted, draw(world));
  });
});

test("a SpriteMesh with the user's own material still sorts", async ({ stage }) => {
  const colors = await stage.run(({ THREE, createWorld, scenes, draw, colorAt }) => {
    const world = createWorld({ width: 64, height: 64 });
    const part = world.block(16, 32, scenes.GREEN);
    part.material = new THREE.MeshBasicMaterial({ color: scenes.RED });
    const actor = world.actor(0, 0, part);
    world.actor(36, 44, world.block(16, 32, scenes.BLUE));
    return [43, 45].map((y) => {
      world.place(actor, 28, y);
      return colorAt(draw(world), 32, 30);
    });
  });
  expect(colors).toEqual([0x0000ff, 0xff0000]);
});
