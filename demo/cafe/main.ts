import type { Vector2 } from 'three';
import { Obstacles } from '../game/Obstacles';
import { Player } from '../game/Player';
import { Stage } from '../game/Stage';
import { addDebugSwitch, addPauseSwitch } from '../game/switches';
import { addNavigation } from '../site/navigation';
import { Panel } from '../site/Panel';
import { Inspector } from './Inspector';
import { HEIGHT, Room, WIDTH } from './Room';
import { Service } from './Service';

/** World units within which the player can take a seat. */
const REACH = 26;
/** Seconds of trade before the page shows, so that it opens on a busy room. */
const HEAD_START = 66;
/** A click on one of these, or on the bare floor, also walks there. */
const WALKABLE = ['rug', 'doorway'];

addNavigation('Café', 'demo/cafe/main.ts');
const panel = new Panel(
  'Café',
  'Go in at the door, and sit on a chair, the bench or the bed. Guests draw between the parts of their furniture, and drinks right after whatever holds them.',
);
const stage = new Stage(WIDTH, HEIGHT, 0x191722, 290);
const room = new Room(stage);
const floor = new Obstacles(stage.scene, WIDTH, HEIGHT);
const service = new Service(stage.world, room, floor);
const inspector = new Inspector(stage, panel);
const player: Player = new Player(stage, floor, 124, 20, { name: 'Sit', act: sitOrStand, point });
player.facing = 'up';

function standUp(): void {
  room.seats.find(({ taker }) => taker === player)?.leave(player);
}

function sitOrStand(): void {
  if (player.pose) {
    standUp();
    return;
  }
  const near = room.seats.filter(({ taker, position }) => !taker && position.distanceTo(player.at) < REACH);
  near.sort((a, b) => a.position.distanceTo(player.at) - b.position.distanceTo(player.at))[0]?.sit(player);
}

function point(ndc: Vector2, dragging: boolean): void {
  // A drag steers only if it began on the floor.
  const picked = dragging ? inspector.picked : inspector.pick(ndc);
  if (picked && !WALKABLE.includes(picked.name)) return;
  standUp();
  player.walkTo(stage.toWorld(ndc));
}

const showHost = panel.reading('Player is a guest of');
addDebugSwitch(panel, stage);
addPauseSwitch(panel, stage);
player.reportTo(panel);

for (let time = 0; time < HEAD_START; time += 0.1) service.update(0.1);
const everyone = [player, ...service.people];

stage.run(player.at, (seconds) => {
  if (player.controls.heading.lengthSq() > 0) standUp();
  player.update(seconds);
  service.update(seconds);
  room.update(seconds, everyone);
  inspector.update(player);
  showHost(room.furnitureUnder(player)?.name ?? 'nothing');
});
