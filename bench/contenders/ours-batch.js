import { Vector2 } from 'three';
import { HEIGHT, WIDTH } from '../scenes/catalogue.js';
import { createTextures } from './three-stage.js';

/** Plays a scene as one SpriteBatch, or as the scene's number of `batches`, moved in bulk through `positions`. */
export function mountBatch({ SpriteBatch, SpriteSorter }, stage, simulation) {
  const { count, positions, sheets, spec } = simulation;
  const [map] = createTextures(simulation);
  const capacity = Math.ceil(count / (spec.batches ?? 1));
  const batches = Array.from({ length: spec.batches ?? 1 }, () => new SpriteBatch({ map, capacity }));
  for (let id = 0; id < count; id++) {
    batches[Math.floor(id / capacity)].addSprite({
      x: positions[2 * id],
      y: positions[2 * id + 1],
      frame: sheets[0].frames[simulation.frameOf(id)],
    });
  }
  const sorter = new SpriteSorter().add(...batches);
  stage.scene.add(sorter);
  const moving = simulation.movers.length > 0;
  if (moving && !spec.batches) simulation.moveIn(batches[0].positions);

  function move(batch, index) {
    if (spec.batches) batch.positions.set(positions.subarray(2 * index * capacity, 2 * (index + 1) * capacity));
    batch.positionsNeedUpdate = true;
  }

  const ndc = new Vector2();
  return {
    ...stage,
    draw() {
      if (moving) batches.forEach(move);
      stage.render();
    },
    order: () => ({ rowSize: sorter.stats.rowSize }),
    pick(x, y) {
      ndc.set((2 * x + 1) / WIDTH - 1, 1 - (2 * y + 1) / HEIGHT);
      return sorter.pick(ndc, stage.camera)?.spriteId ?? -1;
    },
  };
}
