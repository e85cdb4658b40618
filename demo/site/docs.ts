import { element, link } from './element';
import { manual, pageAddress } from './manual';
import { addNavigation } from './navigation';
import { showReader } from './reader';
import { createSearch } from './search';

const wanted = new URLSearchParams(location.search).get('page');
const page = wanted === null ? manual[0] : manual.find(({ path }) => pageAddress(path) === pageAddress(wanted));
const missing = element(
  'article',
  {},
  element('h1', {}, 'No such page'),
  element('p', { role: 'alert' }, `The docs have no page “${wanted}”.`),
);
const links = manual.flatMap((each, index) => [
  ...(each.group === (manual[index - 1]?.group ?? '') ? [] : [element('div', { className: 'group' }, each.group)]),
  link(pageAddress(each.path), each.title, each === page),
]);

addNavigation('Docs', 'demo/site/docs.ts');
showReader(page?.article ?? missing, 'Pages', links, createSearch(manual));
