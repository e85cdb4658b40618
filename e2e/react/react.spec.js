import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { AdditiveBlending } from 'three';
import { createServer } from 'vite';
import { aliases } from '../../scripts/aliases.mjs';
import { colorAt, watchConsole } from '../package/pages.js';

const [RED, GREEN, BLUE, BLACK] = ['#ff0000', '#00ff00', '#0000ff', '#000000'];
const red = (y, more) => ({ name: 'red', x: 60, y, ...more });
const blue = (y, more) => ({ name: 'blue', x: 64, y, ...more });

const test = base.extend({
  serverUrl: [
    async ({ browserName: _ }, use) => {
      const server = await createServer({
        configFile: false,
        root: fileURLToPath(new URL('.', import.meta.url)),
        cacheDir: fileURLToPath(new URL('../../node_modules/.vite-react', import.meta.url)),
        mode: `react-${process.pid}`,
        logLevel: 'error',
        resolve: { alias: aliases },
        server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
      });
      await server.listen();
      await use(server.resolvedUrls.local[0]);
      await server.close();
    },
    { scope: 'worker' },
  ],
  search: '',
  app: async ({ page, serverUrl, search }, use) => {
    const complaints = watchConsole(page);
    await page.goto(serverUrl + search);
    await page.waitForFunction('window.show');
    const show = (scene, props) => page.evaluate(([scene, props]) => window.show(scene, props), [scene, props]);
    const expectColor = (color, x = 62, y = 66) =>
      expect.poll(() => colorAt(page, x, y), { timeout: 20_000 }).toBe(color);
    await use({
      complaints,
      show,
      expectColor,
      /** Shows actors, and waits for the colour where they overlap. */
      async expectActors(actors, color, props) {
        await show('Actors', { actors, ...props });
        await expectColor(color);
      },
      async click(x = 62, y = 66) {
        await page.mouse.click(x, y);
        return page.evaluate('heard.splice(0)');
      },
    });
    expect(complaints).toEqual([]);
  },
});
test.use({ viewport: { width: 400, height: 128 } });

test('an actor crosses another', async ({ app }) => {
  await app.expectActors([red(81), blue(80)], RED);
  await app.expectActors([red(80), blue(80)], BLUE);
  await app.expectActors([red(80), blue(79)], RED);
});

test('a sprite that useFrame moves crosses an actor', async ({ app }) => {
  await app.show('Walk', { y: 84, frameloop: 'always' });
  await app.expectColor(RED);
  await app.show('Walk', { y: 76, frameloop: 'always' });
  await app.expectColor(BLUE);
});

test('a sprite sorts once its picture has loaded, and again after it has suspended for another', async ({ app }) => {
  for (const color of ['c86432', '32c864']) {
    const png = PNG.sync.write({ width: 1, height: 1, data: Buffer.from(`${color}ff`, 'hex') });
    await app.show('Loading', { url: `data:image/png;base64,${png.toString('base64')}` });
    await app.expectColor(`#${color}`);
  }
});

test('a batch keeps its sprites while an Activity hides it', async ({ app }) => {
  for (const [mode, color] of [
    ['visible', GREEN],
    ['hidden', BLUE],
    ['visible', GREEN],
  ]) {
    await app.show('Paused', { mode });
    await app.expectColor(color);
  }
});

test('changed and removed props take effect', async ({ app }) => {
  for (const [sort, color] of [
    [{ zIndex: 1 }, RED],
    [{}, BLUE],
    [{ sortOffset: [0, -9] }, RED],
    [{ sortOffset: [0, -2] }, BLUE],
    [{ sortLayer: 1 }, RED],
    [{ sortLayer: undefined }, BLUE],
  ]) {
    await app.expectActors([red(76, { sort }), blue(80)], color);
  }
  await app.expectActors([red(76), blue(80)], RED, { sorter: { invertSort: true } });
  await app.expectActors([red(76), blue(80)], BLUE);
  await app.expectActors([red(76), blue(80, { sprite: { color: 'lime' } })], GREEN);
  await app.expectActors([red(76), blue(80, { sprite: { anchor: [0, 0] } })], RED);
  await app.expectActors([red(76), blue(80)], BLUE);
});

test('looks are props', async ({ app }) => {
  for (const [props, color] of [
    [{ sprite: { blending: AdditiveBlending } }, '#ff00ff'],
    [{ sprite: { flash: 1, flashColor: 'lime' } }, GREEN],
    [{ root: { opacity: 0 } }, RED],
    [{ root: { flash: 1 } }, '#ffffff'],
    [{ sprite: { effect: 'shade', effectData: [0, 0], anchor: [0.5, 0.25] } }, BLACK],
    [{ sprite: { frame: { frame: { x: 0, y: 0, w: 4, h: 32 }, sourceSize: { w: 16, h: 32 } } } }, RED],
    [{ x: 72, sort: { outline: { color: 'lime', width: 4 } } }, GREEN],
    [{}, BLUE],
  ]) {
    await app.expectActors([red(76), blue(80, props)], color);
  }
});

test("a removed prop gives way to the sorter's defaults", async ({ app }) => {
  const sorter = { defaults: { zIndex: 2 } };
  await app.expectActors([red(84, { sort: { zIndex: 1 } }), blue(80)], BLUE, { sorter });
  await app.expectActors([red(84), blue(80)], RED, { sorter });
});

test('map and frame change together, and keep their colours under the default tone mapping', async ({ app, page }) => {
  await app.expectActors([{ name: 'art', x: 60, y: 80, map: 'small' }], '#c86432');
  await app.expectActors([{ name: 'art', x: 60, y: 80, map: 'wide', sprite: { frame: [16, 0, 16, 32] } }], '#3264c8');
  await app.expectActors([{ name: 'art', x: 60, y: 80 }], '#ffffff');
  expect(await page.evaluate('state.gl.toneMapping')).not.toBe(0);
});

test('a bad prop throws, naming the value', async ({ app, page }) => {
  await app.show('Actors', { actors: [red(80, { sort: { sortLayer: 0.5 } })] });
  await expect(page.getByRole('alert')).toContainText('sortLayer must be an integer, or null, but got 0.5');
  app.complaints.length = 0;
  await page.close();
});

test('reordered children change who wins a tie', async ({ app }) => {
  const green = { name: 'green', x: 62, y: 80 };
  await app.expectActors([red(80), green, blue(80)], BLUE);
  await app.expectActors([blue(80), red(80), green], GREEN);
  await app.expectActors([green, blue(80), red(80)], RED);
  await app.expectActors([green, blue(80)], BLUE);
});

test('remounting under StrictMode draws again and leaks nothing', async ({ app, page }) => {
  const memory = [];
  for (let round = 0; round < 4; round++) {
    await page.evaluate('mounts = 0');
    await app.expectActors([red(round % 2 ? 76 : 84), blue(80)], round % 2 ? BLUE : RED, { sorterKey: round });
    memory.push(await page.evaluate('({ ...state.gl.info.memory })'));
  }
  expect(await page.evaluate('mounts'), 'two actors, each mounted twice by StrictMode').toBe(4);
  expect(memory[3]).toEqual(memory[0]);
  expect(await app.click()).toEqual(['blue', 'red']);
});

test('frameloop="demand" draws nothing for props that are equal', async ({ app, page }) => {
  const props = { actors: [], sorter: { sortAxis: [0, -1, 0], defaults: { sortOffset: [0, 1] } } };
  const framesAfter = async (given) => {
    await app.show('Actors', given);
    await app.expectColor(BLACK);
    return page.evaluate(async () => {
      for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
      return window.state.gl.info.render.frame;
    });
  };
  const frames = await framesAfter(props);
  expect(await framesAfter(props)).toBe(frames);
  expect(await framesAfter({ actors: [], sorter: { sortAxis: [1, 0, 0] } })).toBeGreaterThan(frames);
});

test('a guest sits down and gets up', async ({ app }) => {
  await app.show('Chair', { seated: true });
  await app.expectColor(RED, 60, 60);
  await app.expectColor(BLUE, 60, 74);
  await app.show('Chair', { seated: false });
  await app.expectColor(GREEN, 60, 60);
  await app.expectColor(GREEN, 60, 74);
});

test('a group is a block or a folder', async ({ app }) => {
  await app.show('Camp', { group: { order: 'merged' } });
  await app.expectColor(RED);
  await app.show('Camp');
  await app.expectColor(BLUE);
});

test('a material can be attached and taken away', async ({ app }) => {
  await app.show('OwnMaterial', { color: 'blue' });
  await app.expectColor(BLUE);
  expect(app.complaints.splice(0)).toEqual([expect.stringContaining('color, since it has a material of yours')]);
  await app.show('OwnMaterial');
  await app.expectColor(RED);
});

test('the helper draws while it is mounted', async ({ app, page }) => {
  const picture = () => page.locator('#root').screenshot();
  await app.expectActors([red(80)], RED);
  const plain = await picture();
  await app.show('Actors', { actors: [red(80)], helper: true });
  await expect.poll(async () => plain.equals(await picture())).toBe(false);
  await app.show('Actors', { actors: [red(80)] });
  await expect.poll(async () => plain.equals(await picture())).toBe(true);
});

for (const sortingMode of ['depth-offset', 'render-order']) {
  test(`pointer events reach the topmost sprite first, in ${sortingMode} mode`, async ({ app }) => {
    const sorter = { defaults: { sortingMode } };
    await app.expectActors([red(84), blue(80)], RED, { sorter });
    expect(await app.click()).toEqual(['red', 'blue']);
    await app.expectActors([red(76), blue(80)], BLUE, { sorter });
    expect(await app.click()).toEqual(['blue', 'red']);
    await app.expectActors([red(76), blue(80), { name: 'green', x: 62, y: 90, deaf: true }], GREEN, { sorter });
    expect(await app.click()).toEqual(['blue', 'red']);
    await app.expectActors([red(84, { map: 'holed' }), blue(80)], RED, { sorter, stops: true });
    expect(await app.click()).toEqual(['red']);
    expect(await app.click(62, 74)).toEqual(['blue']);
  });
}

test('pointer events reach a batch sprite, with its id', async ({ app, page }) => {
  const behind = [60, 76];
  await app.expectActors([red(80)], GREEN, { batch: [behind, [64, 84]] });
  expect(await app.click()).toEqual(['batch 1', 'red']);
  expect(await page.evaluate('hovered')).toBe('batch');
  expect(await app.click(54, 46)).toEqual(['batch 0']);
  expect(await app.click(54, 66)).toEqual(['red', 'batch 0']);
  expect(await page.evaluate('hovered')).toBe('red');
  expect(await app.click(10, 10)).toEqual([]);
});

test('a batch sprite hears through a sprite with no handler, unless it has a raycast that misses', async ({ app }) => {
  const batch = [[60, 76]];
  await app.expectActors([red(80, { deaf: true })], RED, { batch });
  expect(await app.click()).toEqual(['batch 0']);
  await app.expectActors([red(72)], GREEN, { batch, isDeaf: true });
  expect(await app.click()).toEqual(['red']);
});

test('a filter that is set later gets the hits in the order of the picture', async ({ app, page }) => {
  await app.expectActors([red(80), blue(70)], GREEN, { batch: [[62, 84]] });
  await page.evaluate('state.setEvents({ filter: (hits) => hits.slice(0, 2) })');
  expect(await app.click()).toEqual(['batch 0', 'red']);
});

test('a prop for one channel outranks the whole colour, and a ref finds the options set', async ({ app, page }) => {
  await app.expectActors([red(80, { sprite: { 'color-g': 1 } })], '#ffff00');
  await app.expectActors([red(80, { sprite: { color: 'blue', 'color-g': 1 } })], '#00ffff');
  await app.show('Noted');
  await app.expectColor(RED);
  expect((await page.evaluate('heard'))[0]).toEqual([0, 0, 16, 32]);
});

test.describe('on WebGPURenderer', () => {
  test.use({ search: '?webgpu' });

  test('an actor crosses another and a batch sprite', async ({ app, page }) => {
    await app.expectActors([red(84), blue(80)], RED);
    await app.expectActors([red(76), blue(80)], BLUE);
    await app.expectActors([red(76), blue(80)], GREEN, { batch: [[62, 84]] });
    expect(await app.click()).toEqual(['batch 0', 'blue', 'red']);
    expect(await page.evaluate('state.gl.backend.isWebGPUBackend')).toBe(true);
  });
});
