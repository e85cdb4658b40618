import { drawActorSheet, drawWallSheet, LOOKS, POSES } from './art.js';
import { HEIGHT, WIDTH } from './catalogue.js';

const MARGIN = 24;
const TILE_PITCH = [12, 8];
export const TICKS_PER_POSE = 8;

/** The sprites of each kind of unit, back to front, as [x, y] from its position. */
export const PIECES = {
  single: [[0, 0]],
  wall: [[0, 0]],
  // Body, outfit and hat.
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
function moveUnits(positions, velocities, stride) {
  const low = MARGIN;
  const right = WIDTH - MARGIN;
  const top = HEIGHT - MARGIN;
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

  constructor(spec) {
    const { count, cell, soft, sheets = 1, mix = { single: 1 }, moverStride, respawns = 0 } = spec;
    this.spec = spec;
    this.count = count;
    this.kinds = Object.entries(mix).flatMap(([kind, share]) => Array(share).fill(kind));
    this.sheets = Array.from({ length: sheets }, (_, hue) => drawActorSheet(cell, hue, soft));
    if (mix.wall) this.sheets.push(drawWallSheet());
    const ids = new Int32Array(count).map((_, id) => id);
    this.looks = new Uint8Array(count).map(() => this.random() * LOOKS);
    /** When each unit was added, which settles ties. */
    this.births = ids;
    this.movers = ids.filter((id) => this.moves(id));
    this.respawned = new Int32Array(respawns);
    this.velocities = new Float32Array(moverStride ? 2 * count : 0);
    for (const id of this.movers) {
      for (const at of [2 * id, 2 * id + 1]) this.velocities[at] = 2 * this.random() - 1;
    }
    // Kept after `moveIn`, so that freeing it cannot hide some of a contender's memory.
    this.ownPositions = new Float32Array(2 * count);
    this.positions = this.ownPositions;
    for (let id = 0; id < count; id++) this.#place(id);
  }

  kindOf(id) {
    return this.kinds[id % this.kinds.length];
  }

  moves(id) {
    return this.spec.moverStride > 0 && id % this.spec.moverStride === 0 && this.kindOf(id) !== 'wall';
  }

  sheetOf(id) {
    return this.kindOf(id) === 'wall' ? this.sheets.length - 1 : id % (this.spec.sheets ?? 1);
  }

  /** An index into a sheet's `frames`. */
  frameOf(id, piece = 0) {
    const pose = this.spec.animated ? this.#posesShown(id) % POSES : 0;
    return ((this.looks[id] + piece * 5) % LOOKS) * POSES + pose;
  }

  isFlipped(id) {
    return this.spec.animated === true && this.#posesShown(id) % (2 * POSES) >= POSES;
  }

  /** Moves the units in a contender's own array from now on, as a game that keeps its state there would. */
  moveIn(positions) {
    positions.set(this.positions);
    this.positions = positions;
  }

  step() {
    this.tick++;
    moveUnits(this.positions, this.velocities, this.spec.moverStride);
    for (let i = 0; i < this.respawned.length; i++) {
      const id = Math.floor(this.random() * this.count);
      this.respawned[i] = id;
      this.births[id] = this.count + this.tick * this.respawned.length + i;
      this.#place(id);
    }
    if (this.spec.panning) {
      this.pan.x = Math.round(5000 + 3000 * Math.cos(this.tick / 600));
      this.pan.y = Math.round(3500 + 3000 * Math.sin(this.tick / 600));
    }
  }

  /** Readies the positions for an exact comparison of pictures. */
  settle() {
    for (const id of this.movers) {
      this.positions[2 * id] = nearWholePixel(this.positions[2 * id]);
      this.positions[2 * id + 1] = offRowEdges(nearWholePixel(this.positions[2 * id + 1]));
    }
  }

  #posesShown(id) {
    return Math.floor((this.tick + id) / TICKS_PER_POSE);
  }

  #place(id) {
    const across = this.spec.tilesAcross;
    const within = (size) => nearWholePixel(MARGIN + 1 + this.random() * (size - 2 * MARGIN - 2));
    this.positions[2 * id] = across ? ((id % across) + 0.5) * TILE_PITCH[0] : within(WIDTH);
    this.positions[2 * id + 1] = across ? Math.floor(id / across) * TILE_PITCH[1] : within(HEIGHT);
  }
}
