import { MathUtils, type Object3D, type Vector2 } from 'three';
import type { SpriteMesh, SpriteSorter } from 'three-sprite-sort';
import { WHITE } from '../art/palette';
import { Prop } from '../game/Prop';
import type { Stage } from '../game/Stage';

const SEE_THROUGH = 0.45;
/** Opacity a second. */
const FADE_SPEED = 3;

/** Trees turn see-through while they hide the player. Returns what to call in each frame. */
export function fadeTreetops(world: SpriteSorter, player: Object3D): (seconds: number) => void {
  const fading = new Set<Prop>();
  return (seconds) => {
    // #region The sorter says which trees hide the player.
    const hiders = world.getOccluders(player);
    for (const actor of hiders) if (actor instanceof Prop && actor.kind.fades) fading.add(actor);
    // #endregion
    for (const tree of fading) {
      const change = (hiders.includes(tree) ? -seconds : seconds) * FADE_SPEED;
      tree.visual.opacity = MathUtils.clamp(tree.visual.opacity + change, SEE_THROUGH, 1);
      if (tree.visual.opacity === 1) fading.delete(tree);
    }
  };
}

/** Draws a line round whatever is under the mouse. Returns what to call in each frame, since things move under it. */
export function outlineUnderPointer(stage: Stage): () => void {
  const canvas = stage.renderer.domElement;
  let pointer: Vector2 | null = null;
  let outlined: Prop | null = null;
  canvas.addEventListener('pointermove', (event) => (pointer = stage.toNdc(event)));
  canvas.addEventListener('pointerleave', () => (pointer = null));
  return () => {
    const hit = pointer && stage.world.pick(pointer, stage.camera);
    // Shadows and smoke are on layers of their own, and are no part of the shape.
    const actor = hit?.actor instanceof Prop && !(hit.object as SpriteMesh).sortLayer ? hit.actor : null;
    if (actor === outlined) return;
    if (outlined) outlined.sort.outline = null;
    if (actor) actor.sort.outline = { color: WHITE };
    outlined = actor;
  };
}
