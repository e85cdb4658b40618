import { element, link } from './element';
import { excerptsOf, showCode } from './excerpts';
import { addNavigation, sourceAddress } from './navigation';
import { showReader } from './reader';

// The docs link to the library, its tests and its tools as well as to the demo.
const imports = import.meta.glob<string>(
  [
    '@project/{demo,src,shaders,test,e2e,bench,scripts,docs,examples}/**/*.{ts,tsx,js,jsx,mjs,glsl,css,html}',
    '@project/{package.json,playwright.config.js,LICENSE}',
    '!**/dist/**',
  ],
  { query: '?raw', import: 'default' },
);
const files = new Map(Object.entries(imports).map(([path, load]) => [projectPath(path), load]));

const SHARED = ['demo/game/Prop.ts', 'demo/game/Stage.ts'];

/** Vite names a file under demo/ from there, and any other from one level up. */
function projectPath(path: string): string {
  return path.startsWith('../') ? path.slice(3) : `demo${path}`;
}

/** The lines that do a demo's sorting: its own, from `main.ts` on, and then those that all demos share. */
async function showSorting(own: string[]): Promise<HTMLElement[]> {
  const paths = [...own.toSorted((a, b) => +b.endsWith('main.ts') - +a.endsWith('main.ts')), ...SHARED];
  const excerpts = await Promise.all(paths.map(async (path) => excerptsOf(path, (await files.get(path)?.()) ?? '')));
  return [element('h2', {}, 'The lines that sort'), ...excerpts.flat()];
}

async function show(path: string): Promise<void> {
  const text = await files.get(path)?.();
  const article = element('article', {}, element('h1', {}, path));
  const paths = [...files.keys()];
  const inside = paths.filter((other) => other.startsWith(path.replace(/\/?$/, '/')));
  if (text !== undefined) {
    article.append(showCode(text, path));
  } else if (inside.length > 0) {
    if (files.has(`${path}/main.ts`))
      article.append(...(await showSorting(inside)), element('h2', {}, 'All its files'));
    article.append(element('ul', {}, ...inside.map((file) => element('li', {}, link(sourceAddress(file), file)))));
  } else {
    article.append(element('p', { role: 'alert' }, 'This site has no copy of that file.'));
  }

  // The list starts with the file's own folder, then gives the rest of its part of the project.
  const folder = inside.length > 0 ? path : path.replace(/[^/]*$/, '');
  const part = paths.filter((other) => other.startsWith(path.split('/')[0]));
  part.sort((a, b) => Number(b.startsWith(folder)) - Number(a.startsWith(folder)));
  showReader(
    article,
    'Files',
    part.map((file) => link(sourceAddress(file), file, file === path)),
  );
}

addNavigation(null, 'demo/site/source.ts');
await show(new URLSearchParams(location.search).get('file') ?? 'demo');
