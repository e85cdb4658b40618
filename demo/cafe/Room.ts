import type { Object3D } from 'three';
import { pack } from '../art/atlas';
import { drawLampPost } from '../art/buildings';
import { drawBed, drawBench, drawChair, drawCounter, drawTable, drawTray } from '../art/furniture';
import * as interior from '../art/interior';
import { drawBush } from '../art/nature';
import type { Pixels } from '../art/Pixels';
import { AMBER, BLOSSOM, BRICK, LEAF, type Ramp, SLATE, TEAL } from '../art/palette';
import type { Point } from '../art/terrain';
import { box, Collider } from '../game/Collider';
import { type Person, VIEWS } from '../game/Person';
import { LAYERS, Prop, type PropKind } from '../game/Prop';
import type { Stage } from '../game/Stage';
import type { Facing } from '../game/Walker';
import { Furniture, Seat } from './furniture';

export const WIDTH = 332;
export const HEIGHT = 226;
const STREET_WALL = 36;
const BACK_WALL = HEIGHT - 52;
const DOOR_X = 112;
const TABLE_TOP = 12;
const FLAMES = [0, 1, 2].map((flicker) => pack(interior.drawFireplace(flicker)));

/** For each way that a sitter faces: where the chair stands from its table, where their feet go, and where their cup does. */
const CHAIRS: Record<Facing, { stands: Point; feet: Point; cup: Point }> = {
  down: { stands: [0, 17], feet: [0, 2], cup: [2, 1] },
  left: { stands: [27, 3], feet: [1, 4], cup: [9, -2] },
  up: { stands: [0, -21], feet: [0, 6], cup: [-2, -4] },
  right: { stands: [-27, 3], feet: [-1, 4], cup: [-8, -2] },
};

/** The café's walls and furniture. */
export class Room {
  readonly seats: Seat[] = [];
  readonly counter = new Furniture(
    { name: 'counter', front: 'counter top', blocks: box(98, 46) },
    drawCounter(),
    [[0, 16]],
    56,
    132,
  );
  private readonly doorway = new Furniture(
    { name: 'doorway', front: 'door frame' },
    interior.drawDoorway(),
    [[0, 0]],
    DOOR_X,
    STREET_WALL,
  );
  private readonly fireplace: Prop;
  private time = 0;

  constructor(private readonly stage: Stage) {
    stage.addGround(interior.drawFloor(WIDTH, HEIGHT, STREET_WALL));
    this.buildWalls();
    stage.world.add(this.counter, this.doorway);
    this.fireplace = new Prop({ name: 'fireplace', art: FLAMES[0], blocks: box(42, 8) }, 206, BACK_WALL - 2);
    stage.world.add(this.fireplace);
    this.layTable(182, 86, BRICK);
    this.layTable(278, 86, SLATE);
    this.furnishFireside();

    for (const [x, y] of [
      [18, 58],
      [122, 166],
      [246, 166],
    ]) {
      this.place('plant', interior.drawHousePlant(), x, y, { shadow: 14, blocks: box(8, 5) });
    }
    for (const x of [36, 66, 160, 226, 292])
      this.place('bush', drawBush(BLOSSOM[3]), x, STREET_WALL - 4, { shadow: 28, blocks: box(18, 6) });
    this.place('lamp post', drawLampPost(), 192, 18, { shadow: 10, blocks: box(2, 4) });
  }

  /** Makes those who stand in the doorway its guests: in front of the threshold, and behind the frame. */
  update(seconds: number, people: Person[]): void {
    const [place] = this.doorway.places;
    for (const { at, sort } of people) {
      if (Math.abs(at.x - DOOR_X) < 14 && at.y >= STREET_WALL - 1 && at.y < STREET_WALL + 14) sort.host = place;
      else if (sort.host === place) sort.host = null;
    }
    this.time += seconds;
    this.fireplace.sprite.frame = FLAMES[Math.floor(this.time * 6) % FLAMES.length].frame;
  }

  furnitureUnder({ sort }: Person): Object3D | undefined {
    return this.stage.world.children.find(
      (prop) => prop instanceof Furniture && prop.places.some((place) => place === sort.host),
    );
  }

  private place(name: string, picture: Pixels, x: number, y: number, rest: Partial<PropKind> = {}): Prop {
    const prop = new Prop({ name, art: pack(picture), ...rest }, x, y);
    this.stage.world.add(prop);
    return prop;
  }

  private buildWalls(): void {
    const wall = this.place('wall', interior.drawBackWall(WIDTH - 12), WIDTH / 2, BACK_WALL, {
      blocks: box(WIDTH, 54),
    });
    const hang = (name: string, picture: Pixels, x: number, height: number) => {
      this.place(name, picture, x, BACK_WALL + height).sort.host = wall;
    };
    hang('shelf', interior.drawShelf(), 32, 19);
    hang('menu', interior.drawMenu(), 78, 18);
    hang('clock', interior.drawClock(), 110, 28);
    hang('window', interior.drawWindow(), 136, 21);
    hang('painting', interior.drawPainting(LEAF), 168, 21);
    hang('wall lamp', interior.drawWallLamp(), 238, 25);
    hang('window', interior.drawWindow(), 264, 21);
    hang('painting', interior.drawPainting(AMBER), 302, 22);

    for (const [left, right] of [
      [0, DOOR_X - 20],
      [DOOR_X + 20, WIDTH],
    ]) {
      this.place('street wall', interior.drawLowWall(right - left), (left + right) / 2, STREET_WALL, {
        blocks: box(right - left + 12, 12),
      });
    }
    for (const x of [3, WIDTH - 3]) this.stage.scene.add(new Collider(box(8, HEIGHT, STREET_WALL)).translateX(x));
  }

  private layRug(x: number, y: number, width: number, height: number, dye: Ramp): void {
    this.place('rug', interior.drawRug(width, height, dye), x, y).sort.sortLayer = LAYERS.rug;
  }

  /** A table on a rug, with a chair on each side. Cups stand on a tray, which stands on the table. */
  private layTable(x: number, y: number, dye: Ramp): void {
    this.layRug(x, y + 1, 88, 58, dye);
    const table = this.place('table', drawTable(36), x, y, { shadow: 32, blocks: box(30, 20, -8) });
    const tray = this.place('tray', drawTray(), x, y + TABLE_TOP);
    tray.sort.host = table;
    for (const facing of ['down', 'left', 'up', 'right'] as const) {
      const { stands, feet, cup } = CHAIRS[facing];
      const kind = { name: 'chair', front: "chair's back", shadow: 18, blocks: box(10, 7, 0) };
      const chair = new Furniture(
        kind,
        drawChair(VIEWS[facing]),
        [feet],
        x + stands[0],
        y + stands[1],
        facing === 'left',
      );
      this.stage.world.add(chair);
      this.seats.push(
        new Seat(chair, chair.places[0], facing, { host: tray, at: [x + cup[0], y + TABLE_TOP + cup[1]] }),
      );
    }
  }

  private furnishFireside(): void {
    const sideTable = (x: number, y: number) => ({
      host: this.place('side table', drawTable(18), x, y, { shadow: 16, blocks: box(10, 6) }),
      at: [x, y + TABLE_TOP - 2] as const,
    });
    this.layRug(206, 148, 64, 36, TEAL);
    const bench = new Furniture(
      { name: 'bench', front: 'backrest', blocks: box(38, 8, 0) },
      drawBench(),
      [
        [-10, 7],
        [10, 7],
      ],
      206,
      132,
    );
    const bed = new Furniture(
      { name: 'bed', front: 'blanket', blocks: box(28, 38, 0) },
      drawBed(),
      [[0, 16]],
      308,
      136,
    );
    this.stage.world.add(bench, bed);
    this.seats.push(
      new Seat(bench, bench.places[0], 'up', null),
      new Seat(bench, bench.places[1], 'up', sideTable(238, 136)),
      new Seat(bed, bed.places[0], 'down', null, 'stand'),
    );
    sideTable(282, 160);
  }
}
