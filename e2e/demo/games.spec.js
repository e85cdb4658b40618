// Plays the built demo site as a visitor would.
import { readdirSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { serveDemo } from '../../demo/serve.mjs';

const GAMES = { Village: 'village', Crowd: 'crowd', Café: 'cafe', Courtyard: 'courtyard', Gorge: 'gorge' };
const DOCS = readdirSync(new URL('../../docs', import.meta.url)).filter((file) => file.endsWith('.md'));

const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const site = await serveDemo();
      await use(site.url);
      await site.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  baseURL: ({ site }, use) => use(site),
  page: async ({ page }, use) => {
    const complaints = [];
    page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
    page.on('pageerror', (error) => complaints.push(error.message));
    await use(page);
    expect(complaints, 'console errors and warnings').toEqual([]);
  },
});
test.use({ viewport: { width: 960, height: 600 } });

const reading = (page, name) => page.getByRole('status', { name, exact: true });
const toggle = (page, name) => page.getByRole('switch', { name, exact: true });
const canvas = (page) => page.locator('.stage canvas').first();
const until = (read) => expect.poll(read, { intervals: [40], timeout: 20_000 });

async function open(page, game) {
  await page.goto(game === 'village' ? './' : `${game}.html`);
  await expect(reading(page, 'Player')).toContainText('x');
}

async function player(page) {
  const [x, y, height] = (await reading(page, 'Player').textContent()).match(/-?\d+/g).map(Number);
  return { x, y, height };
}

/** Starts something, and waits until it has moved the player along an axis. */
async function expectMove(page, axis, sign, start) {
  const before = await player(page);
  await start();
  await until(async () => ((await player(page))[axis] - before[axis]) * sign).toBeGreaterThan(3);
}

/** Where a point of the café lies on the page. All of the room is in view, centred, at two CSS pixels a unit. */
async function inCafe(page, x, y) {
  const box = await canvas(page).boundingBox();
  return [box.x + box.width / 2 + (x - 166) * 2, box.y + box.height / 2 - (y - 113) * 2];
}

async function picture(page) {
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  return PNG.sync.read(await page.screenshot({ clip: await page.locator('.stage').boundingBox() })).data;
}

function countChanges(before, after) {
  let changes = 0;
  for (let at = 0; at < before.length; at += 4) if (before.readUInt32LE(at) !== after.readUInt32LE(at)) changes++;
  return changes;
}

/** With the game paused, each switch alone changes the picture, and switching back restores it. */
async function expectSwitchesToWork(page, names) {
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

for (const [title, game] of Object.entries(GAMES)) {
  test(`${game}: keys and pointer move the player, and the page links to its source`, async ({ page }) => {
    await page.goto('docs.html');
    await page.getByRole('navigation', { name: 'Site' }).getByRole('link', { name: title }).click();
    await expect(reading(page, 'Player')).toContainText('x');

    await expectMove(page, 'x', 1, () => page.keyboard.down('ArrowRight'));
    await page.keyboard.up('ArrowRight');
    await expectMove(page, 'x', -1, () => page.keyboard.down('KeyA'));
    await page.keyboard.up('KeyA');
    const { width, height } = await canvas(page).boundingBox();
    const position = { x: width * 0.9, y: height * (game === 'cafe' ? 0.88 : 0.5) };
    await expectMove(page, 'x', 1, () => canvas(page).click({ position }));

    await page.getByRole('link', { name: 'Source' }).click();
    await expect(page.getByRole('heading')).toHaveText(`demo/${game}/main.ts`);
    await expect(page.locator('pre')).toContainText(`addNavigation('${title}'`);
  });
}

test('village: the player jumps, and stops at a collider', async ({ page }) => {
  await open(page, 'village');
  await until(async () => {
    await page.keyboard.press('Space');
    return (await player(page)).height;
  }).toBeGreaterThan(0);

  // The well stands straight up the screen from the start.
  await expectMove(page, 'y', 1, () => page.keyboard.down('ArrowUp'));
  await until(async () => (await player(page)).y).toBeGreaterThan(199);
  await picture(page);
  await picture(page);
  expect((await player(page)).y).toBeLessThan(203);
});

test('village: the switches change the picture, and both modes draw the same one', async ({ page }) => {
  await open(page, 'village');
  const usual = await expectSwitchesToWork(page, ['Sorting', 'invertSort', 'Debug view']);
  await page.getByRole('radio', { name: 'render-order' }).check();
  expect(countChanges(usual, await picture(page))).toBe(0);
});

test('crowd: the slider sets the count, and the draw calls stay few', async ({ page }) => {
  await open(page, 'crowd');
  await expect(reading(page, 'Frame time')).toHaveText(/^\d+\.\d ms$/, { timeout: 20_000 });
  await toggle(page, 'Pause').check();
  const before = await picture(page);

  const slider = page.getByRole('slider', { name: 'Count' });
  await slider.press('Home');
  await expect(reading(page, 'Batch sprites')).toHaveText('1,000');
  expect(countChanges(before, await picture(page))).toBeGreaterThan(1000);
  await slider.press('End');
  await expect(reading(page, 'Batch sprites')).toHaveText('1,000,000', { timeout: 60_000 });
  await expect(reading(page, 'Draw calls')).toHaveText(/^[1-9]\d?$/);
});

test('café: a click highlights what is picked and explains it', async ({ page }) => {
  await open(page, 'cafe');
  await toggle(page, 'Pause').check();
  const plain = await picture(page);

  await page.mouse.click(...(await inCafe(page, 20, 138)));
  await expect(reading(page, 'Picked')).toHaveText('counter');
  await expect(reading(page, 'explain(picked, player)')).toHaveText(/^"player" is in front of "counter".*\d/);
  expect(countChanges(plain, await picture(page))).toBeGreaterThan(1000);

  await page.mouse.click(...(await inCafe(page, 168, 204)));
  await expect(reading(page, 'Picked')).toHaveText('painting');

  await page.mouse.click(...(await inCafe(page, 300, 4)));
  await expect(reading(page, 'Picked')).toHaveText('nothing');
  expect(countChanges(plain, await picture(page))).toBe(0);
});

test('café: the player goes in at the door, sits down and stands up', async ({ page }) => {
  await open(page, 'cafe');
  const host = reading(page, 'Player is a guest of');
  await page.mouse.click(...(await inCafe(page, 112, 38)));
  await expect(host).toHaveText('doorway', { timeout: 20_000 });

  // Between the two tables a chair is in reach on either side, and the customers soon leave one free.
  await page.mouse.click(...(await inCafe(page, 230, 89)));
  await expect(reading(page, 'Player')).toContainText('x 230, y 89', { timeout: 20_000 });
  await expect(async () => {
    await page.keyboard.press('Space');
    await picture(page);
    expect(await host.textContent()).toBe('chair');
  }).toPass({ timeout: 60_000 });
  await page.keyboard.press('Space');
  await expect(host).toHaveText('nothing');
});

test('courtyard: each feature can be switched off', async ({ page }) => {
  await open(page, 'courtyard');
  await expectSwitchesToWork(page, ['Wall footprints', 'Fence footprints', 'Lantern', '3D prop sorted', 'Silhouette']);
});

test('gorge: the player climbs the stairs, crosses the bridge and comes down by the blocks', async ({ page }) => {
  await open(page, 'gorge');
  await expectSwitchesToWork(page, ['Height']);
  await toggle(page, 'Pause').uncheck();
  const elevation = reading(page, 'Elevation');
  await page.keyboard.down('ArrowUp');
  await expect(elevation).toHaveText('36', { timeout: 20_000 });
  await page.keyboard.up('ArrowUp');

  // The river can be crossed only by the bridge. The view is 340 units wide, at the world's left end.
  const { height } = await canvas(page).boundingBox();
  await canvas(page).click({ position: { x: 640, y: height / 2 + 2 * (155 - 40) } });
  await until(async () => (await player(page)).x).toBeGreaterThan(200);
  await expect(elevation).toHaveText('36');
  await expect(elevation).toHaveText('0', { timeout: 20_000 });
  expect((await player(page)).x).toBeGreaterThan(300);
});

test('ruins: the camera orbits by itself, and by a drag', async ({ page }) => {
  await page.goto('ruins.html');
  const angle = async () => Number.parseInt(await reading(page, 'Camera').textContent(), 10);
  await until(angle).toBeGreaterThan(-25);
  await toggle(page, 'Pause').check();
  const [before, usual] = [await angle(), await picture(page)];
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(250, 300, { steps: 5 });
  await until(angle).toBeGreaterThan(before + 50);
  expect(countChanges(usual, await picture(page))).toBeGreaterThan(10_000);
});

test('docs: every page is served, and every link on it leads somewhere', async ({ page, site }) => {
  await page.goto('docs.html');
  const pages = await page.locator('aside details a').evaluateAll((links) => links.map(({ href }) => href));
  expect(pages).toEqual(expect.arrayContaining(DOCS.map((file) => `${site}docs.html?page=${file.slice(0, -3)}`)));

  const places = new Set(pages);
  const targets = new Set();
  for (const address of pages) {
    await page.goto(address);
    await expect(page.locator('article h1')).toBeVisible();
    for (const id of await page.locator('article [id]').evaluateAll((all) => all.map(({ id }) => id)))
      places.add(`${address}#${id}`);
    for (const href of await page.locator('article a').evaluateAll((all) => all.map(({ href }) => href)))
      targets.add(href);
    await page
      .locator('article img')
      .evaluateAll((all) => Promise.all(all.map((image) => Object.assign(image, { loading: 'eager' }).decode())));
  }

  await page.goto('source.html?file=');
  const files = await page.locator('aside details a').evaluateAll((links) => links.map(({ href }) => href));
  const leadsSomewhere = (href) =>
    places.has(href) || files.some((file) => file === href || file.startsWith(href.replace(/\/?$/, '/')));
  expect([...targets].filter((href) => href.startsWith(site) && !leadsSomewhere(href))).toEqual([]);
});

test('docs: the search finds a page, and shows what was typed as text', async ({ page }) => {
  await page.goto('docs.html');
  const results = page.getByRole('navigation', { name: 'Search results' });
  await page.getByRole('searchbox').fill('<b>zzyzx</b>');
  await expect(results).toHaveText('Nothing matches “<b>zzyzx</b>”.');

  await page.getByRole('searchbox').fill('troubleshooting');
  await results.getByRole('link').first().click();
  await expect(page).toHaveURL(/page=troubleshooting/);
  await expect(page.locator('article h1')).toHaveText(/troubleshooting/i);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true });

  const expectNoSidewaysScroll = async (page) =>
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  for (const game of Object.values(GAMES)) {
    test(`${game} fits, and the thumb stick moves the player`, async ({ page, context }) => {
      await open(page, game);
      await expectNoSidewaysScroll(page);
      const { x, y, width, height } = await page.getByLabel('Thumb stick').boundingBox();
      const touchPoints = [{ x: x + width * 0.9, y: y + height / 2 }];
      const screen = await context.newCDPSession(page);
      await expectMove(page, 'x', 1, () =>
        screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints }),
      );
    });
  }

  test('a tap walks, and the button jumps', async ({ page }) => {
    await open(page, 'village');
    await expectMove(page, 'x', -1, () => canvas(page).tap({ position: { x: 30, y: 220 } }));
    await until(async () => {
      await page.getByRole('button', { name: 'Jump' }).tap();
      return (await player(page)).height;
    }).toBeGreaterThan(0);
  });

  test('the docs and the source fit', async ({ page }) => {
    for (const address of ['source.html?file=demo/village/map.ts', ...DOCS.map((file) => `docs.html?page=${file}`)]) {
      await page.goto(address);
      await expect(page.locator('article h1')).toBeVisible();
      await expectNoSidewaysScroll(page);
    }
  });
});

test('village: what is under the mouse gets a line, and a tree fades while it hides the player', async ({ page }) => {
  await open(page, 'village');
  await toggle(page, 'Pause').check();
  const box = await canvas(page).boundingBox();
  const onPage = (x, y) => [box.x + box.width / 2 + (x - 320) * 2, box.y + box.height / 2 - (y - 210) * 2];
  const usual = await picture(page);
  await page.mouse.move(...onPage(392, 200));
  expect(countChanges(usual, await picture(page))).toBeGreaterThan(400);
  await page.mouse.move(0, 0);
  expect(countChanges(usual, await picture(page))).toBe(0);

  // The player is smaller than this patch of the cherry tree's crown.
  const [x, y] = onPage(378, 212);
  const crown = async () => PNG.sync.read(await page.screenshot({ clip: { x, y, width: 56, height: 8 } })).data;
  const opaque = await crown();
  await toggle(page, 'Pause').uncheck();
  await page.mouse.click(...onPage(392, 176));
  await page.mouse.move(0, 0);
  await until(async () => countChanges(opaque, await crown())).toBeGreaterThan(400);
});
