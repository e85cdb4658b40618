// Every example in the README and the docs, checked by its language.
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createFolder, examplesIn, writeExamples } from './docs/examples.js';
import { PAGES, read, tokensOf } from './docs/pages.js';

test('every example is in a language that is checked here', () => {
  const languages = PAGES.flatMap((page) => tokensOf(page, 'code').map(({ lang }) => lang));
  expect(['ts', 'tsx', 'js', 'json', 'html', 'sh', 'text']).toEqual(expect.arrayContaining([...new Set(languages)]));
});

test('the TypeScript examples compile against the package', () => {
  const folder = createFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = writeExamples(folder);
  const compilerOptions = { noUnusedLocals: false };
  const config = { extends: '../../tsconfig.json', compilerOptions, files, include: [] };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));

  const { stdout, stderr, status } = spawnSync('npx tsc', { cwd: folder, shell: true, encoding: 'utf8' });
  expect(files.length).toBeGreaterThan(20);
  expect(stdout, stderr).toBe('');
  expect(status, stderr).toBe(0);
});

test('each JavaScript example is a file that the suite runs, named on its first line', () => {
  expect(examplesIn('js').length).toBeGreaterThan(0);
  for (const { page, code } of examplesIn('js')) {
    const [, path, rest] = code.match(/^\/\/ (examples\/\S+)\n([\s\S]*)/) ?? [];
    expect(path, page).toBeDefined();
    expect(rest, path).toBe(read(path).trimEnd());
  }
});

test('the JSON examples parse', () => {
  for (const { page, code } of examplesIn('json')) expect(() => JSON.parse(code), page).not.toThrow();
});

test("the import maps name the package's real files", () => {
  const { exports } = JSON.parse(read('package.json'));
  const maps = examplesIn('html').flatMap(({ code }) => code.match(/"importmap">([^<]*)/)?.[1] ?? []);
  expect(maps.length).toBeGreaterThan(0);
  for (const [name, address] of maps.flatMap((map) => Object.entries(JSON.parse(map).imports))) {
    const entry = exports[name.replace('three-sprite-sort', '.')];
    if (entry) expect(address).toBe(`./node_modules/three-sprite-sort${entry.default.slice(1)}`);
    else expect(read(address)).toContain('export');
  }
});

test('the npm scripts that the pages name exist', () => {
  const { scripts } = JSON.parse(read('package.json'));
  const named = PAGES.flatMap((page) => [...read(page).matchAll(/npm (?:run ([\w:-]+)|(start|test)\b)/g)]);
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(named.map((match) => match[1] ?? match[2])));
});
