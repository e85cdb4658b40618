// Random scenes against the painter's reference, with no renderer. ORDER_RUNS=5000 searches for longer.
import fc from 'fast-check';
import * as lib from 'three-sprite-sort';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { paint, paintersOrder } from './reference/index.js';
import { createRandom, FEATURES, PICKED_FEATURES, randomScene } from './scenes/index.js';

const RUNS = Number(process.env.ORDER_RUNS ?? 60);
const without = (...features) => FEATURES.filter((feature) => !features.includes(feature));
// Batches and solids have no single place in the order; with lit materials and tilts only overlaps need depth.
const WHOLE_ACTORS = without('batches', 'softBatches', 'footprints', 'terraces', 'bridges');
const ONE_STEP_EACH = ['ties', 'parts', 'bare', 'origins', 'invert', 'soft', 'flips', 'scale', 'rotation', 'groups'];
const FLAT_VIEWS = ['xz', 'rolled', 'far', 'tiles'];

/** With ORDER_SHRINK=1, fast-check shrinks a failure to the fewest features and actors that still show it. */
function forRandomScenes(allowed, check) {
  const scenes = [fc.nat(), fc.subarray(allowed), fc.integer({ min: 2, max: 40 })];
  const property = fc.property(...scenes, (seed, features, count) => {
    check(randomScene(lib, seed, features, { count, width: 64, height: 64 }), createRandom(seed));
  });
  fc.assert(property, {
    numRuns: RUNS,
    seed: Number(process.env.ORDER_SEED ?? 1),
    endOnFailure: !process.env.ORDER_SHRINK,
  });
}

const nameOf = (part) => (part ? `${part.actor.name} / ${part.object.name} / ${part.spriteId}` : 'nothing');

beforeAll(() => vi.spyOn(console, 'warn').mockImplementation(() => {}).mockRestore);

describe('random scenes', () => {
  test("depthOffset rises along the reference's order", () => {
    forRandomScenes([...ONE_STEP_EACH, ...FLAT_VIEWS], (world) => {
      // On one plane every actor has a step of its own. On several, only those that overlap need one.
      world.sorter.traverse((node) => /part \d/.test(node.name) && node.position.setZ(0));
      const actors = new Set(paintersOrder(world.sorter, world.camera).map(({ actor }) => actor));
      world.sorter.update(world.camera);
      const offsets = [...actors].filter(world.sortOf, world).map((actor) => world.sortOf(actor).depthOffset);
      expect(offsets).toEqual([...new Set(offsets)].sort((a, b) => a - b));
    });
  });

  test("renderOrder rises along the reference's order in 'render-order' mode", () => {
    forRandomScenes(WHOLE_ACTORS, (world) => {
      world.sorter.defaults = { sortingMode: 'render-order' };
      const order = paintersOrder(world.sorter, world.camera);
      world.sorter.update(world.camera);
      const renderOrders = order.map(({ object }) => object.renderOrder);
      expect(renderOrders).toEqual([...new Set(renderOrders)].sort((a, b) => a - b));
    });
  });

  test('explain names the later of any two neighbours in the order as the one in front', () => {
    forRandomScenes(WHOLE_ACTORS, ({ sorter, camera }) => {
      const order = paintersOrder(sorter, camera).map(({ object }) => object);
      sorter.update(camera);
      for (let index = 1; index < order.length; index++) {
        const [back, front] = [order[index - 1], order[index]];
        const start = `"${front.name}" is in front of "${back.name}"`;
        expect(sorter.explain(back, front)).toContain(start);
        expect(sorter.explain(front, back)).toContain(start);
      }
    });
  });

  test("pick finds the reference's topmost part", () => {
    forRandomScenes(PICKED_FEATURES, (world, random) => {
      const { topmost, unsure } = paint(world);
      for (let sample = 0; sample < 200; sample++) {
        const [x, y] = [random.int(0, world.width - 1), random.int(0, world.height - 1)];
        if (unsure[y * world.width + x]) continue;
        const picked = world.sorter.pick(world.ndcAt(x, y), world.camera);
        expect(nameOf(picked), `pixel (${x}, ${y})`).toBe(nameOf(topmost[y * world.width + x]));
      }
    });
  });
});
