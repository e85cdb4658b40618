import { Box3, Color, type Object3D, type Vector2 } from 'three';
import { SpriteMesh } from 'three-sprite-sort';
import { pack } from '../art/atlas';
import { drawMarker } from '../art/people';
import type { Stage } from '../game/Stage';
import type { Panel } from '../site/Panel';

const HIGHLIGHT = new Color(2.4, 2.1, 0.7);
const PLAIN = new Color(1, 1, 1);

/** Marks whatever was clicked, and keeps saying why it is in front of the player or behind. */
export class Inspector {
  picked: Object3D | null = null;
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
    this.select(this.stage.world.pick(ndc, this.stage.camera)?.actor ?? null);
    return this.picked;
  }

  update(player: Object3D): void {
    // Customers leave, and drinks are cleared away.
    if (!this.picked?.parent) this.select(null);
    const { picked } = this;
    this.marker.visible = picked !== null;
    if (picked) this.marker.position.set(picked.position.x, this.bounds.setFromObject(picked).max.y, 100);
    this.showName(picked?.name ?? 'nothing');
    if (picked && picked !== player) this.showExplanation(this.stage.world.explain(picked, player));
    else this.showExplanation('Click a person, a drink or a piece of furniture.');
  }

  private select(actor: Object3D | null): void {
    this.tint(PLAIN);
    this.picked = actor;
    this.tint(HIGHLIGHT);
  }

  private tint(color: Color): void {
    this.picked?.traverse((part) => part instanceof SpriteMesh && part.color.set(color));
  }
}
