import { Vector3 } from 'three';
import { SpriteBatch, SpriteMesh } from 'three-sprite-sort';
import { pack, sheet } from '../art/atlas';
import { Chance } from '../art/chance';
import { drawBush, drawCypress, drawPine, drawTallGrass, drawTree } from '../art/nature';
import { AMBER, BLOSSOM, LEAF, WHITE } from '../art/palette';
import { GUARD, TOWNSFOLK } from '../art/people';
import { drawMeadow, Terrain } from '../art/terrain';
import { Obstacles } from '../game/Obstacles';
import { Person } from '../game/Person';
import { Stage } from '../game/Stage';
import { addPauseSwitch } from '../game/switches';
import { wander } from '../game/wander';
import { addNavigation } from '../site/navigation';
import { Panel } from '../site/Panel';
import { createWall } from './walls';

const SIZE = 260;
const MIDDLE = new Vector3(SIZE / 2, SIZE / 2, 0);
const TOWER = 48;
/** Each is x, y, width, depth and height. */
// biome-ignore format: a list of boxes
const WALLS = [[176, 176, 26, 26, TOWER], [124, 180, 78, 8, 30], [180, 134, 8, 58, 18], [104, 84, 52, 8, 12], [82, 112, 8, 48, 24], [176, 86, 12, 12, 36]];
const TREES = [drawPine(1), drawTree(LEAF, 1), drawCypress(), drawTree(AMBER, 3), drawTree(BLOSSOM, 2)].map(pack);
const UNDERGROWTH = [drawTallGrass(LEAF, 0), drawTallGrass(LEAF, 1), drawBush(WHITE)].map(pack);

addNavigation('Ruins', 'demo/ruins');
const panel = new Panel(
  'Ruins',
  'Flat sprites among 3D walls, under a tilted camera. Drag to turn it. The sprites face the camera by themselves, and never lean into the wall behind them.',
);
const stage = new Stage(SIZE, SIZE, 0x1b4540, 280);
const terrain = new Terrain(drawMeadow(SIZE, SIZE));
terrain.square([MIDDLE.x, MIDDLE.y, 44, 44]);
stage.addGround(terrain.picture);

const chance = new Chance(4);
// #region The walls stay outside the sorter. The plants are one batch of billboards.
stage.scene.add(...WALLS.map(createWall));
const plants = new SpriteBatch({ map: sheet, billboard: true });
stage.world.add(plants);
// #endregion
for (let index = 0; index < 56; index++) {
  const isTree = index % 7 === 0;
  const { frame, anchor } = isTree ? TREES[index % TREES.length] : chance.oneOf(UNDERGROWTH);
  const [angle, reach] = [(index * Math.PI) / 28, chance.between(isTree ? 112 : 90, 122)];
  plants.addSprite({ x: MIDDLE.x + reach * Math.cos(angle), y: MIDDLE.y + reach * Math.sin(angle), frame, anchor });
}

const floor = new Obstacles(stage.scene, SIZE, SIZE);
const folk = TOWNSFOLK.map(
  (look, index) => new Person('visitor', look, floor, 100 + 8 * index, 168 - 26 * (index % 3)),
);
const guard = new Person('guard', GUARD, floor, 176, 176);
// #region So are the people, but for their shadows. The guard stands on the tower.
for (const person of [...folk, guard]) {
  person.sprite.traverse((layer) => layer instanceof SpriteMesh && Object.assign(layer, { billboard: true }));
  stage.world.add(person);
}
guard.sort.elevation = TOWER;
// #endregion
const strolls = folk.map((person) => wander(person, 60, chance));

let [angle, tilt, isOrbiting] = [-0.5, 0, true];
panel.toggle('Orbit', true, (on) => (isOrbiting = on));
panel.slider('Tilt', { values: [30, 40, 50, 60], start: 40, format: (degrees) => `${degrees}°` }, (degrees) => {
  tilt = (degrees * Math.PI) / 180;
});
addPauseSwitch(panel, stage);
const showAngle = panel.reading('Camera');
stage.element.addEventListener('pointermove', ({ buttons, movementX }) => (angle -= buttons ? movementX / 150 : 0));

stage.camera.up.set(0, 0, 1);
stage.run(null, (seconds) => {
  if (isOrbiting) angle += seconds / 5;
  const { camera } = stage;
  camera.position.set(Math.sin(angle), -Math.cos(angle), Math.tan(tilt)).setLength(600).add(MIDDLE);
  camera.lookAt(MIDDLE);
  for (const person of folk) person.viewAngle = angle;
  for (const stroll of strolls) stroll(seconds);
  showAngle(`${Math.round((angle * 180) / Math.PI)}°`);
});
