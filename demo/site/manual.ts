import { marked } from 'marked';
import { element } from './element';
import { highlight } from './highlight';
import { sourceAddress } from './navigation';

export interface ManualPage {
  /** From the project's root, such as docs/recipes.md. */
  path: string;
  title: string;
  /** The README's heading that it is listed under. */
  group: string;
  article: HTMLElement;
}

const texts = import.meta.glob<string>(['../../README.md', '../../CHANGELOG.md', '../../docs/*.md'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
const pictures = import.meta.glob<string>('../../docs/**/*.{gif,png,svg}', {
  query: '?url',
  import: 'default',
  eager: true,
});
const ROOT = '../../';
const README = texts[`${ROOT}README.md`];

export const pageAddress = (path: string): string => `docs.html?page=${path.replace(/^docs\/|\.md$/g, '')}`;

/** Turns a link that works among the project's files into one that works on this site. */
function siteAddress(target: string, from: string): string {
  const { protocol, pathname, hash } = new URL(target, `project:/${from}`);
  if (protocol !== 'project:' || target.startsWith('#')) return target;
  const path = decodeURI(pathname.slice(1));
  if (ROOT + path in texts) return pageAddress(path) + hash;
  return pictures[ROOT + path] ?? sourceAddress(path);
}

/** Gives headings the ids that GitHub gives them, so that one link serves both places. */
function nameHeadings(content: DocumentFragment): void {
  const uses = new Map<string, number>();
  for (const heading of content.querySelectorAll('h1, h2, h3, h4')) {
    const id = (heading.textContent ?? '')
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    const earlier = uses.get(id) ?? 0;
    uses.set(id, earlier + 1);
    heading.id = earlier ? `${id}-${earlier}` : id;
  }
}

/** A phone shows a table's rows as cards, in which each cell names its column. */
function nameCells(content: DocumentFragment): void {
  for (const cell of content.querySelectorAll('td')) {
    const column = cell.closest('table')?.rows[0].cells[cell.cellIndex]?.textContent;
    if (column) cell.dataset.column = column;
  }
}

function render(path: string, markdown: string): ManualPage {
  // A template fetches nothing, so pictures get their right address before they load.
  const { content } = element('template', { innerHTML: marked.parse(markdown, { async: false }) });
  for (const [tag, attribute] of [
    ['a', 'href'],
    ['img', 'src'],
  ]) {
    for (const node of content.querySelectorAll(`${tag}[${attribute}]`)) {
      node.setAttribute(attribute, siteAddress(node.getAttribute(attribute) ?? '', path));
    }
  }
  for (const picture of content.querySelectorAll('img')) picture.loading = 'lazy';
  for (const code of content.querySelectorAll<HTMLElement>('pre code'))
    highlight(code, code.className.replace('language-', ''));
  nameHeadings(content);
  nameCells(content);
  const title = content.querySelector('h1')?.textContent ?? path;
  return { path, title, group: groupOf(path), article: element('article', {}, content) };
}

/** The README, then the pages in the order of its table of them, then any that it does not mention. */
function readingOrder(path: string): number {
  if (path === 'README.md') return -1;
  const mention = README.lastIndexOf(path);
  return mention < 0 ? Number.MAX_SAFE_INTEGER : mention;
}

function groupOf(path: string): string {
  const before = README.slice(0, Math.max(0, readingOrder(path)));
  return [...before.matchAll(/^### (.*)/gm)].at(-1)?.[1] ?? '';
}

export const manual: ManualPage[] = Object.entries(texts)
  .map(([path, markdown]) => render(path.slice(ROOT.length), markdown))
  .sort((a, b) => readingOrder(a.path) - readingOrder(b.path));
