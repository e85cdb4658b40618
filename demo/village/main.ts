import type { SpriteSorter } from 'three-sprite-sort';
import { Chance } from '../art/chance';
import { TOWNSFOLK } from '../art/people';
import { Obstacles } from '../game/Obstacles';
import { Person } from '../game/Person';
import { Player } from '../game/Player';
import { Stage } from '../game/Stage';
import { addDebugSwitch, addPauseSwitch } from '../game/switches';
import { wander } from '../game/wander';
import { addNavigation } from '../site/navigation';
import { Panel } from '../site/Panel';
import { Hen } from './Hen';
import { fadeTreetops, outlineUnderPointer } from './looks';
import { buildVillage, HEIGHT, HENS, VILLAGERS, WIDTH } from './map';

addNavigation('Village', 'demo/village');
const panel = new Panel(
  'Village',
  'Walk behind the trees, wade through the tall grass and jump the fences. Visit the campfire and the ghost. Whatever stands lower on the screen is in front.',
);

const stage = new Stage(WIDTH, HEIGHT, 0x1b4540);
// #region The world is a SpriteSorter. Whatever is added to it sorts by its feet; the ground lies outside it.
const world: SpriteSorter = stage.world;
const blowWind = buildVillage(stage);
const floor = new Obstacles(stage.scene, WIDTH, HEIGHT);
const villagers = VILLAGERS.map(([x, y], index) => new Person('villager', TOWNSFOLK[index], floor, x, y));
const hens = HENS.map(([x, y]) => new Hen(floor, x, y));
world.add(...villagers, ...hens);
// #endregion
const player = new Player(stage, floor, 318, 186);

const chance = new Chance(3);
const strolls = [
  ...villagers.map((villager) => wander(villager, 56, chance)),
  ...hens.map((hen) => wander(hen, 18, chance)),
];

const fade = fadeTreetops(world, player);
const outline = outlineUnderPointer(stage);

panel.toggle('Sorting', true, (on) => (world.enabled = on));
panel.choice('Mode', ['depth-offset', 'render-order'], (sortingMode) => (world.defaults = { sortingMode }));
panel.note('Both modes draw the same picture. The second needs no depth buffer.');
panel.toggle('invertSort', false, (on) => (world.invertSort = on));
addDebugSwitch(panel, stage);
addPauseSwitch(panel, stage);
player.reportTo(panel);

stage.run(player.at, (seconds) => {
  player.update(seconds);
  for (const stroll of strolls) stroll(seconds);
  blowWind(seconds);
  fade(seconds);
  outline();
});
