/** The canvas, in pixels. One world unit is one pixel, and y points up. */
export const WIDTH = 1200;
export const HEIGHT = 800;

const ACTOR = { cell: [16, 24], moverStride: 1 };
const BATCH = { batch: true, cell: [8, 12], moverStride: 1 };
const TILES = { batch: true, cell: [12, 16], moverStride: 0, heat: 'tiles' };
const WALLS = { ...ACTOR, count: 11_000, mix: { single: 10, wall: 1 }, heat: 'walls' };
const TOWN = { ...ACTOR, moverCount: 300, animated: true, following: true, heat: 'town' };

/** What games do with their actors. Each is a scene of 1,000 and one of 10,000. */
export const GAMES = {
  actors: {},
  turning: { turning: true },
  bobbing: { mix: { hatted: 1 }, bobbing: true },
  fading: { fading: true },
  tilted: { animated: true, tilted: true },
  animated: { mix: { dressed: 1 }, animated: true, respawning: 0.01 },
  // Of 100 actors, 70 are alone, 5 are hosts with a guest each, and 20 are in groups of five.
  units: { mix: { single: 70, seat: 5, camp: 4 }, unitsAnActor: 0.79 },
  soft: { soft: true, sheets: 8 },
  tenth: { moverStride: 10 },
  additive: { additiveStride: 5 },
  flashing: { flashing: true },
  swaying: { swaying: true },
};

const atBothSizes = ([name, { unitsAnActor = 1, ...game }]) =>
  [1, 10].map((thousands) => [`${name}-${thousands}k`, { ...ACTOR, ...game, count: 1000 * thousands * unitsAnActor }]);

/**
 * Every scene, by id. `count` is in units: things that sort as one. `mix` gives the ratio of their kinds. Every
 * `moverStride`th unit moves (0: none), up to `moverCount` of them. The units are spread over `screens` times the
 * canvas. Scenes that share a `heat` are timed in turns with each other. Among solids, the rules may form rings and
 * then allow several pictures: `ringShare` of the pixels may differ from the painter's.
 */
export const SCENES = {
  ...Object.fromEntries(Object.entries(GAMES).flatMap(atBothSizes)),
  'actors-500': { ...ACTOR, count: 500 },
  'some-dressed': { ...ACTOR, count: 10_000, mix: { single: 99, dressed: 1 } },
  'actors-8k': { ...ACTOR, count: 8_000 },
  'actors-100k': { ...ACTOR, count: 100_000 },
  'meshes-2k': { ...ACTOR, count: 2_000 },
  town: { ...TOWN, count: 20_300, screens: 40 },
  'town-10x': { ...TOWN, count: 200_300, screens: 400 },
  'soft-9-sheets': { ...ACTOR, count: 10_000, soft: true, sheets: 9 },
  'soft-16-sheets': { ...ACTOR, count: 10_000, soft: true, sheets: 16 },
  canvases: { ...ACTOR, count: 100, cell: [64, 16], sheets: 100, redrawn: true },
  // So dense that the rules form rings all over it.
  'walls-footprints': { ...WALLS, footprints: true, ringShare: 0.004 },
  'walls-plain': WALLS,
  cubes: { ...ACTOR, count: 20_500, moverCount: 500, cubes: true, following: true, screens: 10 },
  'batches-6': { ...BATCH, count: 50_000, batches: 6, heat: 'batches' },
  'batches-54': { ...BATCH, count: 50_000, batches: 54, heat: 'batches' },
  'batch-100k': { ...BATCH, count: 100_000 },
  'batch-1m': { ...BATCH, count: 1_000_000 },
  'soft-batch-100k': { ...BATCH, count: 100_000, soft: true },
  'soft-batch-1m': { ...BATCH, count: 1_000_000, soft: true },
  'tiles-10k': { ...TILES, count: 10_000, tilesAcross: 100 },
  'tiles-1m': { ...TILES, count: 1_000_000, tilesAcross: 1_000, panning: true },
};
