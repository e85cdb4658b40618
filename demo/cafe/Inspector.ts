import { Box3, Color, type Object3D, type Vector2 } from 'three';
import { type PickResult, SpriteMesh } from 'three-sprite-sort';
import { pack } from '../art/atlas';
import { drawMarker } from '../art/people';
import { LAYERS } from '../game/Prop';
import type { Stage } from '../game/Stage';
import type { Panel } from '../site/Panel';

const HIGHLIGHT = new Color(2.4, 2.1, 0.7);
const PLAIN = new Color(1, 1, 1);

/** These count as the floor. */
const WALKABLE = ['rug', 'doorway'];

/** Marks whatever was clicked, and keeps saying why it is in front of the player or behind. */
export class Inspector {
  private picked: PickResult | null = null;
  private readonly marker = new SpriteMesh(pack(drawMarker()));
  private readonly bounds = new Box3();
  private readonly showExplanation: (text: string) => void;
  private readonly showName: (text: string) => void;

  constructor(
    private readonly stage: Stage,
    panel: Panel,
  ) {
    // Outside the sorter and nearer the camera, the marker covers everything and is never picked.
    stage.scene.add(this.marker);
    this.showName = panel.reading('Picked');
    this.showExplanation = panel.reading('explain(picked, player)', 'sentence');
  }

  /** Picks the actor whose pixel is on top. */
  pick(ndc: Vector2): Object3D | null {
    const hit = this.stage.world.pick(ndc, this.stage.camera);
    const isFloor = !hit || WALKABLE.includes(hit.actor.name) || (hit.object as SpriteMesh).sortLayer === LAYERS.shadow;
    this.select(isFloor ? null : hit);
    return this.picked?.actor ?? null;
  }

  update(player: Object3D): void {
    // Customers leave, and drinks are cleared away.
    if (!this.picked?.actor.parent) this.select(null);
    const { picked } = this;
    this.marker.visible = picked !== null;
    if (picked) this.marker.position.set(picked.actor.position.x, this.bounds.setFromObject(picked.actor).max.y, 100);
    this.showName(picked?.object.name || picked?.actor.name || 'nothing');
    if (picked && picked.actor !== player) this.showExplanation(this.stage.world.explain(picked, player));
    else this.showExplanation('Click a person, a drink or a piece of furniture.');
  }

  private select(hit: PickResult | null): void {
    this.tint(PLAIN);
    this.picked = hit;
    this.tint(HIGHLIGHT);
  }

  private tint(color: Color): void {
    this.picked?.actor.traverse((part) => part instanceof SpriteMesh && part.color.set(color));
  }
}
