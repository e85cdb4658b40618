import { Group, Object3D } from 'three';
import { drawTexture, figure } from './art.js';
import { createRandom } from './random.js';
import { RandomParts } from './random-parts.js';
import { addCube, addDeck, tileAt } from './solids.js';
import { World } from './world.js';

/** What a random scene can hold. With none, it has one-part masked actors on whole pixels. */
export const FEATURES = [
  ...['ties', 'parts', 'nested', 'bare', 'origins', 'depths', 'hidden', 'invert', 'renderOrderMode'],
  ...['userMeshes', 'soft', 'lit', 'manyTextures', 'flips', 'scale', 'rotation', 'layers', 'zIndex'],
  ...['groups', 'hosts', 'batches', 'softBatches', 'footprints', 'silhouettes'],
  ...['xz', 'rolled', 'tilted', 'far', 'tiles', 'habits', 'cameraLayers'],
  ...['packed', 'blending', 'flashes', 'fades', 'outlines', 'lean', 'shade'],
  ...['terraces', 'bridges', 'elevations', 'billboards'],
];

/** `pick` sees no effect, so its tests leave out the one that moves a sprite. */
export const PICKED_FEATURES = FEATURES.filter((feature) => feature !== 'lean');

/** About half of the features, chosen by the seed. */
export function randomFeatures(seed, allowed = FEATURES) {
  const random = createRandom(seed ^ 0x5eed);
  const chosen = FEATURES.filter((feature) => random.chance(0.45) && allowed.includes(feature));
  // Sorted from the top down, a terrace's fronts are at its back, and nearly all its rules form rings.
  return chosen.includes('invert') ? chosen.filter((feature) => !['terraces', 'bridges'].includes(feature)) : chosen;
}

function randomView({ pick }, { xz, rolled, tilted, far, tiles, invert }, { width = 128, height = 128 }) {
  const view = {
    width,
    height,
    plane: xz || tilted ? 'xz' : 'xy',
    pixelsPerUnit: tiles ? 16 : 1,
    distance: pick([5, 10]),
    far: pick([1000, 2000]),
    corner: far ? [pick([-1, 1]) * 1_000_000, pick([-1, 1]) * 2_000_000] : [0, 0],
    sorter: { invertSort: Boolean(invert) },
  };
  if (!tilted) return { ...view, roll: rolled ? pick([90, 180, 270, 30, -125]) : 0 };
  // The near edge of a tilted ground must stay in front of the camera.
  return { ...view, tilt: pick([30, 45, 60]), distance: (2 * height) / view.pixelsPerUnit };
}

class SceneBuilder extends RandomParts {
  containers = [this.world.sorter];
  places = [];

  spot() {
    const { width, height } = this.world;
    const y = this.random.int(4, height + 12);
    return [this.random.int(0, width), this.features.ties ? y - (y % 16) : y];
  }

  addGroup(name) {
    const { lib } = this.world;
    const { pick, int } = this.random;
    const order = pick(['y', 'y', 'tree', 'merged', 'plain']);
    const sortOffset = this.world.offset(0, pick([0, int(-16, 16)])).applyQuaternion(this.world.facing);
    const group = order === 'plain' ? new Group() : new lib.SortGroup({ order, sortOffset, ...this.level() });
    group.name = name;
    group.visible = !this.sometimes('hidden', 0.1);
    this.containers.push(this.world.add(group, ...this.spot(), pick(this.containers)));
    // A plain container is a folder only if there is a SpriteSort further down.
    if (order === 'plain') this.addActor(`${name} keeper`, group);
  }

  sortOptions() {
    const { pick, color } = this.random;
    return {
      ...this.level(),
      ...(this.sometimes('elevations') && { elevation: pick([-4, 8, 16, 32]) / this.world.pixelsPerUnit }),
      ...(this.sometimes('renderOrderMode', 0.4) && { sortingMode: 'render-order' }),
      ...(this.sometimes('silhouettes', 0.1) && { silhouette: { color: color(), opacity: pick([0.5, 1]) } }),
      ...(this.sometimes('outlines', 0.2) && {
        outline: { color: color(), opacity: pick([0.5, 1]), width: pick([1, 2]) },
      }),
    };
  }

  partsOf(name) {
    if (!this.features.parts) return [this.drawable(`${name} body`)];
    return Array.from({ length: this.random.int(1, 3) }, (_, index) =>
      this.arrange(this.drawable(`${name} part ${index}`)),
    );
  }

  chooseOrigin(actor) {
    const { world, random } = this;
    const sort = world.sortOf(actor);
    sort.originMode = random.pick(['auto', 'explicit', 'actor', 'visual-bounds', 'target-bounds', 'opaque-bounds']);
    if (random.chance(0.3)) sort.sortOffset = world.offset(0, random.int(-8, 8)).applyQuaternion(world.facing);
    if (sort.originMode !== 'explicit' && random.chance(0.7)) return;
    const origin = new world.lib.SortOrigin();
    origin.position.copy(world.offset(random.int(-4, 4), random.int(-8, 8)));
    actor.add(origin);
  }

  transform(object) {
    const { pick } = this.random;
    if (this.sometimes('scale')) object.scale.multiply({ x: pick([1, 2]), y: pick([1, 2]), z: pick([1, 2]) });
    if (this.sometimes('flips')) object.scale.x *= -1;
    if (this.sometimes('depths', 0.5)) object.translateZ(pick([-1, 0.5, 1, 2]));
    if (this.sometimes('hidden', 0.1)) object.visible = false;
  }

  /** Sprites that three.js draws neither flash nor fade as one. */
  styleRoot(root) {
    const { pick, color } = this.random;
    if (this.sometimes('flashes')) root.color = color() | 0x808080;
    if (this.features.habits) return;
    if (this.sometimes('flashes')) Object.assign(root, { flash: pick([0.3, 1]), flashColor: color() });
    if (this.sometimes('fades')) root.opacity = pick([0, 0.4, 0.6, 0.8]);
  }

  addNestedActor(outer) {
    const { lib } = this.world;
    const inner = this.arrange(new Object3D());
    inner.name = `${outer.name} rider`;
    inner.add(new lib.VisualRoot().add(...this.partsOf(inner.name)), new lib.SpriteSort(this.level()));
    this.world.visualRootOf(outer).add(inner);
  }

  addUsePoint(actor) {
    const usePoint = this.arrange(new this.world.lib.UsePoint());
    usePoint.visible = true;
    if (this.random.chance(0.7)) usePoint.add(this.drawable(`${actor.name} overlay`));
    this.world.visualRootOf(actor).add(usePoint);
    return usePoint;
  }

  addActor(name, parent) {
    const { world, random } = this;
    // A host always comes from an earlier actor, so there is no cycle.
    const place = this.places.length > 0 && this.sometimes('hosts', 0.4) ? random.pick(this.places) : null;
    const spot = place ? place.spot.map((value) => value + random.int(-6, 6)) : this.spot();
    const actor = world.actor(...spot, this.partsOf(name), { name, parent, host: place?.host, ...this.sortOptions() });
    this.transform(actor);
    if (this.sometimes('rotation')) actor.rotateZ(random.next() * 6);
    if (this.sometimes('rotation', 0.15)) world.visualRootOf(actor).rotateZ(random.next() * 6);
    if (this.sometimes('origins', 0.2)) world.visualRootOf(actor).position.copy(world.offset(0, random.int(-12, 4)));
    this.styleRoot(world.visualRootOf(actor));
    if (this.sometimes('origins', 0.7)) this.chooseOrigin(actor);
    if (this.sometimes('nested')) this.addNestedActor(actor);
    if (actor.visible && this.sometimes('hosts')) {
      const host = random.chance(0.6) ? this.addUsePoint(actor) : random.pick([actor, world.sortOf(actor)]);
      this.places.push({ host, spot });
    }
    world.actors.push(actor);
  }

  addBareActor(name, parent) {
    const actor = this.random.chance(0.3) ? new Group().add(...this.partsOf(name)) : this.drawable(name);
    actor.name = name;
    this.transform(this.world.add(actor, ...this.spot(), parent));
    this.world.actors.push(actor);
  }

  addWall(name, parent) {
    const { world, random } = this;
    const [first, second] = [random.pick([-1, -0.5, 0.5, 1]), random.pick([-1, -0.5, 0.5, 1])];
    const drop = (x) => x * (x < 0 ? first : second);
    const bricks = figure(48, 26, random.color(), { soft: this.sometimes('soft', 0.5) });
    const map = drawTexture(48, 72, (x, y) => bricks(x, y - 24 - Math.floor(drop(x - 24))));
    const part = this.sometimes('userMeshes', 0.5)
      ? world.userMesh(random.pick(['masked', 'lit', 'transparent']), map)
      : world.sprite({ map });
    part.position.copy(world.offset(0, 24));
    part.name = `${name} bricks`;
    const footprint = [-24, 0, 24].map((x) => world.offset(x, drop(x)));
    const wall = world.actor(...this.spot(), part, { name, parent, footprint, ...this.level() });
    if (this.sometimes('flips')) wall.scale.x = -1;
    world.actors.push(wall);
  }

  /** An actor on a surface, perhaps with a shadow. */
  addStander(name, parent, spot, elevation) {
    const { world, random } = this;
    const parts = this.partsOf(name);
    if (random.chance(0.5)) parts.push(world.block(16, 6, random.color(), { at: [0, 3], sortLayer: -1, opacity: 0.6 }));
    const options = { ...this.sortOptions(), name, parent, elevation: elevation / world.pixelsPerUnit };
    world.actors.push(world.actor(...spot, parts, options));
  }

  /** Three tiles square, each with a stack of cubes. */
  addTerrace(name, parent) {
    const { world, random } = this;
    const [left, top] = this.spot();
    for (let tile = 0; tile < 9; tile++) {
      const [x, y] = tileAt(tile % 3, Math.floor(tile / 3));
      const cubes = random.int(0, 2);
      for (let cube = 0; cube < cubes; cube++) {
        const art = {
          ...(this.sometimes('soft') && { alpha: 0.6 }),
          ...(this.sometimes('userMeshes') && { user: random.pick(['masked', 'lit', 'transparent']) }),
        };
        const options = { name: `${name} cube ${tile}.${cube}`, parent, elevation: 16 * cube, ...art };
        world.actors.push(addCube(world, left + x, top + y, random.color(), options));
      }
      const spot = [left + x + random.int(-6, 6), top + y + random.int(-4, 4)];
      if (random.chance(0.4)) this.addStander(`${name} walker ${tile}`, parent, spot, 16 * cubes);
    }
  }

  addBridge(name, parent) {
    const { world, random } = this;
    const [x, y] = this.spot();
    const [elevation, height] = [random.pick([8, 16, 32]), random.pick([0, 0, 4])];
    const options = { name, parent, elevation: elevation - height, height, opacity: this.sometimes('soft') ? 0.6 : 1 };
    world.actors.push(addDeck(world, x, y, [64, 20], random.color(), options));
    for (const [index, level] of [elevation, elevation, 0].entries()) {
      this.addStander(`${name} walker ${index}`, parent, [x + random.int(-30, 30), y - random.int(1, 19)], level);
    }
  }

  addBatch(name, parent, arts) {
    const { world, random } = this;
    const own = arts.slice(0, 8);
    const batch = world.batch({
      parent,
      map: own[0].map,
      capacity: 4,
      lit: this.sometimes('lit'),
      ...this.level(),
      ...this.style(),
    });
    batch.name = name;
    const pixels = (count) => count / world.pixelsPerUnit;
    for (let count = random.int(10, 30); count > 0; count--) {
      const { x, y } = world.offset(...this.spot());
      const id = batch.addSprite({
        x,
        y,
        ...this.look(random.pick(own)),
        ...this.ownStyle(),
        ...(this.sometimes('scale') && { scaleX: random.pick([1, 2]), scaleY: random.pick([1, 2]) }),
        ...(this.sometimes('rotation', 0.15) && { rotation: random.next() * 6 }),
        ...(this.sometimes('origins') && {
          elevation: pixels(random.int(0, 8)),
          sortOffset: pixels(random.int(-8, 8)),
        }),
        ...(this.sometimes('elevations') && { elevation: pixels(random.pick([8, 16, 32])) }),
        ...(arts === this.soft && random.chance(0.3) && { opacity: 0.6 }),
      });
      if (this.sometimes('hidden', 0.1)) batch.setVisibleAt(id, false);
      if (this.sometimes('hidden', 0.1)) batch.removeSprite(id);
    }
    world.batches.push(batch);
  }

  fill(count) {
    const { random, features } = this;
    const times = (number, add) => Array.from({ length: number }, () => add);
    for (let index = 0; features.groups && index < 5; index++) this.addGroup(`group ${index}`);
    const jobs = [
      ...times(count, (id, parent) =>
        this.sometimes('bare', 0.4) ? this.addBareActor(`bare ${id}`, parent) : this.addActor(`actor ${id}`, parent),
      ),
      ...times(features.footprints ? 4 : 0, (id, parent) => this.addWall(`wall ${id}`, parent)),
      ...times(features.terraces ? 1 : 0, (id, parent) => this.addTerrace(`terrace ${id}`, parent)),
      ...times(features.bridges ? 2 : 0, (id, parent) => this.addBridge(`bridge ${id}`, parent)),
      ...times(features.batches ? 2 : 0, (id, parent) => this.addBatch(`batch ${id}`, parent, this.hard)),
      ...times(features.softBatches ? 2 : 0, (id, parent) => this.addBatch(`batch ${id}`, parent, this.soft)),
    ];
    for (const [id, job] of random.shuffled(jobs).entries()) {
      job(id, random.chance(0.5) ? this.world.sorter : random.pick(this.containers));
    }
  }
}

/**
 * A World filled from a seed, with its `actors` and `batches` listed.
 * `features` lists names from FEATURES; by default the seed chooses them.
 */
export function randomScene(lib, seed, features = randomFeatures(seed), { count = 40, ...size } = {}) {
  const unknown = features.filter((feature) => !FEATURES.includes(feature));
  if (unknown.length > 0) throw new Error(`Unknown features: ${unknown.join(', ')}.`);
  const switches = Object.fromEntries(features.map((feature) => [feature, true]));
  const random = createRandom(seed);
  const world = new World(lib, randomView(random, switches, size));
  Object.assign(world, { name: `seed ${seed} with [${features}]`, actors: [], batches: [] });
  // Far from the origin, WebGPURenderer's default float32 matrices put a turned mesh's edges on other pixels.
  world.highPrecision = Boolean(
    switches.far && (switches.userMeshes || switches.habits) && (switches.rotation || switches.rolled),
  );
  new SceneBuilder(world, random, switches).fill(count);
  return world;
}
