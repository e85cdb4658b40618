import { Vector2 } from 'three';
import type { SpriteSorter } from 'three-sprite-sort';
import { pack } from '../art/atlas';
import { Chance } from '../art/chance';
import { drawCup } from '../art/furniture';
import { AMBER, BLOSSOM, SLATE } from '../art/palette';
import { BARISTA, TOWNSFOLK } from '../art/people';
import type { Floor } from '../game/Obstacles';
import { Person } from '../game/Person';
import { Prop } from '../game/Prop';
import type { Seat, Surface } from './furniture';
import { type Room, WIDTH } from './Room';

/** A story told over many frames. Each `yield` waits for the next, and gives the seconds that passed. */
type Script<Result = void> = Generator<void, Result, number>;

const CUPS = [AMBER, BLOSSOM, SLATE].map((glaze) => pack(drawCup(glaze)));
const STREET_ENDS = [new Vector2(5, 10), new Vector2(WIDTH - 5, 10)];
const QUEUE_GAP = 17;

function* wait(seconds: number): Script {
  for (let left = seconds; left > 0; ) left -= yield;
}

function* walk(person: Person, to: Vector2, meanwhile?: () => void): Script {
  person.walkTo(to);
  while (person.route.length > 0) {
    yield;
    meanwhile?.();
  }
}

/** The barista, and the customers who queue, drink and leave. */
export class Service {
  readonly people: Person[];
  private readonly barista: Person;
  private readonly queue: Person[] = [];
  private readonly scripts: Script[];
  private readonly chance = new Chance(2);
  private nextSeat = 0;

  constructor(
    private readonly world: SpriteSorter,
    private readonly room: Room,
    floor: Floor,
  ) {
    const { position, places } = room.counter;
    this.barista = new Person('barista', BARISTA, floor, position.x, position.y + places[0].point.y);
    this.barista.sort.host = places[0];
    world.add(this.barista);

    const customers = [...TOWNSFOLK, ...TOWNSFOLK.slice(0, 4)].map(
      (look, index) => new Person(`customer ${index + 1}`, look, floor, 0, 0),
    );
    this.people = [this.barista, ...customers];
    this.scripts = customers.map((customer, index) => this.beRegular(customer, index * 2.5));
  }

  update(seconds: number): void {
    for (const person of this.people) person.update(seconds);
    for (const script of this.scripts) script.next(seconds);
  }

  private *beRegular(customer: Person, delay: number): Script {
    const cup = new Prop({ name: 'drink', art: this.chance.oneOf(CUPS) }, 0, 0);
    const putCup = (host: Prop, x: number, y: number) => {
      cup.position.set(x, y, 0);
      cup.sort.host = host;
    };
    customer.speed = 36;
    yield* wait(delay);
    for (;;) {
      customer.at.copy(this.chance.oneOf(STREET_ENDS));
      customer.update(0);
      this.world.add(customer);
      yield* this.queueUp(customer);

      yield* this.brew();
      const { counter } = this.room;
      putCup(counter, counter.position.x + 9, counter.position.y + 15);
      this.world.add(cup);
      yield* wait(1.6);
      const [seat, surface] = yield* this.findSeat(customer);
      this.queue.shift();

      const carry = () =>
        putCup(customer, customer.position.x + (customer.facing === 'left' ? -7 : 7), customer.position.y + 5);
      yield* walk(customer, seat.position, carry);
      seat.sit(customer);
      putCup(surface.host, ...surface.at);
      yield* wait(this.chance.between(30, 36));

      seat.leave(customer);
      cup.removeFromParent();
      yield* walk(customer, this.chance.oneOf(STREET_ENDS));
      customer.removeFromParent();
      yield* wait(1);
    }
  }

  private *queueUp(customer: Person): Script {
    const { x, y } = this.room.counter.position;
    const spot = (rank: number) =>
      new Vector2(x + Math.max(0, rank - 3) * QUEUE_GAP, y - 8 - Math.min(rank, 3) * QUEUE_GAP);
    yield* walk(customer, spot(5));
    for (let rank = this.queue.push(customer) - 1; ; rank = this.queue.indexOf(customer)) {
      yield* walk(customer, spot(rank));
      customer.facing = 'up';
      if (rank === 0) return;
      while (this.queue[rank] === customer) yield;
    }
  }

  /** The barista fetches a drink from the machine. */
  private *brew(): Script {
    const { barista } = this;
    barista.route = [barista.at.clone().setX(barista.at.x - 24), barista.at.clone()];
    while (barista.route.length > 0) yield;
    barista.facing = 'down';
    yield* wait(1);
  }

  /** Seats are offered in turn, so that every one gets used. */
  private *findSeat(customer: Person): Script<[Seat, Surface]> {
    const { seats } = this.room;
    for (;;) {
      const seat = seats[this.nextSeat++ % seats.length];
      if (!seat.taker && seat.surface) {
        seat.taker = customer;
        return [seat, seat.surface];
      }
      yield;
    }
  }
}
