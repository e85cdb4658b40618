// The Node half of the pixel tests: a server, one page that all tests of a renderer share, and the `stage` fixture.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { createServer } from 'vite';
import { aliases } from '../../scripts/aliases.mjs';
import { isSoftwareRenderer, launchOptions, wantsGpu } from '../../scripts/browser.mjs';
import { RemotePage } from './RemotePage.js';

export { expect };

const GPU_ERROR = /GL_INVALID|INVALID_(OPERATION|VALUE|ENUM)|While (validating|encoding|calling)|\[Invalid /;
const MOST_UNSURE = 0.2;

const pngOf = (dataUrl) => Buffer.from(dataUrl.split(',')[1], 'base64');

const startPage = (page, backend) =>
  page.evaluate(`import('/e2e/harness/page.js').then((page) => page.start('${backend}'))`);

class Stage {
  /** Console warnings and errors since the test began. A test that expects errors takes them out. */
  warnings = [];
  errors = [];

  constructor(page, backend, testInfo) {
    Object.assign(this, { page, backend, testInfo });
  }

  /** Skips the test on a release of three.js that lacks something. */
  async needsThree(revision, feature) {
    const found = await this.run(({ THREE }) => Number(THREE.REVISION));
    this.testInfo.skip(found < revision, `three.js has ${feature} from r${revision} on`);
  }

  /** An older WebGPURenderer keeps a stale matrix or side for a plain mesh that moves back, or flips. */
  async needsMeshesRefreshed() {
    if (this.backend === 'webgpu') await this.needsThree(186, 'a WebGPURenderer that sees every change to a mesh');
  }

  /** Calls `script(kit, argument)` in the page and returns its result. Fails if a picture that it compared is wrong. */
  async run(script, argument) {
    const call = `runScript(${script}, ${JSON.stringify(argument)})`;
    const { result, comparisons, pictures } = await this.page.evaluate(call);
    for (const [name, dataUrl] of Object.entries(pictures)) await this.attach(name, pngOf(dataUrl));
    const wrong = comparisons.filter((each) => each.wrong > 0 || each.unsureShare > MOST_UNSURE);
    expect(wrong, 'pictures that differ from what is expected').toEqual([]);
    return result;
  }

  /** Starts the shared page afresh, for the tests that follow. */
  async reload() {
    await this.page.reload();
    await startPage(this.page, this.backend);
  }

  /** Compares the last frame drawn with a committed picture. `npm run test:renew` writes it again. */
  async expectBaseline(name) {
    const png = pngOf(await this.page.evaluate('lastFrameAsPng()'));
    expect(png).toMatchSnapshot(`${name}.png`, { threshold: 0.02 });
  }

  async attach(name, png) {
    const path = this.testInfo.outputPath(`${name.replace(/\W+/g, '-')}.png`);
    writeFileSync(path, png);
    await this.testInfo.attach(name, { path, contentType: 'image/png' });
  }
}

export const test = base.extend({
  backend: ['webgl', { option: true, scope: 'worker' }],

  /** `chromium`; `llvmpipe` for Chromium on that rasteriser; `firefox`; or `webkit`. */
  engine: ['chromium', { option: true, scope: 'worker' }],
  remotePage: [({ engine }, use) => use(/firefox|webkit/.test(engine) ? new RemotePage() : null), { scope: 'worker' }],

  /** The address of a Vite server for the whole repository. */
  serverUrl: [
    async ({ backend, remotePage }, use) => {
      const server = await createServer({
        configFile: false,
        root: fileURLToPath(new URL('../..', import.meta.url)),
        // Vite allows one server for each project and mode.
        mode: `${backend}-${process.pid}`,
        logLevel: 'error',
        plugins: [remotePage?.plugin],
        resolve: { alias: aliases },
        optimizeDeps: { noDiscovery: true },
        server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
      });
      await server.listen();
      await use(server.resolvedUrls.local[0]);
      await server.close();
    },
    { scope: 'worker' },
  ],

  stagePage: [
    async ({ playwright, serverUrl, backend, engine, remotePage }, use) => {
      const browser = remotePage ? null : await playwright.chromium.launch(launchOptions(engine === 'llvmpipe'));
      const page = await (browser?.newPage() ?? remotePage.open(engine, serverUrl));
      if (browser) await page.goto(`${serverUrl}e2e/harness/stage.html`);
      const found = await startPage(page, backend);
      console.log(`Renderer: ${found.backend} in ${engine} on ${found.device}, three r${found.revision}`);
      expect(found.backend, 'the back end in use').toBe(backend);
      if (engine === 'llvmpipe') expect(found.device).toContain('llvmpipe');
      if (wantsGpu && engine === 'chromium')
        expect(isSoftwareRenderer(found.device), `GPU=1, but the renderer is ${found.device}`).toBe(false);
      await use(page);
      await (browser ?? page).close();
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  stage: async ({ stagePage: page, backend }, use, testInfo) => {
    const stage = new Stage(page, backend, testInfo);
    const onError = (error) => stage.errors.push(error.stack);
    const onConsole = (message) => {
      if (message.type() === 'error' || GPU_ERROR.test(message.text())) stage.errors.push(message.text());
      else if (message.type() === 'warning') stage.warnings.push(message.text());
      else if (message.type() === 'log') console.log(message.text());
    };
    page.on('pageerror', onError).on('console', onConsole);
    await use(stage);
    page.off('pageerror', onError).off('console', onConsole);
    expect(stage.errors, 'errors in the page').toEqual([]);
  },
});
