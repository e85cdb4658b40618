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

  /** `points` says where the feet of each place's guest go, and `kind.front` names what covers them. */
  constructor(
    kind: Omit<PropKind, 'art'> & { front: string },
    { whole, fronts }: Piece,
    points: Point[],
    x: number,
    y: number,
    flipX = false,
  ) {
    super({ ...kind, art: pack(whole) }, x, y);
    this.sprite.flipX = flipX;
    // #region A UsePoint is a place among a prop's parts. Its children are drawn over whoever is in it.
    this.places = fronts.map((front, index) => {
      const place = new UsePoint({ point: [...points[index], 0] });
      return front ? place.add(Object.assign(new SpriteMesh({ ...pack(front), flipX }), { name: kind.front })) : place;
    });
    this.visual.add(...this.places);
    // #endregion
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
    readonly furniture: Furniture,
    private readonly place: UsePoint,
    private readonly facing: Facing,
    /** A seat with nowhere to put a drink is left to the player. */
    readonly surface: Surface | null,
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
    // #region To sit is to name that place as the host. Nothing is reparented.
    person.sort.host = this.place;
    // #endregion
  }

  leave(person: Person): void {
    this.taker = null;
    person.at.copy(this.steppedFrom);
    person.pose = null;
    person.sort.host = null;
  }
}
