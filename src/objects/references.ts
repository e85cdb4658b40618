import type { Object3D } from 'three';

function once(object: Object3D, type: 'added' | 'childadded', action: () => void): void {
  const listener = (): void => {
    object.removeEventListener(type, listener);
    action();
  };
  object.addEventListener(type, listener);
}

const indexOf = (object: Object3D): number => object.parent?.children.indexOf(object) ?? -1;

/**
 * Finds the twin of `target` in the clone that `copy` is part of. three.js clones children one by one and tells them
 * nothing, so this follows the clone as it is put together. `found` is never called if `target` was not cloned.
 */
export function followCopy(source: Object3D, copy: Object3D, target: Object3D, found: (twin: Object3D) => void): void {
  const path: Object3D[] = [];
  let above: Object3D | null = target;
  for (; above && above !== source; above = above.parent) path.unshift(above);

  if (above) {
    const firstIndex = path.length ? indexOf(path[0]) : -1;
    const descend = (): void => {
      const twin = path.reduce<Object3D | undefined>((object, step) => object?.children[indexOf(step)], copy);
      if (firstIndex >= copy.children.length) once(copy, 'childadded', descend);
      else if (twin?.type === target.type) found(twin);
    };
    descend();
  } else if (source.parent) {
    const sourceParent = source.parent;
    once(copy, 'added', () => {
      // A cloned parent is made before its children, and takes them in their order.
      const parent = copy.parent as Object3D;
      const isClone = parent !== sourceParent && parent.id < copy.id && parent.type === sourceParent.type;
      if (isClone && sourceParent.children[parent.children.length - 1] === source) {
        followCopy(sourceParent, parent, target, found);
      }
    });
  }
}
