import type { Object3D } from 'three';
import { SORT_OFFSET } from '../data/SpriteStore.js';
import type { Flagged } from '../objects/family.js';
import { refuse } from '../objects/optionTypes.js';
import type { SortGroup } from '../objects/SortGroup.js';
import { Inner, type Item } from '../sort/Actor.js';
import { compareTreeOrder } from '../sort/hosts.js';
import type { Node } from '../sort/Node.js';
import { snap } from '../sort/order.js';
import type { PickResult } from '../sort/pick.js';
import type { Sorting } from '../sort/Sorting.js';
import { nameOf } from './problems.js';

/** One level of the way from the sorter down to an object: a member of a list, or one of an actor's items. */
interface Step {
  node: Node;
  /** The list that it is a member of; `null` for an item. */
  list: unknown;
  /** Its sort key, or its place among the items. */
  key: number;
  item?: Item;
  spriteId?: number;
}

interface Subject {
  name: string;
  layer: number;
  zIndex: number;
  path: Step[];
}

const round = (value: number): number => Number(value.toFixed(6));

/** The steps through an actor's items, and overlays, to a node. */
function itemSteps(items: Item[], node: Node): Step[] {
  for (const [key, item] of items.entries()) {
    const below = item instanceof Inner ? itemSteps(item.overlay, node) : [];
    if (item.node === node || below.length) return [{ node: item.node, list: null, key, item }, ...below];
  }
  return [];
}

/** The steps to an actor, a block or a batch sprite. */
function pathTo(node: Node, key: number): Step[] {
  const { actor } = node;
  if (actor?.host) {
    const seat = itemSteps(actor.host.items, node.mirror.find(actor.sort?.host) as Node);
    const isSeated = seat.at(-1)?.node.object.isUsePoint;
    const after = { node, list: null, key: isSeated ? -1 : Infinity };
    return [
      ...pathTo(actor.host.node, actor.host.catchUp().key),
      ...(isSeated ? seat : []),
      after,
      { node, list: actor.host, key },
    ];
  }
  let above = node.parent as Node;
  const isBlock = (): boolean => !!above.object.isSortGroup && (above.object as SortGroup).order !== 'merged';
  while (above.parent && !above.owner && !isBlock()) above = above.parent;
  if (above.owner)
    return [...pathTo(above.owner.node, above.owner.catchUp().key), ...itemSteps(above.owner.items, node)];
  const inTreeOrder = isBlock() && (above.object as SortGroup).order === 'tree';
  return [...(above.parent ? pathTo(above, above.key) : []), { node, list: above, key: inTreeOrder ? 0 : key }];
}

function describe(sorting: Sorting, given: Object3D | PickResult): Subject {
  const { object, spriteId } = (given && 'isObject3D' in given ? { object: given } : (given ?? {})) as {
    object: Flagged;
    spriteId?: number;
  };
  const { table, batches } = sorting.context;
  const found = sorting.mirror.find(object);
  const actor = found?.owner;
  const node = actor && (object.isSpriteSort || object.isVisualRoot || object.isSortOrigin) ? actor.node : found;
  let name = node ? nameOf(node.object) + (spriteId === undefined ? '' : ` sprite ${spriteId}`) : '';
  if (node?.part && !object.name && actor && actor.node !== node) name = `a part of ${nameOf(actor.node.object)}`;
  // A collider, or anything else beside the visual root, has no place in the order.
  const isSorted = node && !actor?.loose.includes(node);
  if (isSorted && actor?.settings.enabled && actor.items.length > 0) {
    const path = pathTo(actor.node, actor.catchUp().key);
    const { part } = node;
    if (!part || (node === actor.node && actor.items.length > 1))
      return { name, layer: actor.layer, zIndex: actor.zIndex, path };
    return {
      name,
      layer: table.layer[part.slot],
      zIndex: table.zIndex[part.slot],
      path: [...path, ...itemSteps(actor.items, node)],
    };
  }
  if (!node || !(node.batch || node.object.isSortGroup)) {
    return refuse(sorting.mirror.root.object, 'an object to explain', 'one that this sorter sorts', object ?? given);
  }
  let layer: number | null = null;
  let zIndex = 0;
  for (let above: Node | null = node; above; above = above.parent) {
    const band = above.owner
      ? { sortLayer: above.owner.layer, zIndex: above.owner.zIndex }
      : (above.object as SortGroup);
    layer ??= band.sortLayer ?? null;
    zIndex += band.zIndex ?? 0;
    if (above.owner) break;
  }
  let { key } = node;
  const batch = batches.find((each) => each.node === node);
  if (batch) {
    const { x, y } = spriteId === undefined ? { x: 0, y: 0 } : batch.object.getSpriteAt(spriteId);
    const offset = spriteId === undefined ? 0 : batch.store.getFloat(spriteId, SORT_OFFSET);
    key = snap(batch.key[0] * x + batch.key[1] * (y + offset) + batch.key[2]);
  }
  const path = pathTo(node, key);
  const last = path[path.length - 1];
  if (batch && !last.list) path.push({ node, list: node, key, spriteId: spriteId ?? 0 });
  else if (batch) last.spriteId = spriteId ?? 0;
  return { name, layer: layer ?? 0, zIndex, path };
}

/** Positive if `a` is in front, with the reason as `a` and `b` would be told it in that order. */
function compare(sorting: Sorting, a: Subject, b: Subject): [number, string] {
  if (a.layer !== b.layer) return [a.layer - b.layer, `its sortLayer is higher: ${a.layer} against ${b.layer}`];
  if (a.zIndex !== b.zIndex) return [a.zIndex - b.zIndex, `its zIndex is higher: ${a.zIndex} against ${b.zIndex}`];
  const same = (p?: Step, q?: Step): unknown =>
    p && q && (p.list ? p.node === q.node && p.spriteId === q.spriteId : p.key === q.key);
  let level = 0;
  while (same(a.path[level], b.path[level])) level++;
  const [p, q] = [a.path[level], b.path[level]];
  const owner = level > 0 && nameOf(a.path[level - 1].node.object);
  if (!p || !q)
    return [p ? 1 : -1, p?.item || p?.list ? `it is drawn as part of ${owner}` : `it is a guest of its host ${owner}`];

  if (!p.list) {
    const [x, y] = [p.item, q.item];
    const orders = [x?.node.ownRenderOrder(), y?.node.ownRenderOrder()];
    const rule =
      !x || !y
        ? `a guest comes after its host and before the overlay of ${owner}`
        : orders[0] !== orders[1]
          ? `in ${owner} its renderOrder is higher: ${orders[0]} against ${orders[1]}`
          : snap(x.ownDepth - y.ownDepth)
            ? `in ${owner} its own depth is nearer: ${round(x.ownDepth)} against ${round(y.ownDepth)}`
            : `in ${owner} it comes later in tree order: part ${p.key} against ${q.key}`;
    return [p.key > q.key ? 1 : -1, rule];
  }

  const group = (p.list as Node).object as SortGroup | undefined;
  if (group?.order === 'tree' && p.node !== q.node)
    return [compareTreeOrder(p.node, q.node), `it comes later in tree order in ${nameOf(group)}`];

  const via = [p, q].map(({ node }, i) =>
    [a, b][i].name.includes(nameOf(node.object)) ? '' : ` (that of ${nameOf(node.object)})`,
  );
  const values = `${round(p.key)}${via[0]} against ${round(q.key)}${via[1]}`;
  const { size } = sorting.collector.lists.rows;
  const sprites = +(p.spriteId !== undefined) - +(q.spriteId !== undefined);
  const byRows = sorting.collector.lists.groupCount > 0 && (p.spriteId !== undefined || q.spriteId !== undefined);
  const isLevel = byRows ? Math.floor(p.key / size + 0.5) === Math.floor(q.key / size + 0.5) : p.key === q.key;
  const walls = p.node.actor?.settings.footprint || q.node.actor?.settings.footprint;
  if (!isLevel)
    return [
      p.key - q.key,
      `its sort value is larger: ${values}${walls ? ', though a footprint decides column by column' : ''}`,
    ];
  if (sprites) return [-sprites, `actors cover batch sprites of the same row: ${values}`];
  if (p.node === q.node)
    return [(p.spriteId ?? 0) - (q.spriteId ?? 0), `it has the higher id in the same row: ${values}`];
  return [compareTreeOrder(p.node, q.node), `it comes later in tree order and their sort values tie: ${values}`];
}

/** One sentence on which of two things is in front in the last sort, and why. */
export function explain(sorting: Sorting, first: Object3D | PickResult, second: Object3D | PickResult): string {
  const subjects = [describe(sorting, first), describe(sorting, second)];
  const [a, b] = compare(sorting, subjects[0], subjects[1])[0] > 0 ? subjects : subjects.reverse();
  const subject = a.name[0].toUpperCase() + a.name.slice(1);
  const [p, q] = [a.path.at(-1), b.path.at(-1)];
  if (p?.node === q?.node && p?.spriteId === q?.spriteId && a.path.length === b.path.length)
    return `${subject} and ${b.name} are one and the same.`;
  return `${subject} is in front of ${b.name} because ${compare(sorting, a, b)[1]}.`;
}
