import { element } from './element';

const KEYWORDS =
  'as async await break case class const continue default else export extends false for from function get if implements import ' +
  'in instanceof interface let new null of private readonly return set static super switch this throw true type typeof while';

const TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[\s\S]*?\*\/)/.source,
    /(?<string>'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\.|[^`\\])*`)/.source,
    `(?<keyword>\\b(?:${KEYWORDS.replaceAll(' ', '|')})\\b)`,
    /(?<number>\b\d[\w.]*)/.source,
    /(?<type>\b[A-Z]\w*)/.source,
  ].join('|'),
  'g',
);

/** Colours the text of `code`, if `language` is JavaScript or one of its kin. */
export function highlight(code: HTMLElement, language: string): void {
  if (!/^(m?js|jsx|json|tsx?|glsl)$/.test(language)) return;
  const text = code.textContent ?? '';
  code.replaceChildren();
  let done = 0;
  for (const match of text.matchAll(TOKEN)) {
    const className = Object.entries(match.groups ?? {}).find(([, found]) => found)?.[0];
    code.append(text.slice(done, match.index), element('span', { className }, match[0]));
    done = match.index + match[0].length;
  }
  code.append(text.slice(done));
}
