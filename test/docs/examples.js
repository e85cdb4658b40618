// The examples in the README and the docs, as modules to compile and run.
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PAGES, ROOT, tokensOf } from './pages.js';

const IMPORT = /^import .*$/gm;
const CONTEXT = `
import * as THREE from 'three';
import { SortGroup, SortOrigin, SpriteBatch, SpriteMesh, SpriteSort, SpriteSorter } from 'three-sprite-sort';
import { SpriteEffect, SpriteSortHelper, SpriteSortLoader, UsePoint, VisualRoot } from 'three-sprite-sort';
import { createContext } from '../../test/docs/context';
export const { renderer, scene, camera, map, world, player, body, tree, sort } = createContext();`;

/** One that imports the package is `complete`. Each `file` is the page's name and the example's number there. */
export const examplesIn = (language) =>
  PAGES.flatMap((page) =>
    tokensOf(page, 'code')
      .filter(({ lang }) => lang === language)
      .map(({ text: code }, index) => ({
        page,
        code,
        complete: code.includes("from 'three-sprite-sort"),
        file: `${basename(page, '.md')}-${index + 1}.${language}`,
      })),
  );

/** A new folder inside the project, so that its dependencies resolve. */
export function createFolder() {
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  return mkdtempSync(join(ROOT, '.cache', 'docs-'));
}

/** Writes the TypeScript examples. A fragment gets the context, whose names it may declare again. */
export function writeExamples(folder) {
  return [...examplesIn('ts'), ...examplesIn('tsx')].map(({ code, complete, file }) => {
    const lines = complete ? [code] : [CONTEXT, ...(code.match(IMPORT) ?? []), '{', code.replace(IMPORT, ''), '}'];
    writeFileSync(join(folder, file), lines.join('\n'));
    return file;
  });
}
