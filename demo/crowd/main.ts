import { Mesh, MeshBasicMaterial, PlaneGeometry, RepeatWrapping } from 'three';
import { SpriteMesh } from 'three-sprite-sort';
import { pack, toTexture } from '../art/atlas';
import { drawMarker } from '../art/people';
import { drawMeadow } from '../art/terrain';
import type { Floor } from '../game/Obstacles';
import { Player } from '../game/Player';
import { LAYERS } from '../game/Prop';
import { Stage } from '../game/Stage';
import { addPauseSwitch } from '../game/switches';
import { addNavigation } from '../site/navigation';
import { Panel } from '../site/Panel';
import { Crowd } from './Crowd';
import { Forest } from './Forest';
import { FrameMeter } from './FrameMeter';

const COUNTS = [1e3, 2e3, 5e3, 1e4, 2e4, 5e4, 1e5, 2e5, 5e5, 1e6];
const START = 5e3;
const FOREST_SHARE = 0.2;
const MEADOW_TILE = 256;
const MEADOW_TILES = 192;

addNavigation('Crowd', 'demo/crowd');
const panel = new Panel(
  'Crowd',
  'Two SpriteBatches, one of trees and one of walkers, sort sprite by sprite with each other and with the player. A larger count is denser, and is seen from further off.',
);
const stage = new Stage(0, 0, 0x1b4540);

const map = toTexture(drawMeadow(MEADOW_TILE, MEADOW_TILE));
map.wrapS = map.wrapT = RepeatWrapping;
map.repeat.setScalar(MEADOW_TILES);
const side = MEADOW_TILE * MEADOW_TILES;
stage.scene.add(new Mesh(new PlaneGeometry(side, side).translate(0, 0, -1), new MeshBasicMaterial({ map })));

// #region Both batches go in the sorter. Each of their sprites then sorts with the others, and with the player.
const forest = new Forest();
const crowd = new Crowd();
stage.world.add(forest.batch, crowd.batch);
// #endregion

const openGround: Floor = {
  isFree: (x, y) => Math.max(Math.abs(x), Math.abs(y)) <= stage.bounds.max.x,
  findRoute: (_from, to) => [to.clone().clamp(stage.bounds.min, stage.bounds.max)],
};
const player = new Player(stage, openGround, 0, 0);
player.sort.silhouette = { color: 0xffe27a, opacity: 0.75 };
player.sprite.add(new SpriteMesh({ ...pack(drawMarker()), sortLayer: LAYERS.air }).translateY(27));

const thousands = (value: number) => value.toLocaleString('en');
const zoomOut = panel.slider(
  'Zoom out',
  { values: [1, 2, 4, 8, 16, 32], start: 1, format: (times) => `${times}×` },
  (times) => stage.setZoom(1 / times),
);

function build(count: number): void {
  // Square world units for each sprite.
  const room = 600 * (START / count) ** 0.25;
  const reach = Math.round(Math.sqrt(count * room) / 2);
  const plants = Math.round(count * FOREST_SHARE);
  forest.plant(plants, reach);
  crowd.gather(count - plants, reach);
  stage.bounds.min.setScalar(-reach);
  stage.bounds.max.setScalar(reach);
  player.at.clamp(stage.bounds.min, stage.bounds.max);
  player.route = [];
  zoomOut(2 ** Math.max(0, Math.floor(Math.log2(count / START) / 2)));
  stage.say('');
}

panel.slider('Count', { values: COUNTS, start: START, format: thousands }, (count) => {
  stage.say(`Building ${thousands(count)} sprites…`);
  // Building holds the page up, so the notice is painted first.
  requestAnimationFrame(() => setTimeout(build, 0, count));
});
addPauseSwitch(panel, stage);

const meter = new FrameMeter(panel.reading('Frame time'), panel.reading('Main thread'));
const showDrawCalls = panel.reading('Draw calls');
const showSprites = panel.reading('Batch sprites');
player.reportTo(panel);

stage.run(
  player.at,
  (seconds) => {
    meter.begin();
    player.update(seconds);
    crowd.update(seconds, stage.camera);
  },
  () => {
    meter.end();
    showDrawCalls(`${stage.renderer.info.render.calls}`);
    showSprites(thousands(forest.batch.count + crowd.batch.count));
  },
);
