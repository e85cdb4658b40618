/** The canvas, in pixels. One world unit is one pixel, and y points up. */
export const WIDTH = 1200;
export const HEIGHT = 800;

const ACTOR = { cell: [16, 24], moverStride: 1 };
const BATCH = { batch: true, cell: [8, 12], moverStride: 1 };
const TILES = { batch: true, cell: [12, 16], moverStride: 0, heat: 'tiles' };
const WALLS = { ...ACTOR, count: 11_000, mix: { single: 10, wall: 1 }, heat: 'walls' };

/**
 * Every scene, by id. `count` is in units: things that sort as one. `mix` gives the ratio of their kinds. Every
 * `moverStride`th unit moves (0: none). Scenes that share a `heat` are timed in turns with each other.
 */
export const SCENES = {
  'still-100': { ...ACTOR, count: 100, moverStride: 0 },
  'moving-100': { ...ACTOR, count: 100 },
  'mixed-500': { ...ACTOR, count: 500, moverStride: 2 },
  'soft-500': { ...ACTOR, count: 500, soft: true, sheets: 8 },
  'meshes-2k': { ...ACTOR, count: 2_000 },
  'actors-10k': { ...ACTOR, count: 10_000 },
  'actors-100k': { ...ACTOR, count: 100_000 },
  'tenth-10k': { ...ACTOR, count: 10_000, moverStride: 10 },
  'animated-10k': { ...ACTOR, count: 10_000, mix: { dressed: 1 }, animated: true, respawns: 100 },
  'soft-10k': { ...ACTOR, count: 10_000, soft: true, sheets: 8 },
  // 7,000 lone actors, 500 hosts with a guest each, and 400 groups of five: 10,000 actors.
  'units-10k': { ...ACTOR, count: 7_900, mix: { single: 70, seat: 5, camp: 4 } },
  'walls-footprints': { ...WALLS, footprints: true },
  'walls-plain': WALLS,
  'batch-10k': { ...BATCH, count: 10_000 },
  'batch-100k': { ...BATCH, count: 100_000 },
  'batch-1m': { ...BATCH, count: 1_000_000 },
  'soft-batch-10k': { ...BATCH, count: 10_000, soft: true },
  'soft-batch-100k': { ...BATCH, count: 100_000, soft: true },
  'soft-batch-1m': { ...BATCH, count: 1_000_000, soft: true },
  'tiles-10k': { ...TILES, count: 10_000, tilesAcross: 100 },
  'tiles-1m': { ...TILES, count: 1_000_000, tilesAcross: 1_000, panning: true },
};
