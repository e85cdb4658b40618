// Plays the demos as a visitor would.
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import {
  canvas,
  countChanges,
  expectMove,
  expectSwitchesToWork,
  GAMES,
  inCafe,
  open,
  openPaused,
  picture,
  player,
  reading,
  repeatFor,
  test,
  toggle,
  until,
} from './visit.js';

for (const [title, game] of Object.entries(GAMES)) {
  test(`${game}: keys and pointer move the player, and the page links to its source ${repeatFor(game)}`, async ({
    page,
  }) => {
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
    await expect(page.locator('article h1')).toHaveText(`demo/${game}`);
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

test('crowd: the slider sets the count, and the draw calls stay few @slow', async ({ page }) => {
  await open(page, 'crowd');
  await expect(reading(page, 'Frame time')).toHaveText(/^\d+\.\d ms$/, { timeout: 20_000 });
  await toggle(page, 'Pause').check();
  const before = await picture(page);

  const slider = page.getByRole('slider', { name: 'Count' });
  await slider.press('Home');
  await expect(reading(page, 'Batch sprites')).toHaveText('1,000');
  expect(countChanges(before, await picture(page))).toBeGreaterThan(1000);
  await page.locator('.notice').evaluate((notice) => {
    window.notices = [];
    new MutationObserver(() => window.notices.push(notice.value)).observe(notice, { childList: true });
  });
  await slider.press('End');
  await expect(reading(page, 'Batch sprites')).toHaveText('1,000,000', { timeout: 60_000 });
  expect(await page.evaluate('notices')).toEqual(['Building 1,000,000 sprites…', '']);
  await expect(page.getByRole('slider', { name: 'Zoom out' })).toHaveAttribute('aria-valuetext', '8×');
  await expect(reading(page, 'Draw calls')).toHaveText(/^[1-9]\d?$/);
});

test('café: a click highlights what is picked and explains it', async ({ page }) => {
  await open(page, 'cafe');
  await toggle(page, 'Pause').check();
  const plain = await picture(page);

  await page.mouse.click(...(await inCafe(page, 20, 138)));
  await expect(reading(page, 'Picked')).toHaveText(/^counter/);
  await expect(reading(page, 'explain(picked, player)')).toHaveText(
    /^"player" is in front of "counter( top)?" because it stands lower on the screen/,
  );
  expect(countChanges(plain, await picture(page))).toBeGreaterThan(1000);

  await page.mouse.click(...(await inCafe(page, 168, 204)));
  await expect(reading(page, 'Picked')).toHaveText('painting');

  await page.mouse.click(...(await inCafe(page, 300, 4)));
  await expect(reading(page, 'Picked')).toHaveText('nothing');
  expect(countChanges(plain, await picture(page))).toBe(0);
});

test('café: the player goes in at the door, lies in the bed with one click, and is told how to get up', async ({
  page,
}) => {
  await open(page, 'cafe');
  const [host, notice] = ['Player is a guest of', 'Notice'].map((name) => reading(page, name));
  await page.keyboard.press('Space');
  await expect(notice).toContainText('No seat is in reach');
  await page.mouse.click(...(await inCafe(page, 112, 38)));
  await expect(host).toHaveText('doorway', { timeout: 20_000 });

  await page.mouse.click(...(await inCafe(page, 308, 150)));
  await expect(host).toHaveText('bed', { timeout: 30_000 });
  await expect(notice).toContainText('to stand up');
  await page.mouse.click(...(await inCafe(page, 308, 150)));
  await expect(reading(page, 'explain(picked, player)')).toHaveText(/^"blanket" is in front of "player"/);
  await page.keyboard.press('Space');
  await expect(host).toHaveText('nothing');

  await page.mouse.click(...(await inCafe(page, 192, 140)));
  await expect(host).toHaveText('bench', { timeout: 30_000 });
});

test('café: a click on a rug walks there, and lights nothing', async ({ page }) => {
  await open(page, 'cafe');
  await expectMove(page, 'y', 1, async () => page.mouse.click(...(await inCafe(page, 146, 64))));
  await expect(reading(page, 'Picked')).toHaveText('nothing');
});

test('village: after a jump that lands on the campfire, a click still walks', async ({ page }) => {
  const run = await openPaused(page, 'village');
  for (const [keys, frames] of [
    [['ArrowDown'], 1],
    [['ArrowLeft', 'Space'], 7],
    [[], 6],
  ]) {
    for (const key of keys) await page.keyboard.down(key);
    await run(frames, 50);
    for (const key of keys) await page.keyboard.up(key);
  }
  const landed = await player(page);
  expect([Math.abs(landed.x - 294) < 8, landed.height]).toEqual([true, 0]);
  await canvas(page).click({ position: { x: 350, y: 420 } });
  await run(16, 50);
  expect((await player(page)).y).toBeLessThan(landed.y - 15);
});

test('courtyard: the player slides along a diagonal wall, as far at 30 frames a second as at 60', async ({ page }) => {
  const ends = [];
  for (const milliseconds of [32, 16]) {
    const run = await openPaused(page, 'courtyard');
    await page.keyboard.down('ArrowDown');
    await run(960 / milliseconds, milliseconds);
    await page.keyboard.up('ArrowDown');
    ends.push(await player(page));
  }
  // It starts at x = 246.
  expect(ends[0].x).toBeGreaterThan(256);
  expect(ends[1]).toEqual(ends[0]);
});

test('village: Back shows the settings that are in force, and a click on the chosen mode leaves the keys to the game', async ({
  page,
}) => {
  await open(page, 'village');
  await toggle(page, 'Pause').check();
  await page.getByRole('radio', { name: 'render-order' }).check();
  await page.getByRole('link', { name: 'Docs' }).click();
  await page.goBack();
  await expectMove(page, 'x', 1, async () => {
    await expect(toggle(page, 'Pause')).not.toBeChecked();
    await page.getByRole('radio', { name: 'depth-offset', checked: true }).click();
    await page.keyboard.down('ArrowRight');
  });
  await expect(page.getByRole('radio', { name: 'depth-offset' })).toBeChecked();
  await expect(page.getByText('Both modes draw the same picture')).toBeVisible();
});

test('courtyard: each feature can be switched off @slow', async ({ page }) => {
  await open(page, 'courtyard');
  await expectSwitchesToWork(page, ['Wall footprints', 'Fence footprints', 'Lantern', '3D prop sorted', 'Silhouette']);
});

test('gorge: the player climbs the stairs, crosses the bridge and comes down by the blocks @slow', async ({ page }) => {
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
