import { Group, Object3D } from 'three';
import { worldMatrixOf } from '../reference/index.js';
import { isDrawable, isInside, sortOf } from '../reference/tree.js';
import { createRandom, World } from '../scenes/index.js';
import { RandomParts } from '../scenes/random-parts.js';

const SIZE = 48;
const LOOKS = { userMeshes: true, soft: true, lit: true, flips: true, origins: true, zIndex: true, flashes: true };

export function nodesIn(root) {
  const nodes = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}

/** A small world that random operations are played on. Its state is the scene graph, and the bin of removed things. */
export class Game extends World {
  bin = [];
  /** What was played, for the report of a failure. */
  log = [];
  names = 0;

  constructor(lib, seed) {
    const random = createRandom(seed);
    const view = { plane: random.pick(['xy', 'xz']), pixelsPerUnit: random.pick([1, 16]), distance: 10 };
    super(lib, { width: SIZE, height: SIZE, ...view });
    Object.assign(this, { seed, random });
    this.parts = new RandomParts(this, random, { ...LOOKS, manyTextures: random.chance(0.2) });
    // With this default no bounds are measured, so nothing is ever told to look again.
    if (random.chance(0.5)) this.sorter.defaults.originMode = 'actor';
  }

  named(object, kind) {
    object.name = `${kind} ${++this.names}`;
    return object;
  }

  all(test) {
    return nodesIn(this.sorter).slice(1).filter(test);
  }

  /** A random node whose name starts with one of these kinds. */
  any(...kinds) {
    return this.random.pick(this.all(({ name }) => kinds.includes(name.split(' ')[0])));
  }

  container() {
    return (this.random.chance(0.6) && this.any('group', 'folder')) || this.sorter;
  }

  spot() {
    const { int, pick } = this.random;
    return [int(8, SIZE - 8), pick([int(12, SIZE), 8 * int(2, 6)])];
  }

  art() {
    return this.random.pick(this.random.chance(0.7) ? this.parts.hard : this.parts.soft);
  }

  /** An actor keeps its 'body' shown and on its own layer, so it always has bounds. A 'part' may do anything. */
  drawable(kind) {
    const part = this.named(this.parts.drawable(''), kind);
    return kind === 'part' || kind === 'overlay' ? this.parts.arrange(part) : part;
  }

  newActor(kind = 'actor') {
    const { lib, random } = this;
    const visual = this.named(random.pick([new lib.VisualRoot(), new Group()]), 'visual').add(this.drawable('body'));
    if (random.chance(0.4)) visual.add(this.drawable('part'));
    const sort = new lib.SpriteSort(visual.isGroup ? { visualRoot: visual } : {});
    return this.named(new Object3D(), kind).add(...random.shuffled([visual, sort]));
  }

  /** Moves an object to a whole pixel, whatever its ancestors' scale. */
  move(object) {
    const toLocal = worldMatrixOf(object.parent).invert();
    const { z } = object.position;
    object.position.copy(this.pointAt(...this.spot()).applyMatrix4(toLocal));
    if (this.actorAround(object.parent)) object.position.z = z;
    if (!object.matrixAutoUpdate) object.updateMatrix();
  }

  put(object, parent) {
    parent.add(object);
    // Whatever stands on the ground faces the camera, and passes that on to its children.
    object.quaternion.identity();
    object.position.z = 0;
    if (parent === this.sorter) object.quaternion.copy(this.facing);
    this.move(object);
    return object;
  }

  actorAround(node) {
    return !node || sortOf(node) ? node : this.actorAround(node.parent);
  }

  /** What a game has to do after changing a visual for good, where the origin depends on it. */
  remeasure(node) {
    const sort = this.actorAround(node) && sortOf(this.actorAround(node));
    if (sort && sort.originMode !== 'actor') sort.updateBounds();
  }

  /** Does what the contract asks of a game, and keeps the scene inside what the reference knows. */
  settle() {
    for (const folder of this.all(({ isGroup, name }) => isGroup && name.startsWith('folder'))) {
      const isFolder = nodesIn(folder).some((node) => node.isSpriteSort || node.isSortGroup || node.isSpriteBatch);
      if (!isFolder && nodesIn(folder).some(isDrawable)) folder.add(this.named(new this.lib.SortGroup(), 'group'));
    }
    for (const sort of this.all(({ isSpriteSort }) => isSpriteSort)) {
      if (this.loops(sort.parent)) sort.host = null;
      if (sort.updateMode === 'once' || sort.updateMode === 'manual' || sort.movementThreshold) sort.updateSortNow();
    }
  }

  loops(actor) {
    const seen = new Set();
    for (let above = actor; above && !seen.has(above); ) {
      seen.add(above);
      const { host } = sortOf(above);
      above = this.actorAround(isInside(host, this.sorter) ? host : above.parent);
      if (above === actor) return true;
    }
    return false;
  }

  useScene(scene) {
    this.sorter.dispose();
    this.scene = scene;
    // ObjectLoader gives an object with `matrixAutoUpdate` off nothing but its matrix.
    for (const node of nodesIn(scene)) {
      if (!node.matrixAutoUpdate) node.matrix.decompose(node.position, node.quaternion, node.scale);
    }
    this.sorter = scene.children.find(({ isSpriteSorter }) => isSpriteSorter);
  }

  /** A copy for the reference to read, so that its walks over the tree tell the library of no change. */
  twin() {
    const scene = this.scene.clone();
    return { ...this, scene, sorter: scene.children.find(({ isSpriteSorter }) => isSpriteSorter) };
  }
}
