import { Vector2 } from 'three';
import { HEIGHT, WIDTH } from '../scenes/catalogue.js';
import { createTextures } from './three-stage.js';

/** Plays a scene as one SpriteBatch, moved in bulk through `positions`. */
export function mountBatch({ SpriteBatch, SpriteSorter }, stage, simulation) {
  const { count, positions, sheets } = simulation;
  const batch = new SpriteBatch({ map: createTextures(simulation)[0], capacity: count });
  for (let id = 0; id < count; id++) {
    batch.addSprite({
      x: positions[2 * id],
      y: positions[2 * id + 1],
      frame: sheets[0].frames[simulation.frameOf(id)],
    });
  }
  const sorter = new SpriteSorter().add(batch);
  stage.scene.add(sorter);
  const moving = simulation.movers.length > 0;
  if (moving) simulation.moveIn(batch.positions);

  const ndc = new Vector2();
  return {
    ...stage,
    draw() {
      if (moving) batch.positionsNeedUpdate = true;
      stage.render();
    },
    order: () => ({ rowSize: sorter.stats.rowSize }),
    pick(x, y) {
      ndc.set((2 * x + 1) / WIDTH - 1, 1 - (2 * y + 1) / HEIGHT);
      return sorter.pick(ndc, stage.camera)?.spriteId ?? -1;
    },
  };
}
