import { measureAllocation, measureBatchMemory, measureLitShift, measurePicking } from './probes.mjs';

const ENGINES = ['pixi', 'phaser'];
const ENGINES_BOTH_WAYS = [...ENGINES, 'pixi-loose', 'phaser-loose'];
const BATCH_PEERS = ['pixi-particles', 'three-ez'];
const TODAY = ['three-render-order'];
const BARE_AND_TODAY = ['ours-bare', ...TODAY];
const SMALL_EXTRAS = [...BARE_AND_TODAY, 'unsorted'];

const inScene = (scene, names) => names.map((contender) => ({ scene, contender }));

/**
 * A row that compares the time of `subject` with the fastest of `rivals`. Its target is `speedUp` (at least so many
 * times faster), `cost` (at most so many times the time) or neither. `extras` are only reported.
 */
function race(id, title, scene, rivals, { subject = 'ours', rivalScene = scene, extras = [], ...rest }) {
  const entries = { rivals: inScene(rivalScene, rivals), extras: inScene(scene, extras) };
  return { id, title, subject: { scene, contender: subject }, ...entries, metric: 'mainMs', ...rest };
}

const sameName = (scene, title, rivals, options) => race(scene, title, scene, rivals, options);

const updateMode = (mode, title) =>
  race(`mode-${mode}`, `A tenth moving, ${title}, against the default`, 'tenth-10k', ['ours'], {
    subject: `ours-${mode}`,
  });

const webgpu = (scene, title, rivals) =>
  race(`webgpu-${scene}`, `WebGPU: ${title}`, scene, rivals, { subject: 'ours-webgpu' });

const wholeFrame = (scene, title, rivals) =>
  race(`frame-${scene}`, `Whole frame: ${title}`, scene, rivals, { metric: 'frameMs', speedUp: 2, needsGpu: true });

/** A row with a `probe` takes its own measurement, which may have a `limit`. */
const probe = (id, title, measure, scene, limit) => ({ id, title, probe: (lab) => measure(lab, scene), limit });

// The smallest heap object takes 12 bytes, so less than that a frame is the compiler's stray work and not ours.
const NO_OBJECT = { value: 11, text: 'nothing (under 12 B)' };
const SPRITE_BYTES = { value: 64, text: 'at most 64 B' };

export const ROWS = [
  sameName('still-100', '100 still actors', ENGINES, { speedUp: 1, extras: SMALL_EXTRAS }),
  sameName('moving-100', '100 moving actors', ENGINES, { speedUp: 1, extras: SMALL_EXTRAS }),
  sameName('mixed-500', '500 actors, half moving', ENGINES, { speedUp: 1, extras: SMALL_EXTRAS }),
  sameName('actors-10k', '10,000 moving actors', ENGINES, { speedUp: 2, extras: BARE_AND_TODAY }),
  race('equipped-10k', 'The same, each with a SortOrigin and a collider', 'actors-10k', ENGINES, {
    subject: 'ours-equipped',
  }),
  sameName('actors-100k', '100,000 moving actors', ENGINES, { speedUp: 2, extras: BARE_AND_TODAY }),
  sameName('tenth-10k', '10,000 actors, a tenth moving', ENGINES, { speedUp: 3, extras: BARE_AND_TODAY }),
  sameName('animated-10k', '10,000 animated, flipping, three-part actors, 1% respawning', ENGINES_BOTH_WAYS, {
    speedUp: 2,
    extras: TODAY,
  }),
  sameName('soft-10k', '10,000 soft actors on 8 textures', ENGINES, { speedUp: 2, extras: BARE_AND_TODAY }),
  sameName('units-10k', '10,000 moving actors with hosts and groups', ENGINES_BOTH_WAYS, { speedUp: 2, extras: TODAY }),
  sameName('batch-100k', 'Masked batch, 100,000 moving', BATCH_PEERS, { speedUp: 20 }),
  sameName('batch-1m', 'Masked batch, 1,000,000 moving', BATCH_PEERS, { speedUp: 20 }),
  race('limit-100k', 'Masked batch, 100,000, against no sorting', 'batch-100k', ['unsorted'], { cost: 1.5 }),
  race('limit-1m', 'Masked batch, 1,000,000, against no sorting', 'batch-1m', ['unsorted'], { cost: 1.5 }),
  sameName('soft-batch-100k', 'Soft batch, 100,000 moving', BATCH_PEERS, { speedUp: 2 }),
  sameName('tiles-1m', '1,000,000 still tiles, 1% in view, panning', ['ours'], { rivalScene: 'tiles-10k', cost: 2 }),
  sameName('meshes-2k', "2,000 of the user's own meshes", ['three-plain'], {
    subject: 'ours-meshes',
    cost: 1.2,
    extras: TODAY,
  }),
  race('walls', '1,000 footprint walls among 10,000 movers', 'walls-footprints', ['ours'], {
    rivalScene: 'walls-plain',
    cost: 1.5,
  }),
  race('scale-actors', 'Ten times the actors', 'actors-100k', ['ours'], { rivalScene: 'actors-10k', cost: 12 }),
  race('scale-batch', 'Ten times the batch sprites', 'batch-1m', ['ours'], { rivalScene: 'batch-100k', cost: 12 }),
  updateMode('every-frame', "all 'every-frame'"),
  updateMode('once', "the rest 'once'"),
  updateMode('manual', "the rest 'manual'"),
  webgpu('actors-10k', '10,000 moving actors', ENGINES),
  webgpu('batch-100k', 'masked batch, 100,000 moving', BATCH_PEERS),
  wholeFrame('actors-100k', '100,000 actors', ENGINES),
  wholeFrame('batch-100k', 'masked batch, 100,000', BATCH_PEERS),
  wholeFrame('batch-1m', 'masked batch, 1,000,000', BATCH_PEERS),
  wholeFrame('soft-batch-100k', 'soft batch, 100,000', BATCH_PEERS),
  probe('pick-tiles', 'One pick among 1,000,000 still tiles', measurePicking, 'tiles-1m'),
  probe('pick-moving', 'One pick among 1,000,000 moving sprites in view', measurePicking, 'batch-1m'),
  probe('alloc-actors', 'Allocated in a steady frame: 500 actors', measureAllocation, 'mixed-500', NO_OBJECT),
  probe('alloc-soft', 'Allocated in a steady frame: 500 soft actors', measureAllocation, 'soft-500', NO_OBJECT),
  probe('alloc-batch', 'Allocated in a steady frame: masked batch', measureAllocation, 'batch-10k', NO_OBJECT),
  probe('alloc-soft-batch', 'Allocated in a steady frame: soft batch', measureAllocation, 'soft-batch-10k', NO_OBJECT),
  probe('memory-batch', 'JavaScript memory a sprite: masked, moving', measureBatchMemory, 'batch-1m', SPRITE_BYTES),
  probe('memory-soft', 'JavaScript memory a sprite: soft, moving', measureBatchMemory, 'soft-batch-1m', SPRITE_BYTES),
  probe('memory-tiles', 'JavaScript memory a sprite: still tiles', measureBatchMemory, 'tiles-1m', SPRITE_BYTES),
  probe('lit-shift', "The user's own lit material, 500 actors in tile units", measureLitShift),
];
