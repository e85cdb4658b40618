import { readFileSync } from 'node:fs';

/** GLSL without comments or spare white space. Directives keep their own lines, and the spaces that they need. */
export function compactGlsl(source) {
  return source
    .replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ' ')
    .split(/^[ \t]*(#.*)$/m)
    .map((piece, index) => (index % 2 ? `\n${piece.trim()}\n` : compactCode(piece)))
    .join('')
    .replace(/\n+/g, '\n');
}

/** A space stays only between two words, or between two operators that would join into a third. */
const compactCode = (code) =>
  code.replace(/\s+/g, (space, at) => {
    const neighbours = (code[at - 1] ?? '') + (code[at + space.length] ?? '');
    return /^(\w\w|\+\+|--)$/.test(neighbours) ? ' ' : '';
  });

/** A Vite plugin that compacts `.glsl?raw` imports. */
export const compactGlslPlugin = {
  name: 'compact-glsl',
  apply: 'build',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith('.glsl?raw')) return null;
    return `export default ${JSON.stringify(compactGlsl(readFileSync(id.slice(0, -'?raw'.length), 'utf8')))};`;
  },
};
