import type { Object3D } from 'three';

/** A reference that should move to its target's twin, if the target is cloned as well. */
export interface Link {
  target: Object3D;
  found(twin: Object3D): unknown;
}

/** The links that wait for a clone to get all its children, and what it is a clone of. */
const waiting = new WeakMap<Object3D, { source: Object3D; links: Link[] }>();

/** True of a fresh copy, and seldom by chance. */
const looksLike = (copy: Object3D | undefined, source: Object3D): copy is Object3D =>
  copy?.type === source.type && copy.name === source.name && !(copy.position.distanceTo(source.position) > 0);

/** The copied children are the last ones, since `copy()` keeps those that were there. */
function pair(source: Object3D, copy: Object3D, twins: Map<Object3D, Object3D>): Map<Object3D, Object3D> {
  twins.set(source, copy);
  const first = copy.children.length - source.children.length;
  source.children.forEach((child, i) => {
    const twin = copy.children[first + i];
    if (looksLike(twin, child)) pair(child, twin, twins);
  });
  return twins;
}

/**
 * Settles the links of a finished copy. three.js clones children one by one and tells them nothing, so links that lead
 * outside follow the copy into its parent, and wait there, for as long as that parent turns out to be a clone too.
 */
export function followCopy(source: Object3D, copy: Object3D, links: Link[]): void {
  const twins = pair(source, copy, new Map());
  const open: Link[] = [];
  for (const link of links) {
    const twin = twins.get(link.target);
    if (twin) link.found(twin);
    else open.push(link);
  }
  const sourceParent = source.parent;
  if (open.length === 0 || !sourceParent) return;
  copy.addEventListener('added', function added() {
    copy.removeEventListener('added', added);
    const parent = copy.parent as Object3D;
    if (parent === sourceParent || !looksLike(parent, sourceParent)) return;
    const known = waiting.get(parent);
    if (known?.source === sourceParent) for (const link of open) known.links.push(link);
    else waitForSiblings(sourceParent, parent, sourceParent.children.indexOf(source), open);
  });
}

/** `copy` is being given the twin of the child at `index`. If the rest of `source`'s follow, it is a clone. */
function waitForSiblings(source: Object3D, copy: Object3D, index: number, links: Link[]): void {
  if (index < 0 || index >= copy.children.length) return;
  waiting.set(copy, { source, links });
  copy.addEventListener('childadded', function childAdded({ child }) {
    const isTwin = index < source.children.length && looksLike(child, source.children[index++]);
    if (isTwin && index < source.children.length) return;
    copy.removeEventListener('childadded', childAdded);
    waiting.delete(copy);
    if (isTwin) followCopy(source, copy, links);
  });
}
