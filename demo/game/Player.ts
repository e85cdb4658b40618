import { HERO } from '../art/people';
import type { Panel } from '../site/Panel';
import { type Actions, Controls } from './Controls';
import type { Floor } from './Obstacles';
import { Person } from './Person';
import type { Stage } from './Stage';

/** The person whom the visitor steers. Unless `actions` says otherwise, Space jumps and a click walks there. */
export class Player extends Person {
  override speed = 66;
  readonly controls: Controls;
  private showPosition?: (text: string) => void;

  constructor(stage: Stage, floor: Floor, x: number, y: number, actions: Partial<Actions> = {}) {
    super('player', HERO, floor, x, y);
    this.controls = new Controls(stage, {
      name: 'Jump',
      act: () => this.jump(),
      point: (ndc) => this.walkTo(stage.toWorld(ndc)),
      ...actions,
    });
    stage.world.add(this);
  }

  reportTo(panel: Panel): void {
    this.showPosition = panel.reading('Player');
    panel.hint(this.controls.hint);
  }

  override update(seconds: number): void {
    super.update(seconds, this.controls.heading);
    this.showPosition?.(`x ${this.position.x}, y ${this.position.y}, height ${this.height}`);
  }
}
