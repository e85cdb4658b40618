// What the tests of the built demo site share.
import { readdirSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { serveDemo } from '../../demo/serve.mjs';

export const GAMES = { Village: 'village', Crowd: 'crowd', Café: 'cafe', Courtyard: 'courtyard', Gorge: 'gorge' };
/** The tag of a test that is repeated for each game. */
export const repeatFor = (game) => (game === 'village' ? '' : '@slow');
export const DOCS = readdirSync(new URL('../../docs', import.meta.url)).filter((file) => file.endsWith('.md'));

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const site = await serveDemo();
      await use(site.url);
      await site.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  viewport: { width: 960, height: 600 },
  baseURL: ({ site }, use) => use(site),
  /** Console errors and warnings. A test that expects some takes them out. */
  // biome-ignore lint/correctness/noEmptyPattern: as above
  complaints: ({}, use) => use([]),
  page: async ({ page, complaints }, use) => {
    page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
    page.on('pageerror', (error) => complaints.push(error.message));
    await use(page);
    expect(complaints, 'console errors and warnings').toEqual([]);
  },
});

export const reading = (page, name) => page.getByRole('status', { name, exact: true });
export const toggle = (page, name) => page.getByRole('switch', { name, exact: true });
export const canvas = (page) => page.locator('.stage canvas').first();
export const until = (read) => expect.poll(read, { intervals: [40], timeout: 20_000 });

export async function open(page, game) {
  await page.goto(game === 'village' ? './' : `${game}.html`);
  await expect(reading(page, 'Player')).toContainText('x');
}

export async function player(page) {
  const [x, y, height] = (await reading(page, 'Player').textContent()).match(/-?\d+/g).map(Number);
  return { x, y, height };
}

/** Starts something, and waits until it has moved the player along an axis. */
export async function expectMove(page, axis, sign, start) {
  const before = await player(page);
  await start();
  await until(async () => ((await player(page))[axis] - before[axis]) * sign).toBeGreaterThan(3);
}

/** Where a point of the café lies on the page. All of the room is in view, centred, at two CSS pixels a unit. */
export async function inCafe(page, x, y) {
  const box = await canvas(page).boundingBox();
  return [box.x + box.width / 2 + (x - 166) * 2, box.y + box.height / 2 - (y - 113) * 2];
}

export async function picture(page) {
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  return PNG.sync.read(await page.screenshot({ clip: await page.locator('.stage').boundingBox() })).data;
}

export function countChanges(before, after) {
  let changes = 0;
  for (let at = 0; at < before.length; at += 4) if (before.readUInt32LE(at) !== after.readUInt32LE(at)) changes++;
  return changes;
}

/** With the game paused, each switch alone changes the picture, and switching back restores it. */
export async function expectSwitchesToWork(page, names) {
  await toggle(page, 'Pause').check();
  const usual = await picture(page);
  for (const name of names) {
    await toggle(page, name).click();
    expect(countChanges(usual, await picture(page)), `pixels that "${name}" changes`).toBeGreaterThan(40);
    await toggle(page, name).click();
    expect(countChanges(usual, await picture(page)), `pixels that "${name}" leaves changed`).toBe(0);
  }
  return usual;
}

/** Stops the page's clock. Returns what runs a number of frames, each of so many milliseconds. */
export async function openPaused(page, game) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(game === 'village' ? './' : `${game}.html`);
  await canvas(page).waitFor();
  await page.clock.fastForward(20);
  return async (frames, milliseconds) => {
    for (let frame = 0; frame < frames; frame++) await page.clock.fastForward(milliseconds);
  };
}
