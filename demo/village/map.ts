import { Chance } from '../art/chance';
import { drawMeadow, type Oval, type Point, Terrain } from '../art/terrain';
import { Collider } from '../game/Collider';
import { Prop } from '../game/Prop';
import type { Stage } from '../game/Stage';
import { lightFire } from './campfire';
import { haunt } from './ghost';
import { KINDS } from './kinds';
import { addSmoke, swayGrass } from './wind';

export const WIDTH = 640;
export const HEIGHT = 420;

type Kind = keyof typeof KINDS;

// biome-ignore format: a row for each kind
const PROPS: Partial<Record<Kind, Point[]>> = {
  redHouse: [[252, 246]],
  blueHouse: [[432, 252]],
  well: [[318, 206]],
  stall: [[352, 250]],
  oak: [[172, 268], [262, 72], [526, 214], [70, 132], [580, 84], [350, 326]],
  cherry: [[392, 158], [96, 236]],
  maple: [[506, 278], [104, 46], [318, 296]],
  apple: [[190, 188], [576, 250]],
  pine: [[128, 292], [384, 300], [520, 72], [540, 304], [60, 280], [210, 330], [452, 340], [404, 26]],
  bush: [[298, 62], [478, 232], [130, 232], [590, 160], [200, 84]],
  whiteBush: [[414, 112], [150, 244], [58, 180]],
  roseBush: [[292, 238], [398, 244], [520, 150]],
  boulder: [[508, 128], [100, 116]],
  rock: [[490, 176], [408, 92], [240, 186], [540, 112], [142, 214], [436, 92]],
  sign: [[346, 156], [112, 208]],
  barrel: [[310, 252], [482, 252]],
  lamp: [[274, 184], [378, 220]],
};
// biome-ignore format: a row for each track
const TRACKS: Point[][] = [
  [[-10, 186], [80, 194], [150, 206], [210, 214], [290, 200]],
  [[340, 200], [420, 212], [480, 200], [560, 186], [650, 196]],
  [[322, 190], [320, 140], [332, 90], [316, 40], [322, -10]],
  [[252, 246], [250, 208]],
  [[432, 252], [434, 210]],
];
// biome-ignore format: a list of places
export const VILLAGERS: Point[] = [[290, 204], [430, 206], [222, 212], [352, 232], [330, 120], [480, 214]];
// biome-ignore format: a list of places
export const HENS: Point[] = [[182, 150], [210, 128], [252, 176]];

const SQUARE: Oval = [320, 204, 50, 32];
const CAMPFIRE: Point = [294, 182];
const HAUNT: Point = [284, 104];
const POND: Oval = [452, 134, 42, 26];
const GARDEN = { left: 122, bottom: 104, columns: 7, rows: 5 };
// biome-ignore format: a list of places
const TALL_GRASS: Oval[] = [[274, 144, 26, 18], [372, 116, 24, 18], [456, 178, 20, 6], [560, 140, 26, 16], [70, 90, 30, 20]];

type Place = (kind: Kind, x: number, y: number) => Prop;

function plantGarden(place: Place, terrain: Terrain): void {
  const { left, bottom, columns, rows } = GARDEN;
  terrain.field(left + 16, bottom + 10, 56, 42);
  for (let column = 0; column < columns; column++) {
    place('fence', left + 8 + column * 16, bottom);
    if (column !== 5) place('fence', left + 8 + column * 16, bottom + rows * 12);
  }
  for (let row = 0; row < rows; row++)
    for (const x of [left, left + columns * 16]) place('fenceEnd', x, bottom + row * 12);
  for (let plant = 0; plant < 5; plant++) place('sunflower', left + 22 + plant * 11, bottom + 40 + (plant % 2) * 3);
  for (let plant = 0; plant < 5; plant++) place('pumpkin', left + 26 + plant * 9, bottom + 16 + (plant % 2) * 12);
}

function plantTallGrass(place: Place, [centerX, centerY, radiusX, radiusY]: Oval, chance: Chance): Prop[] {
  const tufts: Prop[] = [];
  for (let y = -radiusY; y <= radiusY; y += 6) {
    const reach = Math.round(radiusX * Math.sqrt(1 - (y / (radiusY + 3)) ** 2));
    for (let x = -reach; x <= reach; x += 12)
      tufts.push(place('grass', centerX + x + chance.whole(-2, 3), centerY + y + chance.whole(-1, 2)));
  }
  return tufts;
}

/** Woods all round, with gaps where the tracks leave. */
function plantWoods(place: Place, chance: Chance): void {
  const plant = (x: number, y: number) =>
    place(
      chance.oneOf(['pine', 'pine', 'pine', 'oak', 'oak', 'maple']),
      x + chance.whole(-6, 7),
      y + chance.whole(-7, 8),
    );
  for (let x = 10; x < WIDTH; x += 36) {
    plant(x, HEIGHT - 52);
    plant(x + 18, HEIGHT - 24);
    if (Math.abs(x - 320) > 36) plant(x, -6);
  }
  for (let y = 30; y < HEIGHT - 70; y += 34) if (Math.abs(y - 176) > 40) for (const x of [14, WIDTH - 14]) plant(x, y);
}

/** Fills the stage with everything that stays put. Returns the update of what moves by itself. */
export function buildVillage(stage: Stage): (seconds: number) => void {
  const chance = new Chance(11);
  const terrain = new Terrain(drawMeadow(WIDTH, HEIGHT));
  const place: Place = (kind, x, y) => {
    const prop = new Prop(KINDS[kind], x, y);
    // These never move, so one reading of the origin is enough.
    prop.sort.updateMode = 'once';
    stage.world.add(prop);
    return prop;
  };

  for (const [kind, places] of Object.entries(PROPS)) for (const [x, y] of places) place(kind as Kind, x, y);
  plantWoods(place, chance);
  plantGarden(place, terrain);
  const tufts = TALL_GRASS.flatMap((patch) => plantTallGrass(place, patch, chance));

  terrain.paths(TRACKS);
  terrain.square(SQUARE);
  terrain.pond(POND);
  stage.addGround(terrain.picture);
  const [pondX, pondY, radiusX, radiusY] = POND;
  const shore = Array.from({ length: 16 }, (_, index): Point => {
    const angle = (index / 8) * Math.PI;
    return [pondX + Math.cos(angle) * radiusX, pondY + Math.sin(angle) * (radiusY + 1)];
  });
  stage.scene.add(new Collider(shore));

  const movers = [
    swayGrass(tufts),
    lightFire(place('campfire', ...CAMPFIRE)),
    haunt(stage.world, ...HAUNT),
    ...stage.world.children.filter(({ name }) => name === 'house').map((house) => addSmoke(house as Prop)),
  ];
  let time = 0;
  return (seconds) => {
    time += seconds;
    for (const move of movers) move(time);
  };
}
