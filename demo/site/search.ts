import MiniSearch from 'minisearch';
import { element } from './element';
import { type ManualPage, pageAddress } from './manual';

interface Section {
  /** The section's address. */
  id: string;
  page: string;
  heading: string;
  text: string;
}

const MOST_RESULTS = 10;

function splitIntoSections({ path, title, article }: ManualPage): Section[] {
  const sections: Section[] = [{ id: pageAddress(path), page: title, heading: title, text: '' }];
  for (const { tagName, id, textContent } of article.children) {
    if (/^H[2-4]$/.test(tagName))
      sections.push({ id: `${pageAddress(path)}#${id}`, page: title, heading: textContent ?? '', text: '' });
    else if (tagName !== 'H1') sections[sections.length - 1].text += ` ${textContent}`;
  }
  return sections;
}

function showResult({ id, page, heading, text }: Section, term: string): HTMLElement {
  const start = text.lastIndexOf(' ', text.toLowerCase().indexOf(term) - 30);
  const excerpt = element('small', {}, `${start > 0 ? '…' : ''}${text.slice(start + 1, start + 100)}…`);
  return element('a', { href: id }, page === heading ? page : `${page} › ${heading}`, excerpt);
}

/** A search box over every section of the pages, with its list of results. */
export function createSearch(pages: ManualPage[]): HTMLElement {
  const index = new MiniSearch<Section>({
    fields: ['page', 'heading', 'text'],
    searchOptions: { prefix: true, fuzzy: 0.15, combineWith: 'AND', boost: { heading: 4, page: 2 } },
  });
  const sections = new Map(pages.flatMap(splitIntoSections).map((section) => [section.id, section]));
  index.addAll([...sections.values()]);

  const results = element('nav', { ariaLabel: 'Search results' });
  const input = element('input', { type: 'search', placeholder: 'Search the docs', ariaLabel: 'Search the docs' });
  input.oninput = () => {
    const found = index.search(input.value).slice(0, MOST_RESULTS);
    results.replaceChildren(...found.map(({ id, terms }) => showResult(sections.get(id) as Section, terms[0])));
    if (found.length === 0 && input.value.trim()) results.append(`Nothing matches “${input.value}”.`);
  };
  input.onkeydown = ({ key }) => {
    if (key === 'Enter') results.querySelector('a')?.click();
  };
  return element('search', {}, input, results);
}
