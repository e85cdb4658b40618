import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { bundle } from '../../scripts/bundle.mjs';
import { CHECKOUT, Project, run } from './Project.js';
import { colorAt, watchConsole } from './pages.js';

let project;

/** Installs the package in a new project, and tests that it draws there in every way of loading it. */
function installAndDraw(three, sourceOf) {
  test.beforeAll(() => {
    // Installing from git builds the package, for which npm first installs its development dependencies.
    test.setTimeout(600_000);
    project = new Project();
    project.install([three, 'vite'], sourceOf());
  });
  test.afterAll(() => project.remove());

  test("a crossing in Vite's development server", async ({ page }) => {
    await expectCrossings(page, await project.serveVite('dev'));
  });

  test("a crossing in Vite's production build", async ({ page }) => {
    project.run('npx vite build');
    await expectCrossings(page, await project.serveVite('preview'));
  });

  test('a crossing in a plain page with an import map', async ({ page }) => {
    await expectCrossings(page, `${await project.serveFiles()}plain-`);
  });
}

async function expectCrossings(page, prefix) {
  const complaints = watchConsole(page);
  const expectSoon = (read, value) =>
    expect.poll(async () => complaints[0] ?? (await read()), { timeout: 60_000 }).toBe(value);
  for (const backend of ['webgl', 'webgpu']) {
    await page.goto(`${prefix}${backend}.html`);
    await expectSoon(() => page.title(), backend);
    await expectSoon(() => colorAt(page, 32, 32), '#ff0000');
    await page.keyboard.press('ArrowUp');
    await expectSoon(() => colorAt(page, 32, 32), '#00ff00');
    expect(await colorAt(page, 24, 32), 'the player, beside the tree').toBe('#ff0000');
  }
  expect(complaints).toEqual([]);
}

test.describe('from the tarball, with the newest three.js', () => {
  installAndDraw('three', () => project.tarball());

  test('publint and attw find nothing', () => {
    // Each fails the command if it finds a problem.
    expect(run(`npx publint --strict "${project.tarball()}"`, CHECKOUT)).toContain('All good');
    expect(run(`npx attw --profile esm-only "${project.tarball()}"`, CHECKOUT)).toContain('bundler: 🟢');
  });

  test('classes that a game does not import stay out of its bundle', async () => {
    const file = join(project.folder, 'node_modules/three-sprite-sort/dist/index.js');
    const classesIn = ({ code }) =>
      [...code.matchAll(/\btype=.(\w+)|(SpriteSortLoader):/g)].map((found) => found[1] ?? found[2]);
    const kept = classesIn(await bundle(file, ['SpriteSorter', 'SpriteSort', 'SpriteMesh', 'VisualRoot']));
    expect(classesIn(await bundle(file)).filter((name) => !kept.includes(name))).toEqual(
      expect.arrayContaining([
        'SortGroup',
        'SpriteBatch',
        'SpriteEffect',
        'SpriteSortHelper',
        'SpriteSortLoader',
        'UsePoint',
      ]),
    );
  });

  test('with React added, its entry imports in Node and a strict project compiles against all three', () => {
    project.install(['typescript', '@types/three', 'react', '@types/react', '@react-three/fiber']);
    const script = "import('three-sprite-sort/react').then((entry) => console.log(typeof entry.SpriteSorter))";
    // Fiber's own Node build loads three.js with a deprecated require().
    expect(project.run(`node --no-deprecation -e "${script}"`)).toBe('function\n');
    expect(project.run('npx tsc')).toBe('');
  });
});

test.describe('from a git URL, with the oldest three.js that both renderers take @slow', () => {
  installAndDraw('three-oldest-webgpu', () => project.gitUrl());

  test('it brings no other package, React included', () => {
    const { dependencies } = JSON.parse(project.run('npm ls --all --json')).dependencies['three-sprite-sort'];
    expect(Object.keys(dependencies).filter((name) => dependencies[name].version)).toEqual(['three']);
    const files = readdirSync(join(project.folder, 'node_modules/three-sprite-sort'));
    expect(files.sort()).toEqual(['LICENSE', 'README.md', 'dist', 'package.json']);
  });

  test('importing it in Node changes nothing outside it, and the entries share their classes', () => {
    expect(JSON.parse(project.run('node import-in-node.js'))).toEqual({
      changed: [],
      unshared: ['SpriteEffect', 'SpriteSortLoader', 'SpriteSorter'],
    });
  });
});
