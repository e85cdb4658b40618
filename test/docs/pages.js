// The README and the docs, as the tests read them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { marked } from 'marked';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const read = (path) => readFileSync(join(ROOT, path), 'utf8');

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((file) => (file.endsWith('.md') ? `docs/${file}` : [])),
];

/** A page's Markdown tokens of one type, at any depth. */
export function tokensOf(page, type) {
  const found = [];
  marked.walkTokens(marked.lexer(read(page)), (token) => void (token.type === type && found.push(token)));
  return found;
}

/** The text below a second-level heading. */
export const sectionOf = (page, heading) =>
  read(page)
    .split(/^## /m)
    .find((section) => section.startsWith(`${heading}\n`)) ?? '';
