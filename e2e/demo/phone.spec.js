import { expect } from '@playwright/test';
import { canvas, DOCS, expectMove, GAMES, open, player, reading, repeatFor, test, until } from './visit.js';

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true });

  const expectNoSidewaysScroll = async (page) =>
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  for (const game of Object.values(GAMES)) {
    test(`${game} fits, and the thumb stick moves the player ${repeatFor(game)}`, async ({ page, context }) => {
      await open(page, game);
      await expectNoSidewaysScroll(page);
      await expect(page.getByRole('link', { name: 'Source' })).toBeInViewport({ ratio: 1 });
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

  test('the docs and the source fit @slow', async ({ page }) => {
    for (const address of ['source.html?file=demo/village/map.ts', ...DOCS.map((file) => `docs.html?page=${file}`)]) {
      await page.goto(address);
      await expect(page.locator('article h1')).toBeVisible();
      await expectNoSidewaysScroll(page);
    }
  });
});

test.describe('on a phone on its side', () => {
  test.use({ viewport: { width: 667, height: 375 }, hasTouch: true, isMobile: true });

  test("a closed panel leaves the game the whole width, and the café's instructions are in view", async ({ page }) => {
    await open(page, 'cafe');
    await expect(reading(page, 'Notice')).toContainText('a free chair');
    await expect(reading(page, 'Notice')).toBeInViewport({ ratio: 1 });
    await page.locator('.panel summary').tap();
    await until(async () => (await page.locator('.stage').boundingBox()).width).toBe(667);
    await page.locator('.panel summary').tap();
    await expect(reading(page, 'Picked')).toBeVisible();
  });

  test("the reference's tables say what their rows are, and each cell its column", async ({ page }) => {
    await page.goto('docs.html?page=reference');
    for (const name of ['Option', 'Member', 'Field of a sprite'])
      await expect(page.locator('th', { hasText: name }).first()).toBeVisible();
    const label = await page
      .locator('td + td')
      .first()
      .evaluate((cell) => getComputedStyle(cell, '::before').content);
    expect(label).toContain('Default');
  });
});
