import MiniSearch from 'minisearch';
import { element } from './element';
import { type ManualPage, pageAddress } from './manual';
import { termsOf, withSynonyms, wordsIn } from './words';

interface Section {
  /** The section's address. */
  id: string;
  page: string;
  group: string;
  heading: string;
  /** The text outside its examples. */
  prose: string;
  text: string;
}

const MOST_RESULTS = 10;
/** A question is more likely to be about a task than about these. The README is in no group. */
const WEIGHTS: Record<string, number> = { Contributing: 0.3, Reference: 0.7, '': 0.4 };

function splitIntoSections({ path, title, group, article }: ManualPage): Section[] {
  const start = (id: string, heading: string): Section => ({ id, page: title, group, heading, prose: '', text: '' });
  const sections = [start(pageAddress(path), title)];
  for (const { tagName, id, textContent } of article.children) {
    const last = sections[sections.length - 1];
    if (/^H[2-4]$/.test(tagName)) sections.push(start(`${pageAddress(path)}#${id}`, textContent ?? ''));
    else if (tagName !== 'H1') last.text += ` ${textContent}`;
    if (!/^(H.|PRE)$/.test(tagName)) last.prose += ` ${textContent}`;
  }
  return sections;
}

function showResult({ id, page, heading, prose: text }: Section, term: string): HTMLElement {
  const start = text.lastIndexOf(' ', text.toLowerCase().indexOf(term) - 30);
  const excerpt = element('small', {}, `${start > 0 ? '…' : ''}${text.slice(start + 1, start + 100)}…`);
  return element('a', { href: id }, page === heading ? page : `${page} › ${heading}`, excerpt);
}

/** A search box over every section of the pages, with its list of results. */
export function createSearch(pages: ManualPage[]): HTMLElement {
  const sections = new Map(pages.flatMap(splitIntoSections).map((section) => [section.id, section]));
  const index = new MiniSearch<Section>({
    fields: ['page', 'heading', 'text'],
    tokenize: wordsIn,
    processTerm: termsOf,
    searchOptions: {
      boost: { heading: 3, page: 0.7 },
      boostDocument: (id) => WEIGHTS[sections.get(id)?.group ?? ''] ?? 1,
      // Only a word that the manual lacks is taken for a slip, or for one that is still being typed.
      fuzzy: (term) => term.length > 4 && !isKnown(term) && 0.25,
      prefix: (term, at, terms) => at === terms.length - 1 && !isKnown(term),
    },
  });
  index.addAll([...sections.values()]);
  const isKnown = (term: string): boolean =>
    index.search(term, { processTerm: (same) => same, fuzzy: false, prefix: false }).length > 0;

  const address = new URL(location.href);
  const results = element('nav', { ariaLabel: 'Search results' });
  const input = element('input', { type: 'search', placeholder: 'Ask a question', ariaLabel: 'Search the docs' });
  const search = () => {
    const found = index.search(withSynonyms(input.value)).slice(0, MOST_RESULTS);
    results.replaceChildren(...found.map(({ id, terms }) => showResult(sections.get(id) as Section, terms[0])));
    if (found.length === 0 && input.value.trim()) results.append(`Nothing matches “${input.value}”.`);
  };
  input.oninput = () => {
    // Back comes to this address, and so to these results.
    address.searchParams.set('q', input.value);
    history.replaceState(null, '', address);
    search();
  };
  input.onkeydown = ({ key }) => {
    if (key === 'Enter') results.querySelector('a')?.click();
  };
  input.value = address.searchParams.get('q') ?? '';
  search();
  return element('search', {}, input, results);
}
