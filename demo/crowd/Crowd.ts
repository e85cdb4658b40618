import type { OrthographicCamera } from 'three';
import { SpriteBatch } from 'three-sprite-sort';
import { sheet } from '../art/atlas';
import { Chance } from '../art/chance';
import { TOWNSFOLK, type View } from '../art/people';
import { outfit, WALK_CYCLE } from '../game/Person';

const BODIES = TOWNSFOLK.map((look) => outfit(look)[0]);
const POSES_A_SECOND = 6;
/** World units. Past this the legs are too small to see, so they hold still. */
const WIDEST_ANIMATED_VIEW = 2400;
const MARGIN = 32;

const viewOf = (x: number, y: number): View => (Math.abs(x) > Math.abs(y) ? 'side' : y < 0 ? 'front' : 'back');

/** Walkers with no object each: all of them move in every frame, by one loop over the batch's positions. */
export class Crowd {
  readonly batch = new SpriteBatch({ map: sheet });
  private velocities = new Float32Array();
  private ids = new Uint32Array();
  private reach = 0;
  private time = 0;

  /** Replaces the walkers with `count` others, up to `reach` from the origin. */
  gather(count: number, reach: number): void {
    const chance = new Chance(7);
    this.reach = reach;
    this.velocities = new Float32Array(count * 2);
    this.ids = new Uint32Array(count);
    this.batch.clearSprites();
    for (let index = 0; index < count; index++) {
      const angle = chance.between(0, Math.PI * 2);
      const speed = chance.between(16, 32);
      this.velocities[index * 2] = Math.cos(angle) * speed;
      this.velocities[index * 2 + 1] = Math.sin(angle) * speed;
      const { frame, anchor } = this.artOf(index, 0);
      const [x, y] = [chance.between(-reach, reach), chance.between(-reach, reach)];
      this.ids[index] = this.batch.addSprite({ x, y, frame, anchor, flipX: Math.cos(angle) < -Math.SQRT1_2 });
    }
  }

  update(seconds: number, camera: OrthographicCamera): void {
    if (seconds === 0) return;
    const previous = Math.floor(this.time * POSES_A_SECOND);
    this.time += seconds;
    const beat = Math.floor(this.time * POSES_A_SECOND);
    this.move(seconds);
    if (beat !== previous && camera.right * 2 < WIDEST_ANIMATED_VIEW) this.animate(beat, camera);
  }

  /** Whoever leaves the forest comes back on its other side. */
  private move(seconds: number): void {
    const { ids, velocities, reach } = this;
    // #region All the walkers move by one loop over the batch's positions.
    const { positions } = this.batch;
    for (let index = 0; index < ids.length; index++) {
      for (let axis = 0; axis < 2; axis++) {
        const at = ids[index] * 2 + axis;
        const next = positions[at] + velocities[index * 2 + axis] * seconds;
        positions[at] = next > reach ? -reach : next < -reach ? reach : next;
      }
    }
    this.batch.positionsNeedUpdate = true;
    // #endregion
  }

  private animate(beat: number, { position, right, top }: OrthographicCamera): void {
    const { positions } = this.batch;
    for (let index = 0; index < this.ids.length; index++) {
      const id = this.ids[index];
      if (Math.abs(positions[id * 2] - position.x) > right + MARGIN) continue;
      if (Math.abs(positions[id * 2 + 1] - position.y) > top + MARGIN) continue;
      this.batch.setFrameAt(id, this.artOf(index, beat).frame);
    }
  }

  private artOf(index: number, beat: number) {
    const view = viewOf(this.velocities[index * 2], this.velocities[index * 2 + 1]);
    return BODIES[index % BODIES.length][view][WALK_CYCLE[(beat + index) % WALK_CYCLE.length]];
  }
}
