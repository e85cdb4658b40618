// Runs the examples of the README and the docs, as they are written there.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { createServer } from 'vite';
import { aliases } from '../../scripts/aliases.mjs';
import { createFolder, examplesIn, writeExamples } from '../../test/docs/examples.js';
import { colorAt, watchConsole } from '../package/pages.js';

const [RED, GREEN, SIENNA] = ['#ff0000', '#008000', '#a0522d'];

/** What the examples load, and a page to run them in. */
const FILES = {
  'hero.png': PNG.sync.write(new PNG({ width: 32, height: 16 })),
  'pixel.woff': readFileSync('node_modules/@fontsource/press-start-2p/files/press-start-2p-latin-400-normal.woff'),
  'well.glb': JSON.stringify({
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 1] }],
  }),
  'index.html': '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; height: 100vh">',
  'mount.js': `
    import { createElement } from 'react';
    import { createRoot } from 'react-dom/client';
    export const mount = (Game) => createRoot(document.body).render(createElement(Game));`,
};

const test = base.extend({
  serverUrl: [
    async ({ browserName: _ }, use) => {
      const root = createFolder();
      const entries = [...writeExamples(root), 'mount.js'];
      for (const [name, content] of Object.entries(FILES)) writeFileSync(join(root, name), content);
      const server = await createServer({
        configFile: false,
        root,
        cacheDir: join(root, '.vite'),
        logLevel: 'error',
        resolve: { alias: aliases },
        optimizeDeps: { entries, include: ['react/jsx-dev-runtime'] },
        server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
      });
      await server.listen();
      await use(server.resolvedUrls.local[0]);
      await server.close();
      rmSync(root, { recursive: true });
    },
    { scope: 'worker' },
  ],
  page: async ({ page, serverUrl }, use) => {
    const complaints = watchConsole(page);
    await page.goto(serverUrl);
    await use(page);
    expect(complaints, 'errors and warnings').toEqual([]);
  },
});
test.use({ viewport: { width: 640, height: 480 } });

const expectColor = (page, x, y, color) => expect.poll(() => colorAt(page, x, y), { timeout: 30_000 }).toBe(color);
const mount = (page, file) =>
  page.evaluate(`Promise.all([import('/mount.js'), import('/${file}')]).then(([a, b]) => void a.mount(b.Game))`);

for (const name of ['README', 'webgpu']) {
  test(`${name}: the player passes behind and in front of the tree`, async ({ page }) => {
    // The example moves with the time that it is given, so the test chooses that.
    await page.evaluate(() => {
      const request = requestAnimationFrame;
      window.time = 0;
      window.requestAnimationFrame = (callback) => request(() => callback(window.time));
    });
    await page.evaluate(`import('/${name}-1.ts')`);
    await page.evaluate('time = -200');
    await expectColor(page, 188, 110, RED);
    await page.evaluate('time = 200');
    await expectColor(page, 188, 100, GREEN);
    await expectColor(page, 196, 85, RED);
    await expectColor(page, 188, 85, GREEN);
  });
}

test('quick start: the arrow keys take the player behind the tree', async ({ page }) => {
  // Each frame is a sixtieth of a second, and the key is held for sixteen of them.
  await page.clock.install();
  await page.evaluate("import('/quick-start-1.ts')");
  await expectColor(page, 376, 200, RED);
  await page.clock.pauseAt((await page.evaluate('Date.now()')) + 60_000);
  await page.clock.runFor(32);
  await page.keyboard.down('ArrowUp');
  await page.clock.runFor(256);
  await page.keyboard.up('ArrowUp');
  await page.clock.resume();
  await expectColor(page, 392, 180, RED);
  await expectColor(page, 376, 180, GREEN);
});

test('React: a click seats the player between the chair and its backrest', async ({ page }) => {
  await mount(page, 'react-1.tsx');
  await expectColor(page, 320, 140, RED);
  expect(await colorAt(page, 320, 180)).not.toBe(RED);
  await page.mouse.click(360, 200);
  await expectColor(page, 320, 180, RED);
  await expectColor(page, 320, 216, SIENNA);
});

test('React: the WebGPU example draws', async ({ page }) => {
  await mount(page, 'react-3.tsx');
  await expectColor(page, 320, 224, RED);
});

test('every other example runs after the quick start, with no error or warning', async ({ page }) => {
  for (const { file } of examplesIn('ts').filter(({ complete }) => !complete)) {
    await test.step(file, async () => {
      const problems = await page.evaluate(async (file) => {
        const { renderer, scene, camera, world } = await import(`/${file}`);
        renderer.render(scene, camera);
        return world.validate().map(({ message }) => message);
      }, file);
      expect(problems, file).toEqual([]);
    });
  }
});

/** Runs the example of a page that has a word in it, and then `script(context)`. */
function afterExample(page, word, script) {
  const { file } = examplesIn('ts').find(({ code }) => code.includes(word));
  return page.evaluate(`import('/${file}').then(${script})`);
}

test('the name tag shows over a tree that hides its character', async ({ page }) => {
  const counts = await afterExample(page, 'troika', async ({ renderer, scene, camera, player, tree, body }) => {
    await new Promise((resolve) => player.getObjectByName('tag').sync(resolve));
    [tree.color, body.color, player.position.y] = ['lime', 'red', 10];
    renderer.render(scene, camera);
    const gl = renderer.getContext();
    const pixels = new Uint32Array(300 * 150);
    gl.readPixels(0, 0, 300, 150, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
    const count = (test) => pixels.filter((abgr) => test(abgr & 255, (abgr >> 16) & 255)).length;
    return { text: count((red, blue) => red > 128 && blue > 128), body: count((red, blue) => red > 128 && blue === 0) };
  });
  expect(counts.text).toBeGreaterThan(10);
  expect(counts.body).toBe(0);
});

for (const [word, name] of [
  ['Bone', 'puppet'],
  ['PointsMaterial', 'chimney'],
]) {
  test(`the ${name} sorts as one, by its position`, async ({ page }) => {
    const script = `({ world, camera, tree }) => [2, -2].map((y) => {
      const actor = world.getObjectByName('${name}');
      actor.position.y = y;
      world.update(camera);
      return world.explain(actor, tree).startsWith('"${name}"');
    })`;
    expect(await afterExample(page, word, script)).toEqual([false, true]);
  });
}

test("a Tiled map's tall tile and its object stand on their bottom edges, with the player between them", async ({
  page,
}) => {
  const found = await afterExample(page, 'firstgid', ({ world, camera, player }) => {
    player.position.set(24, -36, 0);
    const pickAt = (x, y) => world.pick([x / 160, y / 120], camera);
    const { x, y, frame } = world.getObjectByName('scenery').getSpriteAt(0);
    return [[x, y, frame], pickAt(18, -20).actor === player, pickAt(22, -20).spriteId];
  });
  expect(found).toEqual([[24, -32, [16, 0, 16, 48]], true, 1]);
});
