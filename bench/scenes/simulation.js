import { CUBE_HEIGHT, drawActorSheet, drawCubeSheet, drawWallSheet, LOOKS, POSES } from './art.js';
import { HEIGHT, WIDTH } from './catalogue.js';
import { groundAt, stackCubes } from './terraces.js';

const MARGIN = 24;
const TILE_PITCH = [12, 8];
export const TICKS_PER_POSE = 8;
/** One period of a wave from 0 to 1, so that no contender pays for a sine. */
const WAVE = Float64Array.from({ length: 64 }, (_, i) => (1 + Math.sin(((i + 0.5) * Math.PI) / 32)) / 2);

/** The sprites of each kind of unit, back to front, as [x, y] from its position. */
export const PIECES = {
  single: [[0, 0]],
  wall: [[0, 0]],
  cube: [[0, 0]],
  // Body and hat; body, outfit and hat.
  hatted: [0, 12].map((y) => [0, y]),
  dressed: [0, 4, 12].map((y) => [0, y]),
  // A host, its guest and its front overlay.
  seat: [0, 5, 1].map((y, index) => [index * 3, y]),
  camp: [-2, -1, 0, 1, 2].map((place) => [place * 7, 6 - place * 3]),
};

export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d);
    return ((mixed ^ (mixed >>> 12)) >>> 0) / 2 ** 32;
  };
}

/** Keeps a fraction for sorting, but leaves no sprite edge near a pixel centre, where rasterisers may disagree. */
const nearWholePixel = (value) => (value + Math.round(value)) / 2;

/** Rows of a batch meet at multiples of 1/32 pixel. A value that float32 could round to either side is moved clear. */
function offRowEdges(y) {
  const toEdge = Math.abs(y - Math.round(y * 32) / 32);
  return toEdge < 1 / 2048 ? y + 1 / 512 : y;
}

/** Every contender pays for this loop, so it is kept as lean as a game would keep it. */
function moveUnits(positions, velocities, stride, [width, height]) {
  const low = MARGIN;
  const right = width - MARGIN;
  const top = height - MARGIN;
  for (let at = 0, end = velocities.length; at < end; at += 2 * stride) {
    const x = positions[at] + velocities[at];
    const y = positions[at + 1] + velocities[at + 1];
    if (x < low || x > right) velocities[at] *= -1;
    else positions[at] = x;
    if (y < low || y > top) velocities[at + 1] *= -1;
    else positions[at + 1] = y;
  }
}

/** The game that every contender shows: the same seeded units, moved by the same code. */
export class Simulation {
  tick = 0;
  /** The world position of the view's bottom left corner. */
  pan = { x: 0, y: 0 };
  random = seededRandom(1);
  /** The frame that is compared with the painter's has begun. */
  isSettled = false;

  constructor(spec) {
    const { count, cell, soft, sheets = 1, mix = { single: 1 }, moverStride, respawning = 0 } = spec;
    const { screens = 1, moverCount = count } = spec;
    this.spec = spec;
    this.count = count;
    this.size = [WIDTH, HEIGHT].map((side) => Math.round(side * Math.sqrt(screens)));
    this.kinds = Object.entries(mix).flatMap(([kind, share]) => Array(share).fill(kind));
    this.sheets = Array.from({ length: sheets }, (_, hue) => drawActorSheet(cell, hue, soft));
    if (mix.wall) this.sheets.push(drawWallSheet());
    if (spec.cubes) this.sheets.push(drawCubeSheet());
    const ids = new Int32Array(count).map((_, id) => id);
    this.looks = new Uint8Array(count).map(() => this.random() * LOOKS);
    /** When each unit was added, which settles ties. */
    this.births = ids;
    this.movers = ids.filter((id) => this.moves(id));
    this.respawned = new Int32Array(count * respawning);
    this.velocities = new Float32Array(moverStride ? 2 * moverCount : 0);
    for (const id of this.movers) {
      for (const at of [2 * id, 2 * id + 1]) this.velocities[at] = 2 * this.random() - 1;
    }
    // Kept after `moveIn`, so that freeing it cannot hide some of a contender's memory.
    this.ownPositions = new Float32Array(2 * count);
    this.positions = this.ownPositions;
    for (let id = 0; id < count; id++) this.#place(id);
    this.levels = spec.cubes && stackCubes(this.positions, moverCount);
  }

  kindOf(id) {
    if (this.spec.cubes && id >= this.spec.moverCount) return 'cube';
    return this.kinds[id % this.kinds.length];
  }

  moves(id) {
    const { moverStride, moverCount = Infinity } = this.spec;
    return moverStride > 0 && id % moverStride === 0 && id < moverCount && this.kindOf(id) !== 'wall';
  }

  sheetOf(id) {
    return ['wall', 'cube'].includes(this.kindOf(id)) ? this.sheets.length - 1 : id % (this.spec.sheets ?? 1);
  }

  /** An index into a sheet's `frames`. */
  frameOf(id, piece = 0) {
    const pose = this.#isAnimated(id) ? this.#posesShown(id) % POSES : 0;
    return ((this.looks[id] + piece * 5) % LOOKS) * POSES + pose;
  }

  isFlipped(id) {
    return this.#isAnimated(id) && this.#posesShown(id) % (2 * POSES) >= POSES;
  }

  elevationOf(id) {
    if (!this.spec.cubes) return 0;
    const isWalker = id < this.spec.moverCount;
    return CUBE_HEIGHT * (isWalker ? groundAt(this.positions[2 * id], this.positions[2 * id + 1]) : this.levels[id]);
  }

  /** Radians, anticlockwise about its position. */
  angleOf(id) {
    return this.spec.turning ? Math.PI * this.#waveOf(id) : 0;
  }

  scaleOf(id) {
    return this.spec.turning ? 1 + this.#waveOf(id + 16) : 1;
  }

  /** How far its last piece is raised. */
  bobOf(id) {
    return this.spec.bobbing ? 3 * this.#waveOf(id) : 0;
  }

  opacityOf(id) {
    return this.spec.fading ? 0.4 + 0.4 * this.#waveOf(id) : 1;
  }

  isAdditive(id) {
    return id % this.spec.additiveStride === 0;
  }

  /** How far it is mixed towards black, which is the one flash that a tint can match. */
  flashOf(id) {
    return this.spec.flashing ? this.#waveOf(id) : 0;
  }

  /** Radians by which it leans. It is upright in the checked frame, since engines lean in different ways. */
  swayOf(id) {
    return this.isSettled ? 0 : 0.2 * (this.#waveOf(id) - 0.5);
  }

  /** Moves the units in a contender's own array from now on, as a game that keeps its state there would. */
  moveIn(positions) {
    positions.set(this.positions);
    this.positions = positions;
  }

  step() {
    this.tick++;
    moveUnits(this.positions, this.velocities, this.spec.moverStride, this.size);
    for (let i = 0; i < this.respawned.length; i++) {
      const id = Math.floor(this.random() * this.count);
      this.respawned[i] = id;
      this.births[id] = this.count + this.tick * this.respawned.length + i;
      this.#place(id);
    }
    if (this.spec.following) {
      this.pan.x = Math.round(this.positions[0]) - WIDTH / 2;
      this.pan.y = Math.round(this.positions[1]) - HEIGHT / 2;
    }
    if (this.spec.panning) {
      this.pan.x = Math.round(5000 + 3000 * Math.cos(this.tick / 600));
      this.pan.y = Math.round(3500 + 3000 * Math.sin(this.tick / 600));
    }
  }

  /** Readies the units for an exact comparison of pictures. */
  settle() {
    this.isSettled = true;
    for (const id of this.movers) {
      this.positions[2 * id] = nearWholePixel(this.positions[2 * id]);
      this.positions[2 * id + 1] = offRowEdges(nearWholePixel(this.positions[2 * id + 1]));
    }
  }

  #isAnimated(id) {
    return this.spec.animated === true && 2 * id < this.velocities.length;
  }

  #waveOf(id) {
    const value = WAVE[(this.tick + id) & 63];
    return this.isSettled ? Math.round(value) : value;
  }

  #posesShown(id) {
    return Math.floor((this.tick + id) / TICKS_PER_POSE);
  }

  #place(id) {
    const across = this.spec.tilesAcross;
    const within = (size) => nearWholePixel(MARGIN + 1 + this.random() * (size - 2 * MARGIN - 2));
    this.positions[2 * id] = across ? ((id % across) + 0.5) * TILE_PITCH[0] : within(this.size[0]);
    this.positions[2 * id + 1] = across ? Math.floor(id / across) * TILE_PITCH[1] : within(this.size[1]);
    // The camera's mover starts in the middle, with town all round it.
    if (this.spec.following && id === 0) this.positions.set(this.size.map((side) => side >> 1));
  }
}
