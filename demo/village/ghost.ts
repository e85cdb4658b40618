import { SpriteMesh, type SpriteSorter } from 'three-sprite-sort';
import { pack } from '../art/atlas';
import { SLATE } from '../art/palette';
import { drawGhost, drawGhostArm, drawHat } from '../art/people';
import { Prop } from '../game/Prop';
import type { Animation } from './wind';

const BODY = pack(drawGhost());
const ARM = pack(drawGhostArm());
const HAT = pack(drawHat(SLATE, 'front', 'stand'));

/** Its arms go behind its body and its hat over it. It fades as one picture, so none of them shows through another. */
export function haunt(world: SpriteSorter, x: number, y: number): Animation {
  const ghost = new Prop({ name: 'ghost', art: BODY }, x, y);
  const arms = [-1, 1].map((side) => new SpriteMesh({ ...ARM, flipX: side < 0 }).translateX(6 * side));
  for (const arm of arms) arm.renderOrder = -1;
  ghost.visual.add(...arms, new SpriteMesh(HAT).translateY(1));
  ghost.sort.originMode = 'actor';
  world.add(ghost);

  return (time) => {
    ghost.position.set(Math.round(x + 30 * Math.sin(time / 3)), Math.round(y + 14 * Math.sin(time / 2)), 0);
    ghost.visual.position.y = Math.round(5 + 2 * Math.sin(2 * time));
    ghost.visual.opacity = 0.6 + 0.25 * Math.sin(time);
    for (const [index, arm] of arms.entries()) arm.position.y = Math.round(7 + 2 * Math.sin(3 * time + 2 * index));
  };
}
