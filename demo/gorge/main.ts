import { Vector2 } from 'three';
import { pack } from '../art/atlas';
import { drawGull, paintRiver } from '../art/cliffs';
import { TOWNSFOLK } from '../art/people';
import { drawMeadow, type Point } from '../art/terrain';
import { Person } from '../game/Person';
import { Player } from '../game/Player';
import { Prop } from '../game/Prop';
import { Stage } from '../game/Stage';
import { addDebugSwitch, addPauseSwitch } from '../game/switches';
import { addNavigation } from '../site/navigation';
import { Panel } from '../site/Panel';
import { Footing } from './Footing';
import { buildLand, CLIFF, HEIGHT, RIVER, WIDTH } from './land';

/** Each starts at its first point, on its level, and goes round the rest for ever. */
// biome-ignore format: a row for each walker
const ROUNDS: [number, Point[]][] = [
  [CLIFF, [[180, 160], [322, 160], [322, 56], [322, 160], [100, 160], [100, 50], [100, 160]]],
  [CLIFF, [[250, 170], [80, 170], [360, 170]]],
  [0, [[176, 176], [176, 60], [176, 270]]],
  [0, [[240, 140], [240, 270], [240, 40]]],
];
const WINGS = [true, false].map((flap) => pack(drawGull(flap)));

addNavigation('Gorge', 'demo/gorge');
const panel = new Panel(
  'Gorge',
  'Take the stairs, cross the bridge and climb down the blocks, or follow the river under it. The game only says what level each walker stands on. Switch Height off to see a plain y-sort.',
);
const stage = new Stage(WIDTH, HEIGHT, 0x1b4540, 340);
stage.addGround(paintRiver(drawMeadow(WIDTH, HEIGHT), RIVER.middle, RIVER.halfWidth));
const useHeights = buildLand(stage.world);

const footings = [0, ...ROUNDS.map(([level]) => level)].map((level) => new Footing(level));
const player = new Player(stage, footings[0], 100, 56);
const folk = ROUNDS.map(
  ([, [start]], index) => new Person('villager', TOWNSFOLK[index], footings[index + 1], ...start),
);
const gull = new Prop({ name: 'gull', art: WINGS[0] }, 0, 0);
stage.world.add(...folk, gull);

panel.toggle('Height', true, useHeights);
panel.toggle('Silhouette', true, (on) => (player.sort.silhouette = on ? { color: 0x3d8bff, opacity: 0.75 } : null));
addDebugSwitch(panel, stage);
addPauseSwitch(panel, stage);
const showElevation = panel.reading('Elevation');
player.reportTo(panel);

let time = 0;
stage.run(player.at, (seconds) => {
  time += seconds;
  player.update(seconds);
  for (const [index, person] of folk.entries()) {
    if (person.route.length === 0) person.route = ROUNDS[index][1].map((corner) => new Vector2(...corner));
    person.update(seconds);
  }
  gull.position.set(Math.round(210 + 110 * Math.cos(time / 3)), Math.round(150 + 60 * Math.sin(time / 3)), 0);
  Object.assign(gull.sprite, { frame: WINGS[Math.floor(time * 4) % 2].frame, flipX: Math.sin(time / 3) > 0 });

  // #region Each walker says what level it stands on. No layer is ever switched.
  for (const [index, walker] of [player, ...folk].entries()) walker.sort.elevation = footings[index].stepTo(walker.at);
  gull.sort.elevation = Math.round(64 + 8 * Math.sin(time));
  // #endregion
  showElevation(`${player.sort.elevation}`);
});
