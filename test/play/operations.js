// Every public operation, as a function of the game. One that finds nothing to act on returns nothing; the others
// return what they touched.
import { Group, Vector3 } from 'three';
import { isDrawable, isInside, sortOf } from '../reference/tree.js';
import { saveAndLoad } from '../scenes/index.js';
import { nodesIn } from './Game.js';

const MOST_DRAWABLES = 18;
const MOST_SPRITES = 6;
const ORIGIN_MODES = ['auto', 'explicit', 'actor', 'visual-bounds', 'target-bounds', 'opaque-bounds'];
const MOVABLE = ['actor', 'wall', 'bare', 'group', 'folder', 'batch'];

const hasRoom = (game) => game.all(isDrawable).length < MOST_DRAWABLES;
const visualOf = (actor) => actor.children.find(({ name }) => name.startsWith('visual'));

/** An operation on a random node of some kinds. A string that `change` returns goes into the log. */
const on = (kinds, change) => (game) => {
  const node = game.any(...kinds);
  return node && `${node.name} ${change(game, node, game.random) ?? ''}`;
};

const adding = (make) => (game) => hasRoom(game) && game.put(make(game), game.container()).name;

/** Sets one option of a table to one of its values. */
function setOne({ pick }, target, table) {
  const [name, values] = pick(Object.entries(table));
  const value = pick(values);
  target[name] = value;
  return `${name} = ${JSON.stringify(value)}`;
}

const down = (game, pixels) => game.offset(0, pixels).applyQuaternion(game.facing);
const LEVELS = { sortLayer: [null, null, -1, 0, 1], zIndex: [0, 0, -1, 1] };

const tree = {
  addActor: adding((game) => game.newActor()),
  addBare: adding((game) => game.drawable('bare')),
  addWall: adding((game) => {
    const wall = game.newActor('wall');
    const rise = game.random.pick([-12, -6, 6, 12]);
    if (game.random.chance(0.7)) sortOf(wall).footprint = [game.offset(-12, -rise), game.offset(12, rise)];
    if (game.random.chance(0.5)) sortOf(wall).height = game.random.pick([0, 8]) / game.pixelsPerUnit;
    return wall;
  }),
  addGroup(game) {
    const { lib, random } = game;
    const group = random.chance(0.7) ? new lib.SortGroup() : random.pick([new Group(), new lib.SpriteSorter()]);
    const isFew = game.all(({ name }) => /^(group|folder)/.test(name)).length < 4;
    return isFew && game.put(game.named(group, group.isSortGroup ? 'group' : 'folder'), game.container()).name;
  },
  remove: on(MOVABLE, (game, node) => {
    game.bin = [...game.bin.slice(-3), node.removeFromParent()];
    if (game.random.chance(0.3)) node.traverse((each) => each.dispose?.());
  }),
  restore: (game) => game.bin.length > 0 && hasRoom(game) && game.put(game.bin.pop(), game.container()).name,
  reparent: on(MOVABLE, (game, node) => {
    const parent = game.container();
    return isInside(parent, node) ? '' : `to ${game.put(node, parent).parent.name}`;
  }),
  nest: on(['actor'], (game, actor) => {
    const parent = game.any('visual');
    return isInside(parent, actor) ? '' : `in ${game.put(actor, parent).parent.name}`;
  }),
  reorder(game) {
    // React Three Fiber does this in place, with no event.
    const { children, name } = game.container();
    children.push(...game.random.shuffled(children.splice(0)));
    return `children of ${name}`;
  },
  clone: on(MOVABLE, (game, node) => {
    if (!hasRoom(game)) return;
    const copy = node.clone();
    for (const each of nodesIn(copy)) if (each.name) game.named(each, each.name.split(' ')[0]);
    return `as ${game.put(copy, game.container()).name}`;
  }),
  move: on(MOVABLE, (game, node) => game.move(node)),
  moveAll(game) {
    for (const actor of game.all(({ name }) => /^(actor|bare)/.test(name))) game.move(actor);
    return 'actors';
  },
  hide: on([...MOVABLE, 'part', 'overlay'], (game, node, { chance }) => {
    node.visible = chance(0.7);
    if (node.name.startsWith('part')) game.remeasure(node);
    return node.visible;
  }),
  scale: on(['actor', 'bare', 'batch'], (_, node, { pick }) => {
    node.scale.set(pick([1, 1, -1, 2]), pick([1, 1, 2]), 1);
    node.updateMatrix();
    return node.scale.toArray();
  }),
  freezeMatrix: on(MOVABLE, (_, node) => {
    node.updateMatrix();
    node.matrixAutoUpdate = !node.matrixAutoUpdate;
  }),
  readWorld: on([...MOVABLE, 'visual', 'body'], (_, node, { pick }) => {
    pick([() => node.getWorldPosition(new Vector3()), () => node.updateMatrixWorld(true)])();
  }),
};

const actors = {
  setOption: on(['actor', 'wall'], (game, actor, random) =>
    setOne(random, sortOf(actor), {
      ...LEVELS,
      originMode: ORIGIN_MODES,
      sortOffset: [down(game, 0), down(game, -8), down(game, 5)],
      elevation: [0, 8 / game.pixelsPerUnit],
      sortingMode: ['depth-offset', 'render-order'],
      updateMode: ['when-moved', 'when-moved', 'once', 'every-frame', 'manual'],
      movementThreshold: [0, 0, 3],
      invertSort: [null, null, true, false],
      silhouette: [null, { color: 0xff00ff, opacity: 0.5 }],
    }),
  ),
  changeOffsetInPlace: on(['actor'], (game, actor, { int }) => {
    sortOf(actor).sortOffset.copy(down(game, int(1, 8)));
  }),
  replaceSort: on(['actor'], (game, actor) => {
    actor.remove(sortOf(actor)).add(new game.lib.SpriteSort({ visualRoot: visualOf(actor) }));
  }),
  toggleOrigin: on(['actor'], (game, actor, { int }) => {
    const origin = actor.children.find(({ isSortOrigin }) => isSortOrigin) ?? new game.lib.SortOrigin();
    origin.position.copy(game.offset(int(-4, 4), int(-8, 8)));
    if (origin.parent && int(0, 1)) actor.remove(origin);
    else actor.add(origin);
  }),
  addPart: on(['visual'], (game, visual) => {
    if (hasRoom(game)) game.remeasure(visual.add(game.drawable('part')));
  }),
  movePart: on(['part'], (game, part, { chance }) => {
    const { parent } = part;
    game.parts.arrange(part).removeFromParent();
    if (chance(0.7)) game.remeasure(game.any('visual').add(part));
    game.remeasure(parent);
    return `to ${part.parent?.name}`;
  }),
  addSeat: on(['visual'], (game, visual) => {
    if (!hasRoom(game) || visual.children.length > 3) return;
    visual.add(game.named(new game.lib.UsePoint(), 'seat').add(game.drawable('overlay')));
  }),
  host: on(['actor'], (game, actor, { pick }) => {
    const other = game.any('actor', 'wall');
    sortOf(actor).host = pick([null, other, sortOf(other), game.any('seat') ?? null, game.any('seat') ?? null]);
    return `at ${sortOf(actor).host?.name}`;
  }),
  disableForASort: on(['actor'], (game, actor) => {
    sortOf(actor).setSortingEnabled(false);
    game.sorter.update(game.camera);
    sortOf(actor).setSortingEnabled(true);
  }),
};

const sprites = {
  restyle: on(['body', 'part', 'overlay', 'bare'], (_, part, random) => {
    if (!part.isSpriteMesh) return;
    return setOne(random, part, {
      color: [0xffffff, 0xff8080, 'lightblue'],
      opacity: [1, 1, 0.6],
      alphaMode: ['auto', 'masked', 'blended'],
      alphaTest: [0.5, 0.7],
      lit: [true, false],
      zIndex: LEVELS.zIndex,
    });
  }),
  reshape: on(['body', 'part', 'overlay'], (game, part, { pick }) => {
    if (part.isSpriteMesh) Object.assign(part, game.parts.look(game.art()));
    else part.material = Object.assign(part.material.clone(), { map: game.art().single });
    if (part.isSpriteMesh && part.name.startsWith('part')) part.sortLayer = pick([null, null, -2, 2]);
    game.remeasure(part);
  }),
  setCameraLayer: on(['body', 'part', 'bare', 'batch'], (_, part, { pick }) => part.layers.set(pick([0, 0, 1]))),
};

function randomSprite(game) {
  const { x, y } = game.offset(...game.spot());
  const { pick } = game.random;
  const length = (pixels) => pick([0, 0, pixels]) / game.pixelsPerUnit;
  const look = game.parts.look(pick([...game.parts.hard.slice(0, 3), game.parts.soft[0]]));
  return { x, y, ...look, elevation: length(5), sortOffset: length(-6), scaleX: pick([1, 1, 1, 2]) };
}

function liveSpriteIds(batch) {
  const isLive = (id) => {
    try {
      return batch.getSpriteAt(id);
    } catch {
      return false;
    }
  };
  return Array.from({ length: MOST_SPRITES }, (_, id) => id).filter(isLive);
}

const batches = {
  addBatch(game) {
    if (game.all(({ isSpriteBatch }) => isSpriteBatch).length > 1) return;
    const batch = game.named(game.batch({ capacity: 1 }), 'batch');
    batch.addSprite(randomSprite(game));
    return batch.name;
  },
  grow: on(['batch'], (game, batch, { int, chance }) => {
    if (chance(0.2)) batch.capacity += int(1, 3000);
    for (let count = int(1, 3); count > 0 && batch.count < MOST_SPRITES; count--) batch.addSprite(randomSprite(game));
  }),
  editSprite: on(['batch'], (game, batch, { pick, chance, color }) => {
    const id = pick(liveSpriteIds(batch));
    const { x, y } = randomSprite(game);
    const edits = {
      position: () => batch.setPositionAt(id, x, y),
      bulk: () => Object.assign(batch, { positionsNeedUpdate: true }).positions.set([x, y], 2 * id),
      frame: () => batch.setFrameAt(id, [0, 2, 12, 16]),
      color: () => batch.setColorAt(id, color()),
      visible: () => batch.setVisibleAt(id, chance(0.6)),
      all: () => batch.setSpriteAt(id, randomSprite(game)),
      remove: () => batch.removeSprite(id),
      clear: () => chance(0.3) && batch.clearSprites(),
    };
    const name = pick(Object.keys(edits));
    if (id !== undefined) edits[name]();
    return `${name} ${id}`;
  }),
  setBatchOption: on(['batch'], (_, batch, random) =>
    setOne(random, batch, { ...LEVELS, alphaMode: ['auto', 'masked', 'blended'], lit: [true, false] }),
  ),
};

const world = {
  setGroupOption: on(['group'], (game, group, random) =>
    setOne(random, group, { ...LEVELS, order: ['y', 'tree', 'merged'], sortOffset: [down(game, 0), down(game, 9)] }),
  ),
  setSorterOption: (game) =>
    setOne(game.random, game.sorter, {
      invertSort: [false, true],
      sortAxis: [null, null, down(game, 2 * game.pixelsPerUnit)],
      depthScale: ['auto', 'auto', 0.001],
      maxDepth: [Infinity, Infinity, 0.001],
    }),
  setDefault: (game) =>
    setOne(game.random, game.sorter.defaults, {
      originMode: [undefined, 'actor', 'actor', 'visual-bounds'],
      sortingMode: [undefined, undefined, 'render-order'],
      updateMode: [undefined, 'every-frame'],
    }),
  restartSorter({ sorter, random }) {
    if (random.chance(0.5)) sorter.dispose();
    else Object.assign(sorter, { enabled: false }).enabled = true;
    return 'sorter';
  },
  moveCamera(game) {
    const { camera, random, width, height } = game;
    game.place(camera, width / 2 + random.int(-8, 8), height / 2 + random.int(-8, 8), random.pick([5, 10]));
    const turns = random.pick([0, 0, 0, 1, 2, 3]);
    camera.rotateZ((turns * Math.PI) / 2);
    camera.zoom = random.pick([1, 1, 2]);
    camera.updateProjectionMatrix();
    return `turns ${turns}, zoom ${camera.zoom}`;
  },
  cloneOrLoadScene(game) {
    const { scene, lib, random } = game;
    if (!random.chance(0.3)) return;
    const saves = random.chance(0.5);
    game.useScene(saves ? saveAndLoad(lib, scene) : scene.clone());
    return saves ? 'loaded' : 'cloned';
  },
};

const OPERATIONS = Object.entries({ ...tree, ...actors, ...sprites, ...batches, ...world });
const COMMON = ['addActor', 'addActor', 'move', 'move', 'setOption', 'setOption', 'host', 'editSprite', 'remove'];
const DECK = [...OPERATIONS, ...COMMON.map((name) => OPERATIONS.find(([other]) => other === name))];

/** Plays one to three operations, as a game does between two frames. */
export function playStep(game) {
  for (let count = game.random.pick([1, 1, 2, 3]); count > 0; ) {
    const [name, operation] = game.random.pick(DECK);
    const touched = operation(game);
    if (!touched) continue;
    game.log.push(`${name}: ${touched}`);
    count--;
  }
  game.settle();
  game.log.push('(sort)');
}
