import { element, link } from './element';
import { highlight } from './highlight';
import { sourceAddress } from './navigation';

/** The lines between these two marks do a demo's sorting. The first mark has their caption. */
const REGION = /^( *)\/\/ #region (.*)\n([\s\S]*?)\n *\/\/ #endregion/gm;

export function showCode(text: string, path: string): HTMLElement {
  const code = element('code', {}, text);
  highlight(code, path.replace(/.*\./, ''));
  return element('pre', {}, code);
}

/** The marked lines of a file, each stretch under its caption. */
export function excerptsOf(path: string, text: string): HTMLElement[] {
  return [...text.matchAll(REGION)].flatMap(([, indent, caption, body]) => {
    const lines = body.split('\n').filter((line) => !line.includes('biome-ignore'));
    return [
      element('p', {}, `${caption} `, link(sourceAddress(path), path)),
      showCode(lines.map((line) => line.slice(indent.length)).join('\n'), path),
    ];
  });
}
