import { Vector2 } from 'three';
import { SpriteMesh } from 'three-sprite-sort';
import { GUARD } from '../art/people';
import type { Point } from '../art/terrain';
import { Obstacles } from '../game/Obstacles';
import { Person } from '../game/Person';
import { Player } from '../game/Player';
import { Prop } from '../game/Prop';
import { Stage } from '../game/Stage';
import { addDebugSwitch, addPauseSwitch } from '../game/switches';
import { addNavigation } from '../site/navigation';
import { Panel } from '../site/Panel';
import { buildGrounds, type Diagonal, HEIGHT, onGrid, WIDTH } from './grounds';
import { addMoonlight, Lamp } from './lights';
import { Orrery } from './Orrery';

/** Grid corners of the guards' rounds: one hugs the long wall, and one circles the orrery. */
// biome-ignore format: a row for each round
const ROUNDS: Point[][] = [
  [[3.5, 10.6], [11.8, 10.6], [11.8, 9.2], [2.2, 9.2], [2.2, 10.6]],
  [[6, 4.7], [6, 7.4], [8.9, 7.4], [8.9, 4.7]],
];

addNavigation('Courtyard', 'demo/courtyard');
const panel = new Panel(
  'Courtyard',
  'No draw order can show these: a wall that you pass in front of at one end and behind at the other, fences that cross, a model among sprites. Switch each off to see what it does.',
);
const stage = new Stage(WIDTH, HEIGHT, 0x0d1430, 340);
const { walls, fences, lampPosts } = buildGrounds(stage);
const orrery = new Orrery(...onGrid(7.5, 6));
stage.world.add(orrery);

const floor = new Obstacles(stage.scene, WIDTH, HEIGHT);
// The player starts behind the near end of the long wall, where one sort value for the wall would be wrong.
const player = new Player(stage, floor, ...onGrid(8.8, 8.4));
const guards = ROUNDS.map((round) => new Person('guard', GUARD, floor, ...onGrid(...round[0])));
stage.world.add(...guards);

// Everything so far takes the light, but for shadows and window panes. The lamps shine by themselves.
for (const { sprite } of stage.world.children.filter((actor) => actor instanceof Prop)) {
  sprite.traverse((layer) => {
    if (layer instanceof SpriteMesh) layer.lit = true;
  });
}
addMoonlight(stage.scene);
for (const post of lampPosts) new Lamp(post, 2.2, 72).place(0, 34, 0.1);
const lantern = new Lamp(player, 4.2, 120);

// #region Each wall has the line on which it meets the ground as its footprint.
const useFootprints = (diagonals: Diagonal[]) => (on: boolean) => {
  for (const { sort, groundLine } of diagonals) sort.footprint = on ? groundLine : null;
};
// #endregion
panel.toggle('Wall footprints', true, useFootprints(walls));
panel.toggle('Fence footprints', true, useFootprints(fences));
panel.toggle('Lantern', true, (on) => (lantern.on = on));
panel.toggle('3D prop sorted', true, (on) => (orrery.sort.enabled = on));
// #region The player shows through whatever hides them.
panel.toggle('Silhouette', true, (on) => (player.sort.silhouette = on ? { color: 0x3d8bff, opacity: 0.75 } : null));
// #endregion
addDebugSwitch(panel, stage);
addPauseSwitch(panel, stage);
player.reportTo(panel);

stage.run(player.at, (seconds) => {
  player.update(seconds);
  lantern.carry(player);
  orrery.update(seconds);
  for (const [index, guard] of guards.entries()) {
    if (guard.route.length === 0) guard.route = ROUNDS[index].map((corner) => new Vector2(...onGrid(...corner)));
    guard.update(seconds);
  }
});
