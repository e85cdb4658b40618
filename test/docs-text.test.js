// The pages against the source, the tests and each other.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Mesh } from 'three';
import * as library from 'three-sprite-sort';
import { expect, test } from 'vitest';
import { stateOf } from '../src/objects/State.ts';
import { PAGES, ROOT, read, sectionOf, tokensOf } from './docs/pages.js';

const REFERENCE = 'docs/reference.md';

/** The ids that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) => [
  ...[...tokensOf(page, 'link'), ...tokensOf(page, 'image')].map(({ href }) => href),
  ...tokensOf(page, 'html').flatMap(({ text }) => text.match(/ src="([^"]+)"/)?.[1] ?? []),
];

/** The names in code type in the first column of a text's tables. */
const namesIn = (text) =>
  [...text.matchAll(/^\| (.*?) \|/gm)].flatMap(([, cell]) => [...cell.matchAll(/`([\w-]+)/g)].map(([, name]) => name));

test.each(PAGES)('the links and anchors of %s resolve', (page) => {
  const isBroken = (link) => {
    const [path, anchor] = link.split('#');
    const target = path ? posix.join(posix.dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  };
  expect(linksOf(page).filter((link) => !link.startsWith('https:') && isBroken(link))).toEqual([]);
});

test("the README's table has every page", () => {
  const table = sectionOf('README.md', 'Docs');
  expect(PAGES.filter((page) => page.startsWith('docs/') && !table.includes(`](${page})`))).toEqual([]);
});

test('the warning codes in the docs are those of the source', () => {
  const codes = [...read('src/data/problems.ts').matchAll(/^ {2}'([a-z-]+)':/gm)].map(([, code]) => code);
  expect(codes).toContain('host-cycle');
  expect(namesIn(sectionOf('docs/troubleshooting.md', 'Warning codes')).sort()).toEqual(codes.sort());
});

test('the reference has a section for every export, and no other', () => {
  const headings = tokensOf(REFERENCE, 'heading').flatMap(({ depth, text }) => (depth === 2 ? text : []));
  expect(headings.sort()).toEqual(Object.keys(library).sort());
});

/** What three.js documents. */
const mesh = new Mesh();

/** For classes that hand out a record, an example of it. */
const RECORDS = {
  SpriteSorter: (sorter) => sorter.stats,
  SpriteBatch: (batch) => batch.getSpriteAt(batch.addSprite()),
};

test.each(['SpriteSorter', 'SpriteSort', 'SpriteMesh', 'SpriteBatch', 'SortGroup', 'UsePoint', 'VisualRoot'])(
  'the reference has every option, choice and call of %s, and nothing that it lacks',
  (name) => {
    const object = new { ...library }[name]();
    const section = sectionOf(REFERENCE, name);
    const documented = namesIn(section);
    const fields = Object.keys(RECORDS[name]?.(object) ?? {});
    const real = [...Object.keys(stateOf(object).table), ...fields];
    for (let own = Object.getPrototypeOf(object); /^(Sprite|Sort|Use)/.test(own.constructor.name); ) {
      const base = Object.getPrototypeOf(own);
      real.push(
        ...Object.getOwnPropertyNames(own).filter(
          (key) => !(key in base || key in mesh) && !/^([_$]|is[A-Z])/.test(key),
        ),
      );
      own = base;
    }
    expect(real.filter((key) => !documented.includes(key))).toEqual([]);
    expect(documented.filter((key) => !(key in object) && !fields.includes(key))).toEqual([]);
    for (const { expects } of Object.values(stateOf(object).table)) {
      for (const choice of expects.match(/'[a-z-]+'/g) ?? []) expect(read(REFERENCE)).toContain(`\`${choice}\``);
    }
  },
);

test('the limits in the docs are those of the source', () => {
  for (const [name, value] of Object.entries(library.LIMITS)) {
    expect(read('docs/limits.md')).toMatch(
      new RegExp(`^\\| \`${name}\`.* \\| ${value.toLocaleString('en')} +\\|`, 'm'),
    );
  }
});

test('every test that the release checklist names exists', () => {
  const files = sectionOf('docs/testing.md', 'Release checklist').match(/(e2e|test)\/[\w/.-]+\.js/g);
  expect(files.length).toBeGreaterThan(20);
  expect(files.filter((file) => !existsSync(join(ROOT, file)))).toEqual([]);
});
