import { Vector2 } from 'three';
import { element } from '../site/element';
import type { Stage } from './Stage';

const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
};
/** CSS pixels that the thumb stick's knob can travel. */
const STICK_REACH = 32;

export interface Actions {
  /** What Space and the round button do. */
  name: string;
  act(): void;
  /** A click or a tap on the picture, then each move of it while it is held. */
  point(ndc: Vector2, dragging: boolean): void;
}

/** Calls `move` for a press on `target` and for each move until `release`. */
function trackPointer(target: HTMLElement, move: (event: PointerEvent) => void, release?: () => void): void {
  target.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    move(event);
  });
  target.addEventListener('pointermove', (event) => target.hasPointerCapture(event.pointerId) && move(event));
  if (release) target.addEventListener('lostpointercapture', release);
}

/** Keys, pointer and touch. */
export class Controls {
  readonly hint: string;
  private readonly button: HTMLElement;
  private readonly held = new Set<string>();
  private readonly stick = new Vector2();
  private readonly direction = new Vector2();

  constructor(stage: Stage, actions: Actions) {
    this.listenToKeys(actions);
    trackPointer(stage.renderer.domElement, (event) => actions.point(stage.toNdc(event), event.type === 'pointermove'));
    this.hint = `Walk with the arrows or WASD, or click or drag on the ground. Press Space to ${actions.name.toLowerCase()}.`;
    this.button = element(
      'button',
      { className: 'action', tabIndex: -1, onpointerdown: () => actions.act() },
      actions.name,
    );
    stage.element.append(this.createStick(), this.button);
  }

  /** Says what the button does now. */
  rename(name: string): void {
    this.button.textContent = name;
  }

  /** Where the keys or the stick point: a vector no longer than 1. */
  get heading(): Vector2 {
    const pressed = (codes: string[]) => Number(codes.some((code) => this.held.has(code)));
    this.direction.set(pressed(KEYS.right) - pressed(KEYS.left), pressed(KEYS.up) - pressed(KEYS.down));
    return this.direction.add(this.stick).clampLength(0, 1);
  }

  private listenToKeys(actions: Actions): void {
    addEventListener('keydown', (event) => {
      const { code, target, ctrlKey, metaKey, altKey } = event;
      // A focused control needs the arrows and Space for itself.
      const forControl = target instanceof Element && target.matches('input, summary') && !code.startsWith('Key');
      if (forControl || ctrlKey || metaKey || altKey) return;
      if (code === 'Space' || code.startsWith('Arrow')) event.preventDefault();
      if (code === 'Space' && !event.repeat) actions.act();
      this.held.add(code);
    });
    addEventListener('keyup', ({ code }) => this.held.delete(code));
    addEventListener('blur', () => this.held.clear());
  }

  private createStick(): HTMLElement {
    const knob = element('span');
    const pad = element('div', { className: 'stick', role: 'application', ariaLabel: 'Thumb stick' }, knob);
    const lean = (x: number, y: number) => {
      this.stick.set(x, -y).divideScalar(STICK_REACH).clampLength(0, 1);
      knob.style.translate = `${this.stick.x * STICK_REACH}px ${-this.stick.y * STICK_REACH}px`;
    };
    const move = ({ clientX, clientY }: PointerEvent) => {
      const { left, top, width, height } = pad.getBoundingClientRect();
      lean(clientX - left - width / 2, clientY - top - height / 2);
    };
    trackPointer(pad, move, () => lean(0, 0));
    return pad;
  }
}
