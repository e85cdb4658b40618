import { SpriteBatch } from 'three-sprite-sort';
import { pack, sheet } from '../art/atlas';
import { Chance, noise } from '../art/chance';
import { drawBush, drawPine, drawRock, drawTallGrass, drawTree } from '../art/nature';
import { AMBER, BLOSSOM, LEAF, WHITE } from '../art/palette';

/** Neighbours in this list grow near each other. */
const TREES = [
  drawTree(LEAF, 1),
  drawTree(BLOSSOM, 2),
  drawPine(1),
  drawPine(3),
  drawTree(LEAF, 5),
  drawTree(AMBER, 3),
  drawTree(AMBER, 4),
].map(pack);
const UNDERGROWTH = [drawBush(), drawBush(WHITE), drawRock(7), drawTallGrass(LEAF, 0), drawTallGrass(LEAF, 1)].map(
  pack,
);

/** A batch that never changes, and so uploads nothing after its first frame. */
export class Forest {
  readonly batch = new SpriteBatch({ map: sheet });

  /** Replaces the plants with `count` others, up to `reach` from the origin. */
  plant(count: number, reach: number): void {
    const chance = new Chance(5);
    this.batch.clearSprites();
    for (let index = 0; index < count; index++) {
      const x = chance.whole(-reach, reach);
      const y = chance.whole(-reach, reach);
      const wooded = noise(x / 240, y / 240, 1) > chance.between(0.15, 0.7) && Math.hypot(x, y + 20) > 60;
      const grove = noise(x / 200, y / 200, 2) * 0.6 + chance.between(0, 0.4);
      const art = wooded ? TREES[Math.floor(grove * TREES.length)] : chance.oneOf(UNDERGROWTH);
      this.batch.addSprite({ x, y, frame: art.frame, anchor: art.anchor });
    }
  }
}
