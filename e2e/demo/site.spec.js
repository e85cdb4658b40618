import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { QUESTIONS } from './questions.js';
import { DOCS, GAMES, test } from './visit.js';

test('docs: every page is served, and every link on it leads somewhere @slow', async ({ page, site }) => {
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

test("docs: questions in a user's own words have their answer in the first three", async ({ page }) => {
  await page.goto('docs.html');
  const found = await page.getByRole('searchbox').evaluate(
    (input, questions) =>
      questions.map((value) => {
        Object.assign(input, { value }).dispatchEvent(new Event('input'));
        return [...document.querySelectorAll('search a')].slice(0, 3).map(({ href }) => href.split('page=')[1]);
      }),
    Object.keys(QUESTIONS),
  );
  const misses = Object.entries(QUESTIONS).flatMap(([question, answers], index) =>
    answers.split(' ').some((answer) => found[index].includes(answer)) ? [] : `${question}: ${found[index]}`,
  );
  expect(misses).toEqual([]);
});

test('docs: Back keeps the results, and the pages are in four groups', async ({ page }) => {
  await page.goto('docs.html');
  await expect(page.locator('aside .group')).toHaveText(['Start', 'Guides', 'Reference', 'Contributing']);
  const first = page.getByRole('navigation', { name: 'Search results' }).getByRole('link').first();
  await page.getByRole('searchbox').fill('seat');
  await first.click();
  await expect(page).toHaveURL(/page=recipes#furniture/);
  await page.goBack();
  await expect(page.getByRole('searchbox')).toHaveValue('seat');
  await expect(first).toContainText('Furniture');
});

test('source: each demo leads with lines of its own files that use the library', async ({ page }) => {
  for (const game of [...Object.values(GAMES), 'ruins']) {
    await page.goto(`source.html?file=demo/${game}`);
    const path = await page.locator('article p a').first().textContent();
    const excerpt = await page.locator('article pre').first().textContent();
    expect(path).toContain(`demo/${game}/`);
    expect(excerpt).toMatch(/world\.add|sort\.|UsePoint/);
    for (const line of excerpt.split('\n')) expect(readFileSync(path, 'utf8')).toContain(line);
  }
});

test('a page says so when there is no WebGL, or when a request fails', async ({ page, complaints }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === '2d' ? getContext.call(this, kind, ...rest) : null;
    };
  });
  await page.goto('./');
  await expect(page.getByRole('alert')).toContainText('needs WebGL 2');
  await page.getByRole('link', { name: 'Docs' }).click();
  await expect(page.locator('article h1')).toBeVisible();

  for (const [address, file] of [
    ['cafe.html', /cafe-.*js/],
    ['docs.html', /navigation-.*js/],
    ['source.html?file=demo/village/map.ts', /map-.*js/],
  ]) {
    await page.route(file, (route) => route.abort());
    await page.goto(address);
    await expect(page.getByRole('alert'), address).toContainText('could not be loaded');
    await page.unroute(file);
  }
  complaints.length = 0;
});
