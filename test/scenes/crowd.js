import { figureAtlas } from './art.js';
import { createRandom } from './random.js';

const crowdAtlas = (size, soft) => figureAtlas(...size, [0xffffff, 0xffc0c0, 0xc0ffc0, 0xc0c0ff], { soft });

/**
 * Adds figures at random whole pixels of `area` ([left, top, right, bottom]) and returns them.
 * `partsFor(look, index)` makes an actor's parts from `{ map, frame, color }`.
 */
export function addCrowd(world, count, options = {}) {
  const { seed = 1, size = [12, 20], soft = false, area = [0, 0, world.width, world.height + 8], sort } = options;
  const { partsFor = (look) => world.sprite(look) } = options;
  const random = createRandom(seed);
  const { map, frames } = crowdAtlas(size, soft);
  return Array.from({ length: count }, (_, index) => {
    const parts = partsFor({ map, frame: random.pick(frames), color: random.color() }, index);
    return world.actor(random.int(area[0], area[2]), random.int(area[1], area[3]), parts, sort);
  });
}

/** Adds a batch of figures at random whole pixels. */
export function addBatchCrowd(world, count, { seed = 1, size = [12, 20], soft = false, ...options } = {}) {
  const random = createRandom(seed);
  const { map, frames } = crowdAtlas(size, soft);
  const batch = world.batch({ map, ...options });
  for (let index = 0; index < count; index++) {
    const { x, y } = world.offset(random.int(0, world.width), random.int(0, world.height + 8));
    batch.addSprite({ x, y, frame: random.pick(frames), color: random.color() });
  }
  return batch;
}
