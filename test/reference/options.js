// Reading a vector or a matrix of a live object tells the library that someone holds it, and a live SpriteSort answers
// with the references that the library has found. So the reference reads each object's options from a detached copy.
const COPIED = ['SpriteSort', 'SpriteMesh', 'SortGroup', 'VisualRoot'];

let copies = null;

function sorterAbove({ parent }) {
  return parent && (sorterAbove(parent) ?? (parent.type === 'SpriteSorter' ? parent : null));
}

/** An object's options. Of a SpriteSort's references, only those that the game has assigned. */
export function optionsOf(node) {
  if (!COPIED.includes(node?.type)) return node;
  if (copies?.has(node)) return copies.get(node);
  const copy = node.clone(false);
  // A parent that does not know this child, so that the copy takes the sorter's defaults and is never sorted.
  copy.parent = sorterAbove(node);
  copies?.set(node, copy);
  return copy;
}

/** Makes a function copy each object only once. The scene must stay as it is during a call. */
export function copyingOnce(read) {
  return (...parameters) => {
    const outer = copies;
    copies ??= new Map();
    try {
      return read(...parameters);
    } finally {
      copies = outer;
    }
  };
}
