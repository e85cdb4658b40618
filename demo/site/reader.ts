import { element } from './element';

/** Lays out a page of text beside a list of links, which starts folded on a phone. */
export function showReader(article: HTMLElement, listTitle: string, links: Node[], ...tools: Node[]): void {
  const open = matchMedia('(width > 800px)').matches;
  const list = element('details', { open }, element('summary', {}, listTitle), ...links);
  document.body.append(element('main', {}, element('aside', {}, ...tools, list), article));
  document.title = `${article.querySelector('h1')?.textContent} · three-sprite-sort`;
  // The browser looked for the address's fragment before the text was there.
  article.querySelector(`[id="${CSS.escape(location.hash.slice(1))}"]`)?.scrollIntoView();
}
