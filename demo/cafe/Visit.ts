import type { Object3D, Vector2 } from 'three';
import type { Floor } from '../game/Obstacles';
import { Player } from '../game/Player';
import type { Stage } from '../game/Stage';
import type { Seat } from './furniture';
import type { Inspector } from './Inspector';

/** World units within which the player can take a seat. */
const REACH = 26;
const WELCOME = 'Click or tap a free chair, the bench or the bed, and you walk there and sit.';

/** What the player does in the café: walk, sit down and stand up. */
export class Visit {
  readonly player: Player;
  /** The seat that the player is in, or on the way to. */
  private seat: Seat | null = null;
  private isSteering = false;

  constructor(
    private readonly stage: Stage,
    floor: Floor,
    private readonly seats: Seat[],
    private readonly inspector: Inspector,
  ) {
    this.player = new Player(stage, floor, 124, 20, {
      name: 'Sit',
      act: () => (this.player.pose ? this.leave() : this.take(this.seats, this.player.at, REACH)),
      point: (ndc, dragging) => this.point(ndc, dragging),
    });
    this.player.facing = 'up';
    stage.say(WELCOME);
  }

  update(seconds: number): void {
    const { player } = this;
    if (player.controls.heading.lengthSq() > 0) this.leave();
    player.update(seconds);
    if (!this.seat || player.pose || player.route.length > 0) return;
    this.seat.sit(player);
    player.controls.rename('Stand');
    this.stage.say('Walk away to stand up, or press Space or the button.');
  }

  private point(ndc: Vector2, dragging: boolean): void {
    const place = this.stage.toWorld(ndc);
    const picked: Object3D | null = dragging ? null : this.inspector.pick(ndc);
    // A drag steers only if it began on the floor.
    if (!dragging) this.isSteering = !picked;
    const offered = this.seats.filter(({ furniture }) => furniture === picked);
    if (offered.length > 0 && !(this.seat && offered.includes(this.seat))) this.take(offered, place, Infinity);
    if (!this.isSteering) return;
    this.leave();
    this.player.walkTo(place);
  }

  /** Heads for the free seat that is nearest to a place. */
  private take(seats: Seat[], place: Vector2, reach: number): void {
    const distanceOf = ({ position }: Seat) => position.distanceTo(place);
    const near = seats.filter((seat) => distanceOf(seat) < reach).sort((a, b) => distanceOf(a) - distanceOf(b));
    const seat = near.find(({ taker }) => !taker);
    if (!seat) {
      this.stage.say(
        near.length > 0 ? 'That seat is taken. The bed is always free.' : `No seat is in reach. ${WELCOME}`,
      );
      return;
    }
    this.leave();
    this.seat = Object.assign(seat, { taker: this.player });
    this.player.walkTo(seat.position);
  }

  private leave(): void {
    if (!this.seat) return;
    if (this.player.pose) this.seat.leave(this.player);
    this.seat.taker = null;
    this.seat = null;
    this.player.controls.rename('Sit');
    this.stage.say('');
  }
}
