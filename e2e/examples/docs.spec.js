// Runs the examples of the README and the docs, as they are written there.
import { rmSync, writeFileSync } from 'node:fs';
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
