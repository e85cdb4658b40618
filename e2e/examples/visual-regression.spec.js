// Follows the visual regression page on a copy of its example: record, break the sorting, compare.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { createFolder } from '../../test/docs/examples.js';
import { ROOT } from '../../test/docs/pages.js';

/** In place of an installed package and of Playwright's own browser. */
const SET_UP = {
  'vite.config.js': `
    import { aliases } from '../../scripts/aliases.mjs';
    export default { cacheDir: '.vite', resolve: { alias: aliases } };`,
  'suite.config.js': `
    import { ensureBrowser } from '../../scripts/browser.mjs';
    import config from './playwright.config.js';
    config.use.launchOptions.executablePath = ensureBrowser();
    export default { ...config, outputDir: 'test-results', timeout: 60_000 };`,
};

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

const test = base.extend({
  folder: async ({ browserName: _ }, use) => {
    const folder = createFolder();
    cpSync(join(ROOT, 'examples/visual-regression'), folder, { recursive: true });
    for (const [name, text] of Object.entries(SET_UP)) writeFileSync(join(folder, name), text);
    await use(folder);
    rmSync(folder, { recursive: true });
  },
});

test('the visual regression example records a crossing, and catches a wrong order', async ({ folder }) => {
  const run = async (flags = '') => {
    const env = { ...process.env, PORT: await freePort(), FORCE_COLOR: '0' };
    const command = `npx playwright test --config suite.config.js --reporter=list ${flags}`;
    const { stdout, stderr } = spawnSync(command, { cwd: folder, env, shell: true, encoding: 'utf8' });
    return stdout + stderr;
  };
  const overlapIn = (name) => {
    const { data, width } = PNG.sync.read(readFileSync(join(folder, `baselines/${name}.png`)));
    return data.readUIntBE((104 * width + 108) * 4, 3);
  };

  expect(await run('--update-snapshots')).toContain('2 passed');
  expect([overlapIn('behind'), overlapIn('in-front')]).toEqual([0x008000, 0xff0000]);

  writeFileSync(join(folder, 'game.js'), 'player.zIndex = 1;', { flag: 'a' });
  expect(await run()).toMatch(/1 failed\n.*player and tree: behind.*\n\s*1 passed/);
  const left = readdirSync(join(folder, 'test-results'), { recursive: true }).join();
  for (const kind of ['expected', 'actual', 'diff']) expect(left).toContain(`behind-${kind}.png`);
});
