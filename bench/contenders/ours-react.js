import { advance, createRoot, extend } from '@react-three/fiber';
import { createElement } from 'react';
import { Object3D } from 'three';
import { SpriteMesh, SpriteSort, SpriteSorter, VisualRoot } from 'three-sprite-sort/react';
import { HEIGHT, WIDTH } from '../scenes/catalogue.js';
import { playUnits } from './play-units.js';
import { createStage, createTextures, placeObject } from './three-stage.js';

/** Actors as React Three Fiber elements. They are moved through their refs, as its manual advises. */
export async function mount(simulation) {
  const stage = createStage(simulation);
  const [map] = createTextures(simulation);
  const Actor = extend(Object3D);
  const camera = Object.assign(stage.camera, { manual: true }).translateZ(5);
  const size = { width: WIDTH, height: HEIGHT, top: 0, left: 0 };
  const root = createRoot(stage.canvas);
  await root.configure({ gl: stage.renderer, camera, size, dpr: 1, flat: true, frameloop: 'never' });

  const actors = Array.from({ length: simulation.count }, (_, id) => {
    const sprite = createElement(SpriteMesh, { map, frame: simulation.sheets[0].frames[simulation.frameOf(id)] });
    return createElement(Actor, { key: id }, createElement(VisualRoot, null, sprite), createElement(SpriteSort));
  });
  const sorter = await new Promise((mounted) => root.render(createElement(SpriteSorter, { ref: mounted }, actors)));
  const draw = playUnits(simulation, {
    spawn: (id) => sorter.children[id],
    place: placeObject,
    render: () => advance(simulation.tick / 60),
  });
  return { ...stage, draw };
}
