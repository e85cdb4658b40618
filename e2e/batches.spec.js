import { expect, test } from './harness/index.js';

for (const soft of [false, true]) {
  const kind = soft ? 'soft' : 'masked';

  test(`a ${kind} batch among actors and another batch shows every change in the next frame`, async ({ stage }) => {
    await stage.run(({ createWorld, scenes, check }, soft) => {
      const world = createWorld({ width: 96, height: 96 });
      const random = scenes.createRandom(1);
      const batch = scenes.addBatchCrowd(world, 30, { soft, capacity: 32 });
      scenes.addBatchCrowd(world, 10, { seed: 2 });
      scenes.addCrowd(world, 10, { seed: 3, soft: true });
      const other = scenes.figureTexture(16, 12, scenes.YELLOW);
      const spot = () => ({ x: random.int(0, 96), y: -random.int(0, 96) });
      const add = () => batch.addSprite({ ...spot(), frame: [0, 2, 12, 20], color: random.color() });

      const changes = {
        setPositionAt: (id) => batch.setPositionAt(id, ...Object.values(spot())),
        'write positions'(id) {
          batch.positions[2 * id + 1] -= 7;
          batch.positionsNeedUpdate = true;
        },
        setFrameAt: (id) => batch.setFrameAt(id, [12 * random.int(0, 3), 2, 12, 16]),
        setColorAt: (id) => batch.setColorAt(id, random.color()),
        hide: (id) => batch.setVisibleAt(id, false),
        show: (id) => batch.setVisibleAt(id, true),
        'flip and scale': (id) => batch.setSpriteAt(id, { flipX: true, scaleY: 2, rotation: Math.PI / 2 }),
        elevation: (id) => batch.setSpriteAt(id, { elevation: 9 }),
        sortOffset: (id) => batch.setSpriteAt(id, { sortOffset: -40 }),
        'another texture': (id) => batch.setSpriteAt(id, { map: other, frame: [0, 0, 16, 12] }),
        opacity: (id) => batch.setSpriteAt(id, { opacity: 0.6 }),
        remove: (id) => batch.removeSprite(id),
        'reuse ids': add,
        grow: () => [add(), add(), add()],
        'move the batch': () => batch.position.add(world.offset(1, -1)),
        zIndex: () => (batch.zIndex = 1),
        clear: () => batch.clearSprites(),
        'fill again': add,
      };
      check(world, { name: 'start' });
      for (const [name, change] of Object.entries(changes)) {
        const ids = random.shuffled([...Array(30).keys()]).slice(0, 9);
        for (const id of ids) change(id);
        check(world, { name });
      }
    }, soft);
  });

  test(`panning and zooming over a large ${kind} map stays exact`, async ({ stage }) => {
    await stage.run(({ createWorld, scenes, check }, soft) => {
      const world = createWorld({ width: 1024, height: 1024 });
      scenes.addBatchCrowd(world, 6000, { soft });
      scenes.addCrowd(world, 500, { seed: 2 });
      Object.assign(world, { width: 96, height: 96 });
      Object.assign(world.camera, { left: -48, right: 48, top: 48, bottom: -48 });
      for (const [x, y, zoom] of [
        [48, 48, 1],
        [51, 55, 1],
        [700, 900, 1],
        [700, 900, 2],
        [512, 256, 1],
      ]) {
        world.place(world.camera, x, y, 5).zoom = zoom;
        world.camera.updateProjectionMatrix();
        check(world, { name: `at (${x}, ${y}), zoom ${zoom}` });
      }
    }, soft);
  });
}

test('only what changed in a batch is uploaded', async ({ stage }) => {
  await stage.needsThree(177, 'partial uploads of textures');
  const COUNT = 40_000;
  const bytes = await stage.run(async ({ createWorld, scenes, draw }, count) => {
    const { bytesUploadedBy } = await import('/e2e/harness/uploads.js');
    const world = createWorld({ width: 256, height: 256 });
    const batch = scenes.addBatchCrowd(world, count, { size: [4, 8] });
    const frames = {
      first() {},
      second() {},
      still() {},
      oneMoved: () => batch.setPositionAt(20_000, 5, -5),
      oneTinted: () => batch.setColorAt(30_000, scenes.RED),
      allMoved() {
        for (let id = 0; id < count; id++) batch.positions[2 * id] += 1;
        batch.positionsNeedUpdate = true;
      },
    };
    const uploadOf = ([name, change]) => {
      change();
      return [name, bytesUploadedBy(() => draw(world))];
    };
    return Object.fromEntries(Object.entries(frames).map(uploadOf));
  }, COUNT);
  const positions = 8 * COUNT;
  expect(bytes.first).toBeGreaterThan(positions);
  expect(bytes.still).toBeLessThan(positions / 4);
  expect(bytes.oneMoved - bytes.still).toBeLessThan(positions / 8);
  expect(bytes.oneTinted - bytes.still).toBeLessThan(positions / 8);
  expect(bytes.allMoved).toBeGreaterThanOrEqual(positions);
  expect(bytes.allMoved - bytes.still).toBeLessThan(positions * 1.5);
});

test('moving any two neighbouring sprites shows both', async ({ stage }) => {
  await stage.run(({ createWorld, scenes, check }) => {
    const world = createWorld();
    const batch = world.batch({ map: scenes.solidTexture(8, 8, scenes.RED), capacity: 100 });
    for (let id = 0; id < 6; id++) batch.addSprite({ x: 10 + 20 * id, y: -20 });
    check(world);
    for (let first = 0; first < 5; first++) {
      for (const id of [first, first + 1]) batch.setPositionAt(id, 10 + 20 * id, -40 - 10 * first);
      check(world, { name: `sprites ${first} and ${first + 1}` });
    }
  });
});
