// Runs one random program of ordinary three.js calls on two trees: one of plain objects, and one of ours below a sorter.
import * as THREE from 'three';
import { createRandom, solidTexture, World } from '../scenes/index.js';

const MOST_NODES = 24;
const isInside = (node, ancestor) => Boolean(node) && (node === ancestor || isInside(node.parent, ancestor));

/** Each gets one tree's node and another of it, and the same few random numbers for both trees. */
const CALLS = {
  move: ({ node, a, b }) => node.position.set(40 * a, 40 * b, 0),
  nudge: ({ node, a }) => node.translateY(5 * a),
  turn: ({ node, a }) => node.rotateZ(a),
  setQuaternion: ({ node, a }) => node.quaternion.setFromAxisAngle(new THREE.Vector3(0, 0, 1), 3 * a),
  scale: ({ node, a, b }) => node.scale.set(Math.sign(a) * (1 + b / 4), 1 + b / 4, 1),
  applyMatrix4: ({ node, a, b }) => node.applyMatrix4(new THREE.Matrix4().makeRotationZ(a).setPosition(4 * b, 0, 0)),
  pivot: ({ node, a, b }) => Object.assign(node, { pivot: a > 0 ? new THREE.Vector3(8 * a, 8 * b, 0) : null }),
  show: ({ node, a }) => Object.assign(node, { visible: a > -0.6 }),
  layers: ({ node, a }) => node.layers.set(+(a > 0.6)),
  add: ({ node, other }) => isInside(other, node) || other.add(node),
  attach: ({ node, other }) => isInside(other, node) || other.attach(node),
  addToRoot: ({ node, root }) => root.add(node),
  attachToRoot: ({ node, root }) => root.attach(node),
  leaveSorter: ({ node, root, a }) => root.parent.children[a > 0 ? 1 : 3].add(node),
  remove: ({ node }) => node.removeFromParent(),
  reverseChildren: ({ node }) => node.children.reverse(),
  matrixAutoUpdate: ({ node, a }) => Object.assign(node, { matrixAutoUpdate: a > 0 }),
  matrixWorldAutoUpdate: ({ node, a }) => Object.assign(node, { matrixWorldAutoUpdate: a > -0.3 }),
  writeMatrix({ node, a, b }) {
    node.matrix.setPosition(30 * a, 30 * b, 0);
    node.matrixWorldNeedsUpdate = true;
  },
  updateMatrix: ({ node }) => node.updateMatrix(),
  getWorldPosition: ({ node }) => node.getWorldPosition(new THREE.Vector3()),
  moveRoot: ({ root, a, b }) => root.position.set(64 + 10 * a, -64 + 10 * b, 0),
};

const READINGS = {
  worldPosition: (node) => node.getWorldPosition(new THREE.Vector3()).toArray(),
  localToWorld: (node) => node.localToWorld(new THREE.Vector3(3, 5, 0)).toArray(),
  matrix: (node) => node.matrix.toArray(),
  matrixWorld: (node) => node.matrixWorld.toArray(),
  box(node) {
    const box = new THREE.Box3().setFromObject(node);
    return box.isEmpty() ? [] : [...box.min, ...box.max];
  },
};

export class Twins {
  log = [];

  constructor(lib, seed) {
    Object.assign(this, { lib, seed, random: createRandom(seed) });
    [this.plain, this.ours] = this.worlds = [0, 1].map(() => new World(lib, { width: 96, height: 96 }));
    for (const { sorter } of this.worlds) sorter.removeFromParent();
    this.plain.root = new THREE.Object3D();
    this.ours.root = this.ours.sorter;
    for (const world of this.worlds) {
      // three.js updates the one group before the sorter, and the other after it.
      world.scene.add(new THREE.Group(), world.root, new THREE.Group());
      world.root.position.set(48, -48, 0);
      Object.assign(world, { nodes: [], kept: [] });
    }
  }

  isInScene(index) {
    return isInside(this.plain.nodes[index], this.plain.scene);
  }

  spawn() {
    const { lib, random } = this;
    const kind = random.pick(['sprite', 'sprite', 'sprite', 'mesh', 'VisualRoot', 'SortGroup', 'SortOrigin', 'Group']);
    const map = solidTexture(random.int(6, 16), random.int(6, 16), random.color());
    const parent = random.chance(0.5) ? -1 : random.int(0, this.plain.nodes.length - 1);
    const at = [random.int(-30, 30), random.int(-30, 30), 0];
    for (const world of this.worlds) {
      let node = new (world === this.ours && lib[kind] ? lib[kind] : THREE.Group)();
      if (kind === 'mesh' || kind === 'sprite') {
        node = world === this.ours && kind === 'sprite' ? world.sprite({ map }) : world.userMesh('opaque', map);
        if (!node.isSpriteMesh) node.material.side = THREE.DoubleSide;
      }
      node.position.set(...at);
      (world.nodes[parent] ?? world.root).add(node);
      node.name = `${kind} ${world.nodes.push(node) - 1}`;
    }
  }

  /** Makes a few calls. Then `render(world)` must draw each tree, or do what a render does to it. */
  step(render) {
    const { random } = this;
    for (let calls = random.int(1, 4); calls > 0; calls--) {
      const count = this.plain.nodes.length;
      if (count < 6 || (count < MOST_NODES && random.chance(0.1))) this.spawn();
      else {
        const [i, j] = [random.int(0, count - 1), random.int(0, count - 1)];
        // Nothing updates what is out of the scene, and how stale its matrices are is not specified.
        const isBack = !this.isInScene(i);
        if (isBack) calls = 0;
        const name = random.pick(isBack ? ['add', 'addToRoot', 'attachToRoot'] : Object.keys(CALLS));
        const [a, b] = [2 * random.next() - 1, 2 * random.next() - 1];
        this.log.push(`${name} ${this.plain.nodes[i].name} / ${this.plain.nodes[j].name} / ${a}`);
        for (const { nodes, root } of this.worlds) CALLS[name]({ node: nodes[i], other: nodes[j], root, a, b });
      }
    }
    return this.worlds.map(render);
  }

  /** What a ray through a pixel hits: names and points. */
  hitsAt(world, x, y) {
    const raycaster = new THREE.Raycaster();
    raycaster.setFromCamera(world.ndcAt(x, y), world.camera);
    const hits = raycaster.intersectObject(world.scene).map(({ object, point }) => [object.name, point.toArray()]);
    return [...new Map(hits)].sort(([a], [b]) => a.localeCompare(b));
  }

  /** Reads a little of both trees, since what has never been read is kept in another way. Throws if they differ. */
  compare() {
    const { random } = this;
    const index = random.int(0, this.plain.nodes.length - 1);
    if (!this.isInScene(index)) return;
    const name = random.pick(Object.keys(READINGS));
    const pixel = [random.int(0, 95) + 0.123, random.int(0, 95) + 0.456];
    const keeps = random.chance(0.05);
    const [expected, actual] = this.worlds.map((world) => {
      if (keeps) world.kept.push([index, world.nodes[index].matrixWorld]);
      const kept = world.kept.map(([index, matrix]) => (this.isInScene(index) ? matrix.toArray() : []));
      return [kept, this.hitsAt(world, ...pixel), READINGS[name](world.nodes[index])].flat(Infinity);
    });
    const isSame = (value, i) => value === actual[i] || Math.abs(value - actual[i]) < 1e-5 * (1 + Math.abs(value));
    if (expected.length === actual.length && expected.every(isSame)) return;
    const at = expected.findIndex((value, i) => !isSame(value, i));
    const what = `kept matrices, a ray or the ${name} of ${this.plain.nodes[index].name}`;
    const recent = this.log.slice(-6).join('\n');
    throw new Error(`Seed ${this.seed}: ${what} has ${actual[at]} for ${expected[at]}, after:\n${recent}`);
  }
}
