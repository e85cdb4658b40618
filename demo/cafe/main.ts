import { Obstacles } from '../game/Obstacles';
import { Stage } from '../game/Stage';
import { addDebugSwitch, addPauseSwitch } from '../game/switches';
import { addNavigation } from '../site/navigation';
import { Panel } from '../site/Panel';
import { Inspector } from './Inspector';
import { HEIGHT, Room, WIDTH } from './Room';
import { Service } from './Service';
import { Visit } from './Visit';

/** Seconds of trade before the page shows, so that it opens on a busy room. */
const HEAD_START = 66;

addNavigation('Café', 'demo/cafe');
const panel = new Panel(
  'Café',
  'Guests draw between the parts of their furniture, and drinks right after whatever holds them.',
);
const stage = new Stage(WIDTH, HEIGHT, 0x191722, 290);
const room = new Room(stage);
const floor = new Obstacles(stage.scene, WIDTH, HEIGHT);
const service = new Service(stage.world, room, floor);
const inspector = new Inspector(stage, panel);
const visit = new Visit(stage, floor, room.seats, inspector);
const { player } = visit;

const showHost = panel.reading('Player is a guest of');
addDebugSwitch(panel, stage);
addPauseSwitch(panel, stage);
player.reportTo(panel);

for (let time = 0; time < HEAD_START; time += 0.1) service.update(0.1);
const everyone = [player, ...service.people];

stage.run(player.at, (seconds) => {
  visit.update(seconds);
  service.update(seconds);
  room.update(seconds, everyone);
  inspector.update(player);
  showHost(room.furnitureUnder(player)?.name ?? 'nothing');
});
