// Step 1 of the order: what in a scene tree is an actor, a part, a block or only a folder.
import { optionsOf } from './options.js';

export const isDrawable = (node) => Boolean(node.isMesh || node.isSprite);

export const sortOf = (node) => node.children.find((child) => child.type === 'SpriteSort');

export const sortOptionsOf = (node) => optionsOf(sortOf(node));
export const isInside = (node, ancestor) => Boolean(node) && (node === ancestor || isInside(node.parent, ancestor));

/** Visible, and so are its ancestors below `top`. */
export const isShown = (node, top = null) => node === top || (node.visible && isShown(node.parent, top));

const hasBelow = (node, test) => node.children.some((child) => test(child) || hasBelow(child, test));

export function kindOf(node) {
  if (node.type === 'SpriteBatch') return 'batch';
  if (node.type === 'SortGroup') return node.order === 'merged' ? 'folder' : 'block';
  if (node.type === 'SpriteSorter') return 'folder';
  if (sortOf(node) || isDrawable(node)) return 'actor';
  if (hasBelow(node, ({ type }) => ['SpriteSort', 'SortGroup', 'SpriteBatch'].includes(type))) return 'folder';
  return hasBelow(node, isDrawable) ? 'actor' : 'folder';
}

/** A node and all below it in tree order, without entering those for which `stop` holds. */
export function walk(node, stop) {
  return [node, ...node.children.flatMap((child) => (stop(child) ? [child] : walk(child, stop)))];
}

/** The actors, batches and blocks of one list, in tree order. Folders only pass their children up. */
export function membersOf(container) {
  return container.children.flatMap((child) => (kindOf(child) === 'folder' ? membersOf(child) : [child]));
}

/** Every actor in the sorter, nested and hidden ones included, in tree order. */
export function actorsIn(node) {
  return node.children.flatMap((child) =>
    kindOf(child) === 'actor'
      ? walk(child, () => false).filter((each) => each === child || sortOf(each))
      : actorsIn(child),
  );
}

/** An actor's own pieces: its parts in tree order (drawables, nested actors and use points), and its markers. */
export function anatomyOf(actor) {
  const sort = sortOptionsOf(actor);
  const nodes = walk(actor, (node) => sortOf(node) || node.type === 'UsePoint');
  const isNested = (node) => node !== actor && Boolean(sortOf(node));
  const find = (test) => nodes.find((node) => !isNested(node) && test(node));
  const visualRoot =
    sort?.visualRoot ?? find(({ type }) => type === 'VisualRoot') ?? find(({ name }) => name === 'VisualRoot') ?? actor;
  const isOwnDrawable = (node) => isDrawable(node) && !isNested(node) && isInside(node, visualRoot);
  const parts = nodes.filter((node) => isOwnDrawable(node) || isNested(node) || node.type === 'UsePoint');
  return {
    visualRoot,
    parts,
    drawables: parts.filter((node) => isOwnDrawable(node) && isShown(node, actor)),
    sortOrigin: sort?.sortOrigin ?? find(({ type }) => type === 'SortOrigin'),
  };
}
