import { element, link } from './element';

const PAGES = {
  Village: 'index.html',
  Crowd: 'crowd.html',
  Café: 'cafe.html',
  Courtyard: 'courtyard.html',
  Gorge: 'gorge.html',
  Ruins: 'ruins.html',
  Docs: 'docs.html',
};

export const sourceAddress = (path: string): string => `source.html?file=${encodeURI(path)}`;

/** Puts the site's header on the page, with a link to `source`, a file or a folder of the project. */
export function addNavigation(current: keyof typeof PAGES | null, source: string): void {
  document.querySelector('#loading')?.remove();
  const pages = Object.entries(PAGES).map(([name, address]) => link(address, name, name === current));
  const title = element('a', { href: PAGES.Village, className: 'title' }, 'three-sprite-sort');
  const navigation = element('nav', { ariaLabel: 'Site' }, ...pages, link(sourceAddress(source), 'Source', !current));
  document.body.prepend(element('header', {}, title, navigation));
}
