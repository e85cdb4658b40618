import type { Object3D, Vector2 } from 'three';
import { SpriteMesh } from 'three-sprite-sort';
import type { Stage } from '../game/Stage';
import type { Panel } from '../site/Panel';

const HIGHLIGHT = 0xffc933;
const PLAIN = 0xffffff;

/** Tints whatever was clicked, and keeps saying why it is in front of the player or behind. */
export class Inspector {
  picked: Object3D | null = null;
  private readonly showExplanation: (text: string) => void;
  private readonly showName: (text: string) => void;

  constructor(
    private readonly stage: Stage,
    panel: Panel,
  ) {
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
    this.showName(picked?.name ?? 'nothing');
    if (picked && picked !== player) this.showExplanation(this.stage.world.explain(picked, player));
    else this.showExplanation('Click a person, a drink or a piece of furniture.');
  }

  private select(actor: Object3D | null): void {
    this.tint(PLAIN);
    this.picked = actor;
    this.tint(HIGHLIGHT);
  }

  private tint(color: number): void {
    this.picked?.traverse((part) => part instanceof SpriteMesh && part.color.set(color));
  }
}
