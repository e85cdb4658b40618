import { Particle, ParticleContainer } from 'pixi.js';
import { HEIGHT } from '../scenes/catalogue.js';
import { createPixiStage } from './pixi-stage.js';

/** The sort takes the same allowance as a SpriteBatch: a few thousand rows, with id order inside each. */
const ROWS_PER_PIXEL = 4;

/** Writes the ids back to front into `order`, with one counting pass. */
function sortByRow(positions, order, rows, rowStarts) {
  const count = order.length;
  const top = HEIGHT;
  const rowsPerPixel = ROWS_PER_PIXEL;
  rowStarts.fill(0);
  for (let id = 0; id < count; id++) {
    const row = ((top - positions[2 * id + 1]) * rowsPerPixel + 0.5) | 0;
    rows[id] = row;
    rowStarts[row + 1]++;
  }
  for (let row = 1; row < rowStarts.length; row++) rowStarts[row] += rowStarts[row - 1];
  for (let id = 0; id < count; id++) order[rowStarts[rows[id]]++] = id;
}

/**
 * PixiJS's ParticleContainer plus a sort. The particles stay in place and are refilled in sorted order: reordering
 * them would scatter the reads and make the container upload every static property again.
 */
export async function mount(simulation) {
  const stage = await createPixiStage(simulation);
  const { count, positions } = simulation;
  const [textures] = stage.textures;
  const frames = new Uint8Array(count).map((_, id) => simulation.frameOf(id));
  const particles = Array.from(frames, () => new Particle({ texture: textures[0], anchorX: 0.5, anchorY: 1 }));
  const container = new ParticleContainer({ particles, dynamicProperties: { position: true, uvs: true } });
  container.update();
  stage.root.addChild(container);
  const order = new Uint32Array(count);
  const rows = new Uint16Array(count);
  const rowStarts = new Uint32Array(HEIGHT * ROWS_PER_PIXEL + 2);

  function draw() {
    sortByRow(positions, order, rows, rowStarts);
    for (let rank = 0; rank < count; rank++) {
      const id = order[rank];
      const particle = particles[rank];
      particle.x = positions[2 * id];
      particle.y = HEIGHT - positions[2 * id + 1];
      particle.texture = textures[frames[id]];
    }
    stage.render();
  }
  return { ...stage, draw, order: () => ({ rowSize: 1 / ROWS_PER_PIXEL }) };
}
