import { measureBatchMemory, measureLitShift, measurePicking, measureProperties, measureSpawning } from './probes.mjs';

const ENGINES = ['pixi', 'phaser'];
const ENGINES_BOTH_WAYS = [...ENGINES, 'pixi-loose', 'phaser-loose'];
const BATCH_PEERS = ['pixi-particles', 'three-ez'];

const inScene = (scene, names, isWhole) =>
  names.map((contender) => ({ scene, contender, ...(isWhole && { isWhole }) }));

/**
 * A row that compares the time of `subject` with the fastest of `rivals`. Its target is `speedUp` (at least so many
 * times faster), `cost` (at most so many times the time) or neither. `extras` are only reported.
 */
function race(id, title, scene, rivals, { subject = 'ours', rivalScene = scene, extras = [], isWhole, ...rest }) {
  const entries = { rivals: inScene(rivalScene, rivals, isWhole), extras: inScene(scene, extras) };
  const metric = isWhole ? 'frameMs' : 'mainMs';
  return { id, title, subject: inScene(scene, [subject], isWhole)[0], ...entries, metric, ...rest };
}

const sameName = (scene, title, rivals, options) => race(scene, title, scene, rivals, options);

/** A row at 1,000 actors and one at 10,000. */
const game = (name, title, rivals, { scene = name, ...options } = {}) =>
  [1, 10].map((size) =>
    race(`${name}-${size}k`, `${size},000 ${title}`, `${scene}-${size}k`, rivals, { speedUp: 2, ...options }),
  );

const habit = (name, title, against = 'ours') =>
  race(`habit-${name}`, `8,000 moving: ${title}`, 'actors-8k', [against], { subject: `ours-${name}`, cost: 1.3 });

const updateMode = (mode, title) =>
  race(`mode-${mode}`, `A tenth moving, ${title}, against the default`, 'tenth-10k', ['ours'], {
    subject: `ours-${mode}`,
  });

const wholeFrame = (scene, title, rivals, speedUp) =>
  race(`frame-${scene}`, `Whole frame: ${title}`, scene, rivals, { isWhole: true, speedUp, onGpu: { speedUp: 2 } });

/** A row with a `probe` takes its own measurement, which may have a `limit`. */
const probe = (id, title, measure, given, limit) => ({ id, title, probe: (lab) => measure(lab, given), limit });

const SPRITE_BYTES = { value: 64, text: 'at most 64 B' };
const atMost = (value) => ({ value, text: `at most ${value}x the time` });

export const ROWS = [
  ...game('actors', 'moving actors', ENGINES, { speedUp: 3, extras: ['ours-bare', 'three-render-order'] }),
  ...game('turning', 'all turning and scaling', ENGINES),
  ...game('bobbing', 'with a hat that bobs', ENGINES_BOTH_WAYS),
  ...game('fading', 'all fading', ENGINES),
  ...game('tilted', 'animated, under a tilted camera', ENGINES),
  ...game('equipped', 'each with a SortOrigin and a collider', ENGINES, { scene: 'actors', subject: 'ours-equipped' }),
  ...game('animated', 'animated, flipping, three-part actors, 1% respawning', ENGINES_BOTH_WAYS),
  ...game('units', 'with hosts and groups', ENGINES_BOTH_WAYS),
  ...game('soft', 'soft actors on 8 textures', ENGINES),
  ...game('tenth', 'a tenth moving', ENGINES),
  ...game('additive', 'moving, a fifth additive', ENGINES),
  ...game('flashing', 'moving, all flashing', ENGINES),
  ...game('swaying', 'moving, all swaying', ENGINES),
  race('fades', '100 three-part actors fade as one, among 10,000', 'some-dressed', ['ours'], {
    subject: 'ours-fades',
    cost: 1.3,
  }),
  race('outlines', '100 three-part actors are outlined, among 10,000', 'some-dressed', ['ours'], {
    subject: 'ours-outlines',
    cost: 1.3,
  }),
  sameName('actors-100k', '100,000 moving actors', ENGINES, { speedUp: 3 }),
  race('webgpu', 'WebGPU: 10,000 moving actors', 'actors-10k', ENGINES, { subject: 'ours-webgpu', speedUp: 2 }),
  race('react', 'React: 10,000 moving actors', 'actors-10k', ENGINES, { subject: 'ours-react', speedUp: 2 }),
  sameName('town', '300 movers among 20,000 static props', [...ENGINES, 'pixi-culled'], { speedUp: 10 }),
  sameName('town-10x', 'The town with ten times the props', ['ours'], { rivalScene: 'town', cost: 1.3 }),

  sameName('batch-100k', 'Masked batch, 100,000 moving', BATCH_PEERS, { speedUp: 2 }),
  sameName('batch-1m', 'Masked batch, 1,000,000 moving', BATCH_PEERS, { speedUp: 2 }),
  race('limit-100k', 'Masked batch, 100,000, against no sorting', 'batch-100k', ['unsorted'], { cost: 1.15 }),
  race('limit-1m', 'Masked batch, 1,000,000, against no sorting', 'batch-1m', ['unsorted'], { cost: 1.15 }),
  sameName('soft-batch-100k', 'Soft batch, 100,000 moving', BATCH_PEERS, { speedUp: 2 }),
  sameName('tiles-1m', '1,000,000 still tiles, 1% in view, panning', ['ours'], { rivalScene: 'tiles-10k', cost: 2 }),
  sameName('meshes-2k', "2,000 of the user's own meshes", ['three-plain'], { subject: 'ours-meshes', cost: 1.2 }),
  race('walls', '1,000 footprint walls among 10,000 movers', 'walls-footprints', ['ours'], {
    rivalScene: 'walls-plain',
    cost: 2,
  }),
  sameName('cubes', '500 walkers on 20,000 static cubes, against a plain y-sort', ['pixi', 'pixi-culled'], {
    speedUp: 2,
  }),
  updateMode('every-frame', "all 'every-frame'"),
  updateMode('once', "the rest 'once'"),
  updateMode('manual', "the rest 'manual'"),

  wholeFrame('actors-100k', '100,000 actors', ENGINES, 1.2),
  wholeFrame('batch-100k', 'masked batch, 100,000', BATCH_PEERS, 1.2),
  wholeFrame('soft-batch-100k', 'soft batch, 100,000', BATCH_PEERS, 1),

  habit('compile', 'after renderer.compile'),
  habit('materials', 'after reading each material'),
  habit('vectors', 'after reading each color, anchor and sortOffset'),
  habit('zoom', 'zooming'),
  habit('canvas', 'one canvas redrawn'),
  habit('minimap', 'a minimap, against a second view at the same zoom', 'ours-second-view'),
  race('habit-canvases', '100 canvases redrawn, against plain meshes', 'canvases', ['three-plain'], { cost: 1.3 }),
  race('habit-silhouettes', 'Silhouettes on 10,000 actors, against 1,000', 'actors-10k', ['ours-silhouettes'], {
    subject: 'ours-silhouettes',
    rivalScene: 'actors-1k',
    cost: 13,
  }),
  race('habit-batches', '50,000 sprites in 54 batches, against 6', 'batches-54', ['ours'], {
    rivalScene: 'batches-6',
    cost: 1.3,
  }),
  race('habit-9-sheets', '10,000 soft actors on 9 textures', 'soft-9-sheets', ENGINES, { speedUp: 1 }),
  race('habit-16-sheets', '10,000 soft actors on 16 textures', 'soft-16-sheets', ENGINES, { speedUp: 1 }),
  probe(
    'habit-spawning',
    'Spawning 500, then 5,000, asking each for its sort value',
    measureSpawning,
    null,
    atMost(13),
  ),
  probe('sweep-read', 'Each property read once, on all of 4,000 actors', measureProperties, 'read', atMost(1.3)),
  probe('sweep-changed', 'Each property changing in every frame, on 40 of them', measureProperties, 'changed'),

  probe('pick-tiles', 'One pick among 1,000,000 still tiles', measurePicking, 'tiles-1m'),
  probe('pick-moving', 'One pick among 1,000,000 moving sprites in view', measurePicking, 'batch-1m'),
  probe('memory-batch', 'JavaScript memory a sprite: masked, moving', measureBatchMemory, 'batch-1m', SPRITE_BYTES),
  probe('memory-soft', 'JavaScript memory a sprite: soft, moving', measureBatchMemory, 'soft-batch-1m', SPRITE_BYTES),
  probe('memory-tiles', 'JavaScript memory a sprite: still tiles', measureBatchMemory, 'tiles-1m', SPRITE_BYTES),
  probe('lit-shift', "The user's own lit material, 500 actors in tile units", measureLitShift),
];
