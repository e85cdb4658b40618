import { SpriteSortHelper } from 'three-sprite-sort';
import type { Panel } from '../site/Panel';
import { colliderMaterial } from './Collider';
import type { Stage } from './Stage';

/** The library's helper, and the game's colliders in red. */
export function addDebugSwitch(panel: Panel, stage: Stage): void {
  const helper = new SpriteSortHelper(stage.world);
  stage.scene.add(helper);
  panel.toggle('Debug view', false, (on) => {
    helper.visible = colliderMaterial.visible = on;
    stage.setSharp(on);
  });
}

export function addPauseSwitch(panel: Panel, stage: Stage): void {
  panel.toggle('Pause', false, (on) => (stage.paused = on));
}
