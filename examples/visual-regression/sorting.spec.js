import { expect, test } from '@playwright/test';

// The tree stands at (0, 0). One pixel to each side of that pins the crossing itself.
const POSES = { behind: [32, 1], 'in-front': [32, -1] };

for (const [name, [x, y]] of Object.entries(POSES)) {
  test(`player and tree: ${name}`, async ({ page }) => {
    await page.goto('/');
    await page.waitForFunction(() => window.pose);
    expect(await page.evaluate(([x, y]) => window.pose(x, y), [x, y])).toEqual([]);
    await expect(page.locator('canvas')).toHaveScreenshot(`${name}.png`);
  });
}
