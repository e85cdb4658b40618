import { pack } from '../art/atlas';
import {
  drawBarrel,
  drawFence,
  drawFenceEnd,
  drawHouse,
  drawLampPost,
  drawSign,
  drawStall,
  drawWell,
} from '../art/buildings';
import { drawHearth } from '../art/fire';
import {
  drawAppleTree,
  drawBush,
  drawPine,
  drawPumpkin,
  drawRock,
  drawSunflower,
  drawTallGrass,
  drawTree,
} from '../art/nature';
import type { Pixels } from '../art/Pixels';
import { AMBER, BLOSSOM, BRICK, LEAF, SLATE, WHITE } from '../art/palette';
import { box } from '../game/Collider';
import type { PropKind } from '../game/Prop';

const tree = (name: string, picture: Pixels, shadow = 46): PropKind => ({
  name,
  art: pack(picture),
  shadow,
  blocks: box(10, 6),
  fades: true,
});
const bush = (flower?: number): PropKind => ({
  name: 'bush',
  art: pack(drawBush(flower)),
  shadow: 28,
  blocks: box(18, 6),
  low: true,
});

export const KINDS = {
  oak: tree('oak', drawTree(LEAF, 1)),
  cherry: tree('cherry tree', drawTree(BLOSSOM, 2)),
  maple: tree('maple', drawTree(AMBER, 3)),
  apple: tree('apple tree', drawAppleTree()),
  pine: tree('pine', drawPine(1), 34),
  bush: bush(),
  whiteBush: bush(WHITE),
  roseBush: bush(BLOSSOM[3]),
  boulder: { name: 'boulder', art: pack(drawRock(13)), shadow: 32, blocks: box(22, 9) },
  rock: { name: 'rock', art: pack(drawRock(7)), shadow: 20, blocks: box(10, 5), low: true },
  grass: { name: 'tall grass', art: pack(drawTallGrass(LEAF, 1)) },
  campfire: { name: 'campfire', art: pack(drawHearth()), blocks: box(16, 6), low: true },
  sunflower: { name: 'sunflower', art: pack(drawSunflower()), shadow: 10 },
  pumpkin: { name: 'pumpkin', art: pack(drawPumpkin()), shadow: 14 },
  redHouse: { name: 'house', art: pack(drawHouse(108, BRICK)), shadow: 116, blocks: box(96, 44) },
  blueHouse: { name: 'house', art: pack(drawHouse(92, SLATE)), shadow: 100, blocks: box(80, 44) },
  well: { name: 'well', art: pack(drawWell()), shadow: 34, blocks: box(24, 14, -4) },
  stall: { name: 'stall', art: pack(drawStall()), shadow: 56, blocks: box(46, 8) },
  fence: { name: 'fence', art: pack(drawFence()), blocks: box(16, 4), low: true },
  fenceEnd: { name: 'fence', art: pack(drawFenceEnd()), blocks: box(2, 12), low: true },
  sign: { name: 'sign', art: pack(drawSign()), shadow: 14, blocks: box(6, 4) },
  barrel: { name: 'barrel', art: pack(drawBarrel()), shadow: 18, blocks: box(10, 6) },
  lamp: { name: 'lamp post', art: pack(drawLampPost()), shadow: 10, blocks: box(2, 4) },
} satisfies Record<string, PropKind>;
