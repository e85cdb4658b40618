import { Vector2 } from 'three';
import { SortOrigin } from 'three-sprite-sort';
import { box } from './Collider';
import { nearestFree, STEP, step } from './footwork';
import type { Floor } from './Obstacles';
import { Prop, type PropKind } from './Prop';

export type Facing = 'down' | 'up' | 'left' | 'right';

const JUMP_SECONDS = 0.5;
const JUMP_HEIGHT = 15;
const ZERO = new Vector2();
const heading = new Vector2();

/** An actor that walks and jumps. Its subclass chooses the pictures. */
export abstract class Walker extends Prop {
  /** Where the feet are. `position` is this, rounded to whole pixels. */
  readonly at: Vector2;
  /** World units a second. */
  speed = 30;
  facing: Facing = 'down';
  /** Radians by which the camera has turned about the ground. */
  viewAngle = 0;
  route: Vector2[] = [];
  /** The distance walked since the last stop. */
  protected strides = 0;
  private jumpLeft = 0;
  /** The distance that was too short for a step. */
  private owed = 0;

  constructor(
    kind: PropKind,
    readonly floor: Floor,
    x: number,
    y: number,
  ) {
    super({ blocks: box(8, 4), ...kind }, x, y);
    this.at = new Vector2(x, y);
    this.add(new SortOrigin());
  }

  /** How far a jump has lifted the picture. */
  get height(): number {
    const share = this.jumpLeft / JUMP_SECONDS;
    return Math.round(4 * JUMP_HEIGHT * share * (1 - share));
  }

  walkTo(target: Vector2): void {
    // In the air, it may be over a bush.
    this.route = this.floor.findRoute(nearestFree(this.floor, this.at), target);
  }

  jump(): void {
    this.jumpLeft ||= JUMP_SECONDS;
  }

  /** Walks along `steer` if it has a length, else along the route. */
  update(seconds: number, steer = ZERO): void {
    if (seconds > 0) {
      const before = this.strides;
      if (steer.lengthSq() > 0) this.push(steer, this.speed * seconds * steer.length());
      else this.followRoute(this.speed * seconds);
      if (this.strides === before) this.strides = 0;
      const lands = this.jumpLeft > 0 && this.jumpLeft <= seconds;
      this.jumpLeft = Math.max(0, this.jumpLeft - seconds);
      if (lands) this.at.copy(nearestFree(this.floor, this.at));
    }
    this.position.set(Math.round(this.at.x), Math.round(this.at.y), 0);
    // Only the picture leaves the ground. The origin, the collider and the shadow stay, so a jump never changes the order.
    this.sprite.position.y = this.height;
    this.sprite.flipX = this.facing === 'left';
    this.animate();
  }

  protected abstract animate(): void;

  private push(direction: Vector2, distance: number): void {
    this.route = [];
    this.turn(direction);
    this.strides += distance;
    const airborne = this.jumpLeft > 0;
    // A route may have cut a corner.
    if (!airborne) this.at.copy(nearestFree(this.floor, this.at));
    for (this.owed += distance; this.owed >= STEP; this.owed -= STEP) step(this.floor, this.at, direction, airborne);
  }

  private followRoute(distance: number): void {
    for (let left = distance; left > 0 && this.route.length > 0; ) {
      const length = heading.subVectors(this.route[0], this.at).length();
      if (length > 2) this.turn(heading);
      this.at.add(heading.clampLength(0, left));
      if (length <= left) this.route.shift();
      this.strides += Math.min(length, left);
      left -= length;
    }
  }

  private turn(direction: Vector2): void {
    const { x, y } = direction.clone().rotateAround(ZERO, -this.viewAngle);
    if (Math.abs(x) >= Math.abs(y) * 0.9) this.facing = x < 0 ? 'left' : 'right';
    else this.facing = y < 0 ? 'down' : 'up';
  }
}
