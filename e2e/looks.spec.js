// Each look against values worked out by hand. The random scenes mix them against the reference.
import { existsSync, readFileSync } from 'node:fs';
import { BLUE, GREEN, RED, YELLOW } from '../test/scenes/index.js';
import { expect, test } from './harness/index.js';

const WHITE = 0xffffff;

test('light and shade act on what is behind them, and hide behind what is in front', async ({ stage }) => {
  const colors = await stage.run(({ THREE, scenes, createWorld, check, colorAt }) =>
    [THREE.AdditiveBlending, THREE.MultiplyBlending].flatMap((blending) =>
      ['mesh', 'batch', 'material'].map((kind) => {
        const world = createWorld();
        const isLight = blending === THREE.AdditiveBlending;
        const map = scenes.solidTexture(64, 32, scenes.GREEN);
        world.actor(64, 60, world.block(64, 32, isLight ? scenes.RED : scenes.YELLOW));
        if (kind === 'batch') world.batch({ map, blending }).addSprite({ x: 64, y: -64 });
        else if (kind === 'mesh') world.actor(64, 64, world.sprite({ map, blending }));
        else world.add(world.sprite({ map }), 64, 64).material.blending = blending;
        world.actor(80, 70, world.block(16, 32, scenes.BLUE));
        const picture = check(world);
        return [colorAt(picture, 50, 50), colorAt(picture, 80, 50)];
      }),
    ),
  );
  expect(colors).toEqual([...Array(3).fill([YELLOW, BLUE]), ...Array(3).fill([GREEN, BLUE])]);
});

test('200 sparks, 200 tufts that lean and 200 sprites that flash take two draws', async ({ stage }) => {
  const drawCalls = await stage.run(({ THREE, lib, scenes, createWorld, check }) => {
    const world = createWorld();
    const { int } = scenes.createRandom(3);
    const [hard, soft] = [false, true].map((soft) => scenes.figureTexture(8, 12, 0x304050, { soft }));
    const effect = scenes.createEffect(lib, 'lean');
    for (let i = 0; i < 600; i++) {
      const look = [{ blending: THREE.AdditiveBlending }, { effect, effectData: [3] }, { flash: 0.5 }][i % 3];
      world.add(world.sprite({ map: i % 2 ? hard : soft, ...look }), int(0, 128), int(0, 128));
    }
    check(world, { tolerance: 4 });
    return world.sorter.stats.drawCalls;
  });
  expect(drawCalls).toBe(2);
});

test('looks that change in every frame show in that frame', async ({ stage }) => {
  await stage.run(({ THREE, lib, scenes, createWorld, check }) => {
    const world = createWorld();
    const parts = [0, 1, 2].map((i) =>
      world.sprite({ map: scenes.figureTexture(24, 32, 0x802010 << i), at: [6 * i, 0] }),
    );
    const actor = world.actor(60, 80, parts);
    const [root, sort] = [world.visualRootOf(actor), world.sortOf(actor)];
    const batch = world.batch({ map: parts[0].map });
    batch.addSprite({ x: 90, y: -84 });
    const changes = [
      () => (parts[0].flash = 1),
      () => (parts[0].flash = 0.3),
      () => parts[0].flashColor.set(scenes.GREEN),
      () => (root.flash = 0.5),
      () => (root.color.r = 0),
      () => (root.opacity = 0.5),
      () => (parts[1].opacity = 0.8),
      () => (sort.outline = { color: scenes.YELLOW }),
      () => (sort.outline.width = 3),
      () => (parts[2].effect = scenes.createEffect(lib, 'shade')),
      () => (parts[2].effectData.y = 0.5),
      () => (root.opacity = 1),
      () => (sort.outline = null),
      () => (parts[2].blending = THREE.AdditiveBlending),
      () => Object.assign(root, { flash: 0, color: 0xffffff }),
      () => (parts[0].flash = 0),
      () => batch.setSpriteAt(0, { flash: 1, effectData: [4] }),
      () => (batch.flashColor = scenes.BLUE),
      () => (batch.effect = scenes.createEffect(lib, 'lean')),
      () => (batch.blending = THREE.MultiplyBlending),
    ];
    check(world);
    for (const change of changes) {
      change();
      check(world, { name: String(change) });
    }
  });
});

for (const setup of ['plain', 'tilted', 'render-order', 'perspective', 'odd sizes', 'filtered']) {
  test(`a character fades as one picture: ${setup}`, async ({ stage }) => {
    const { wrong, drawCalls } = await stage.run(({ THREE, scenes, createWorld, draw, colorAt }, setup) => {
      const tilt = setup === 'tilted' && { plane: 'xz', tilt: 45, distance: 300 };
      const world = createWorld({ background: 0, ...tilt });
      const odd = +(setup === 'odd sizes');
      const arm = world.block(32, 32, scenes.RED);
      const body = world.block(16 + odd, 16 + odd, scenes.BLUE, { at: [0, -8] });
      const actor = world.actor(64, 80, [arm, body], setup === 'render-order' ? { sortingMode: setup } : {});
      if (setup === 'perspective') world.camera = world.place(new THREE.PerspectiveCamera(90), 64, 64, 64);
      if (setup === 'filtered') for (const { map } of [arm, body]) map.minFilter = map.magFilter = THREE.LinearFilter;
      const whole = draw(world);
      world.visualRootOf(actor).opacity = 0.5;
      const faded = draw(world);
      // Each pixel has the one colour that it had, and no trace of the other.
      let wrong = 0;
      for (let i = 0; i < 128 * 128; i++) {
        const [before, after] = [whole, faded].map((picture) => colorAt(picture, i % 128, i >> 7));
        wrong += +((after & ~before) !== 0 || (before !== 0 && (after === 0 || after === before)));
      }
      return { wrong, drawCalls: world.sorter.stats.drawCalls };
    }, setup);
    expect({ wrong, drawCalls }).toEqual({ wrong: 0, drawCalls: 1 });
  });
}

test("an outline passes the frame's edge in a gutterless atlas, and is covered as its actor is", async ({ stage }) => {
  const { count, colors } = await stage.run(({ scenes, createWorld, check, colorAt }) => {
    const world = createWorld();
    const map = scenes.drawTexture(48, 48, (x, y) => (x >> 4 === 1 && y >> 4 === 1 ? scenes.RED : scenes.GREEN));
    const parts = [0, 8].map((x) => world.sprite({ map, frame: [16, 16, 16, 16], at: [x, 0] }));
    world.actor(60, 60, parts, { outline: {} });
    const alone = check(world);
    world.actor(76, 56, world.block(8, 8, scenes.YELLOW));
    world.actor(52, 64, world.block(8, 8, scenes.BLUE));
    const picture = check(world);
    const all = Array.from({ length: 128 * 128 }, (_, i) => colorAt(alone, i % 128, i >> 7));
    const colors = [
      [76, 52],
      [51, 58],
      [68, 52],
    ].map((point) => colorAt(picture, ...point));
    return { count: all.filter((color) => color === 0xffffff).length, colors };
  });
  expect(count).toBe(26 * 18 - 24 * 16);
  expect(colors).toEqual([WHITE, BLUE, RED]);
});

test('a lit sprite with a normal map takes its shading, a flash, a tint and a fade', async ({ stage }) => {
  const [flat, bumpy, flashed, tinted, faded] = await stage.run(({ THREE, scenes, createWorld, draw, colorAt }) => {
    const world = createWorld({ background: 0 });
    world.ambient.intensity = 0;
    world.scene.add(new THREE.DirectionalLight(0xffffff, Math.PI).translateX(1).translateY(-1).translateZ(0.3));
    const sprite = world.block(32, 32, 0xffffff, { lit: true });
    const root = world.visualRootOf(world.actor(64, 80, sprite));
    const normalMap = Object.assign(scenes.solidTexture(32, 32, 0xf080b0), { colorSpace: THREE.NoColorSpace });
    const changes = [
      () => {},
      () => Object.assign(sprite.material, { normalMap, needsUpdate: true }),
      () => Object.assign(sprite, { flash: 1, flashColor: scenes.GREEN }),
      () => Object.assign(root, { color: scenes.BLUE }) && Object.assign(sprite, { flash: 0 }),
      () => Object.assign(root, { opacity: 0.25 }),
    ];
    return changes.map((change) => {
      change();
      return colorAt(draw(world), 64, 64);
    });
  });
  expect(bumpy & 255).toBeGreaterThan((flat & 255) + 50);
  expect([flashed, tinted]).toEqual([GREEN, bumpy & 255]);
  expect(faded).toBeGreaterThan(40);
  expect(faded).toBeLessThan(tinted - 80);
  expect(stage.warnings).toEqual([]);
});

test("an effect has its uniforms, whatever their names, and keeps a sprite's light", async ({ stage }) => {
  const colors = await stage.run(async ({ THREE, lib, backend, scenes, createWorld, draw, colorAt, nextFrame }) => {
    const palette = scenes.drawTexture(2, 1, (x) => [scenes.GREEN, scenes.BLUE][x]);
    const opacity = backend === 'webgl' ? { value: 0.25 } : THREE.TSL.uniform(0.25);
    const fragment =
      backend === 'webgl'
        ? `uniform sampler2D map; uniform float opacity;
           vec4 spriteColor(vec4 color, vec2 uv, vec4 data) { return texture2D(map, vec2(opacity, 0.5)); }`
        : THREE.TSL.Fn(([_color]) => THREE.TSL.texture(palette, THREE.TSL.vec2(opacity, 0.5)));
    const effect = new lib.SpriteEffect({ uniforms: { opacity, map: { value: palette } }, fragment });
    const world = createWorld();
    world.add(world.block(32, 32, scenes.RED, { effect, lit: true }), 64, 80);
    const changes = [
      () => {},
      () => (opacity.value = 0.75),
      () => effect.dispose(),
      () => (world.ambient.intensity = 0),
    ];
    const colors = [];
    for (const change of changes) {
      change();
      await nextFrame();
      colors.push(colorAt(draw(world), 64, 64));
    }
    return colors;
  });
  expect(colors).toEqual([GREEN, BLUE, BLUE, 0]);
});

for (const stageName of ['vertex', 'fragment']) {
  test(`an effect whose ${stageName} does not compile is named, and all still draws`, async ({ stage }) => {
    await stage.run(({ THREE, lib, backend, scenes, createWorld, check }, stageName) => {
      const faults =
        backend === 'webgl'
          ? ['vec4 nonsense(', 'float misnamed() { return 1.0; }']
          : [THREE.TSL.Fn(([first]) => first.nonsense()), () => THREE.TSL.float(1)];
      for (const [index, fault] of faults.entries()) {
        const world = createWorld();
        const effect = new lib.SpriteEffect({ name: `culprit ${index}`, [stageName]: fault });
        world.add(world.block(32, 32, scenes.RED, { effect }), 64, 80);
        world.add(world.block(32, 32, scenes.BLUE), 70, 90);
        world.add(world.block(32, 32, scenes.GREEN, { opacity: 0.5 }), 50, 90);
        for (const frame of [1, 2]) check(world, { name: `frame ${frame}` });
      }
    }, stageName);
    expect(stage.errors.splice(0)).toEqual(
      [0, 1].map((index) => expect.stringMatching(`the effect "culprit ${index}" is left out, since .*${stageName}`)),
    );
  });
}

test("after an effect's own WGSL has failed, its sprites and those in its draw are back @webgpu", async ({ stage }) => {
  await stage.needsThree(185, 'the error message that this waits for');
  test.skip(stage.backend !== 'webgpu', 'Only WebGPU takes WGSL.');
  await stage.run(async ({ THREE, lib, scenes, createWorld, draw, check, useRenderer }) => {
    const { backend } = await useRenderer();
    const world = createWorld();
    const faulty = THREE.TSL.wgslFn('fn faulty(color: vec4f) -> vec4f { return nonsense; }');
    const effect = new lib.SpriteEffect({ name: 'culprit', fragment: (color) => faulty({ color }) });
    world.add(world.block(32, 32, scenes.RED, { effect }), 64, 80);
    world.add(world.block(32, 32, scenes.GREEN, { opacity: 0.5 }), 50, 90);
    draw(world);
    await backend.device.queue.onSubmittedWorkDone();
    check(world);
  });
  // three.js's own report comes last.
  await expect.poll(() => stage.errors.join()).toContain('fragment error');
  expect(stage.errors.splice(0)).toContainEqual(expect.stringMatching(/"culprit" is left out.*nonsense/s));
});

const SHEET = new URL('../../shared/art/kenney-toon-character/character_femaleAdventurer_sheetHD.png', import.meta.url);

test('a real walk, trimmed and turned as a packer does, is the untrimmed one', async ({ stage }) => {
  test.skip(!existsSync(SHEET), 'The art is not in ../shared/art.');
  const address = `data:image/png;base64,${readFileSync(SHEET).toString('base64')}`;
  await stage.run(async ({ THREE, scenes, createWorld, draw, compare, readPicture }, address) => {
    const { width, data } = readPicture((await new THREE.TextureLoader().loadAsync(address)).image);
    const pictures = [0, 1, 2, 3].map((column) => (x, y) => {
      const at = 4 * ((4 * 256 + y) * width + column * 192 + x);
      return data[at + 3] ? [(data[at] << 16) | (data[at + 1] << 8) | data[at + 2], data[at + 3] / 255] : null;
    });
    const { map, frames } = scenes.packSheet(192, 256, pictures);
    for (const [index, frame] of frames.entries()) {
      for (const flipX of [false, true]) {
        const looks = [{ map: scenes.drawTexture(192, 256, pictures[index]) }, { map, frame }];
        const [expected, actual] = looks.map((look) => {
          const world = createWorld({ width: 320, height: 272 });
          world.actor(100, 264, world.sprite({ ...look, flipX }), { outline: { width: 2 } });
          world.batch({ map: look.map }).addSprite({ ...look, x: 220, y: -260, flipX });
          return draw(world);
        });
        compare(`frame ${index}, flipped: ${flipX}`, expected, actual);
      }
    }
  }, address);
});
