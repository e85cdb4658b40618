import { Vector2, Vector3 } from 'three';
import { SpriteMesh, UsePoint } from 'three-sprite-sort';
import { pack } from '../art/atlas';
import type { Piece } from '../art/furniture';
import type { Pose } from '../art/people';
import type { Point } from '../art/terrain';
import type { Person } from '../game/Person';
import { Prop, type PropKind } from '../game/Prop';
import type { Facing } from '../game/Walker';

/** A prop with places in it. It draws its whole picture, then each place's guests, then that place's front. */
export class Furniture extends Prop {
  readonly places: UsePoint[];

  /** `points` says where the feet of each place's guest go. */
  constructor(
    kind: Omit<PropKind, 'art'>,
    { whole, fronts }: Piece,
    points: Point[],
    x: number,
    y: number,
    flipX = false,
  ) {
    super({ ...kind, art: pack(whole) }, x, y);
    this.sprite.flipX = flipX;
    this.places = fronts.map((front, index) => {
      const place = new UsePoint({ point: [...points[index], 0] });
      return front ? place.add(new SpriteMesh({ ...pack(front), flipX })) : place;
    });
    this.visual.add(...this.places);
  }
}

/** Where a drink is put down: the prop that holds it, and the point in the world. */
export interface Surface {
  host: Prop;
  at: Point;
}

/** A place to sit or lie. */
export class Seat {
  /** Whoever is in it, or on the way to it. */
  taker: Person | null = null;
  private readonly steppedFrom = new Vector2();

  constructor(
    private readonly place: UsePoint,
    private readonly facing: Facing,
    readonly surface: Surface,
    private readonly pose: Pose = 'sit',
  ) {}

  get position(): Vector2 {
    const { x, y } = this.place.getGuestPosition(new Vector3());
    return new Vector2(x, y);
  }

  sit(person: Person): void {
    this.taker = person;
    this.steppedFrom.copy(person.at);
    person.at.copy(this.position);
    Object.assign(person, { facing: this.facing, pose: this.pose, route: [] });
    // This is all that sorting needs: nothing is reparented.
    person.sort.host = this.place;
  }

  leave(person: Person): void {
    this.taker = null;
    person.at.copy(this.steppedFrom);
    person.pose = null;
    person.sort.host = null;
  }
}
