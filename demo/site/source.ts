import { element, link } from './element';
import { highlight } from './highlight';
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

/** Vite names a file under demo/ from there, and any other from one level up. */
function projectPath(path: string): string {
  return path.startsWith('../') ? path.slice(3) : `demo${path}`;
}

async function show(path: string): Promise<void> {
  const text = await files.get(path)?.();
  const article = element('article', {}, element('h1', {}, path));
  const paths = [...files.keys()];
  const inside = paths.filter((other) => other.startsWith(path.replace(/\/?$/, '/')));
  if (text !== undefined) {
    const code = element('code', {}, text);
    highlight(code, path.replace(/.*\./, ''));
    article.append(element('pre', {}, code));
  } else if (inside.length > 0) {
    article.append(element('ul', {}, ...inside.map((file) => element('li', {}, link(sourceAddress(file), file)))));
  } else {
    article.append(element('p', { role: 'alert' }, 'This site has no copy of that file.'));
  }

  // The list starts with the file's own folder, then gives the rest of its part of the project.
  const folder = path.replace(/[^/]*$/, '');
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
