import { AdditiveBlending, BoxGeometry, Mesh, MeshBasicMaterial, Object3D } from 'three';
import { CUBE_FOOTPRINT, CUBE_HEIGHT, WALL_FOOTPRINT } from '../scenes/art.js';
import { PIECES } from '../scenes/simulation.js';
import { HABITS } from './habits.js';
import { playUnits } from './play-units.js';
import { createTextures, placeObject, TILT } from './three-stage.js';

const SWAY = `uniform float time, strength;
vec2 spriteOffset(vec2 corner, vec4 data) { return vec2(strength * sin((time + data.x) / 10.0) * corner.y, 0.0); }`;

/**
 * Plays a scene with full actors (Object3D, VisualRoot, SpriteMesh and SpriteSort), or with `bare` SpriteMeshes.
 * `equipped` adds a SortOrigin and a hidden collider mesh to each.
 * `movingMode` and `stillMode` set update modes; left out, every option has its default.
 * `habit` names one of `HABITS`.
 */
export function mountActors(library, stage, simulation, options) {
  const { bare = false, equipped = false, movingMode, stillMode, habit } = options;
  const { tilted, moverCount, flashing, swaying } = simulation.spec;
  const { SortGroup, SortOrigin, SpriteMesh, SpriteSort, SpriteSorter, UsePoint, VisualRoot } = library;
  const sorter = new SpriteSorter();
  stage.scene.add(sorter);
  const textures = createTextures(simulation);
  const frameOf = (id, piece) => simulation.sheets[simulation.sheetOf(id)].frames[simulation.frameOf(id, piece)];
  const wind = { time: { value: 0 }, strength: { value: 0 } };
  const sway = swaying && new library.SpriteEffect({ uniforms: wind, vertex: SWAY, padding: 3 });

  /** The sprites of the unit that is being built. */
  const created = [];
  function createSprite(id, piece) {
    const sprite = new SpriteMesh({ map: textures[simulation.sheetOf(id)], frame: frameOf(id, piece) });
    if (simulation.isAdditive(id)) sprite.blending = AdditiveBlending;
    if (flashing) sprite.flashColor = 0x000000;
    if (sway) Object.assign(sprite, { effect: sway, effectData: [id % 64] });
    created.push(sprite);
    return sprite;
  }
  const createActor = (parts, own) => new Object3D().add(new VisualRoot().add(...parts), new SpriteSort(own));

  function atOffset(object, kind, piece) {
    placeObject(object, ...PIECES[kind][piece]);
    return object;
  }

  const createParts = (id, kind) => PIECES[kind].map((_, piece) => atOffset(createSprite(id, piece), kind, piece));

  /** Guests are actors of their own in the sorter, so the game has to move them along with their hosts. */
  const seats = [];

  const collider = Object.assign(new Mesh(new BoxGeometry(), new MeshBasicMaterial()), { visible: false });

  const builders = {
    single(id) {
      if (bare) return createSprite(id, 0);
      const updateMode = simulation.moves(id) ? movingMode : stillMode;
      const actor = createActor([createSprite(id, 0)], updateMode && { updateMode });
      if (tilted) actor.rotation.x = TILT;
      if (id >= moverCount) actor.static = true;
      return equipped ? actor.add(new SortOrigin(), collider.clone()) : actor;
    },
    hatted: (id) => createActor(createParts(id, 'hatted')),
    dressed: (id) => createActor(createParts(id, 'dressed')),
    wall: (id) => createActor([createSprite(id, 0)], simulation.spec.footprints && { footprint: WALL_FOOTPRINT }),
    cube(id) {
      const cube = createActor([createSprite(id, 0)], { footprint: CUBE_FOOTPRINT, height: CUBE_HEIGHT });
      return Object.assign(cube, { static: true });
    },
    camp(id) {
      const members = PIECES.camp.map((_, piece) => atOffset(createActor([createSprite(id, piece)]), 'camp', piece));
      // Added front to back, so the group has to sort them.
      return new SortGroup().add(...members.reverse());
    },
    seat(id) {
      const usePoint = new UsePoint().add(atOffset(createSprite(id, 2), 'seat', 2));
      const guest = createActor([createSprite(id, 1)], { host: usePoint });
      const host = createActor([createSprite(id, 0), usePoint]);
      sorter.add(guest);
      seats.push({ host, guest });
      return host;
    },
  };

  const [guestX, guestY] = PIECES.seat[1];
  const stretch = tilted ? 1 / Math.cos(TILT) : 1;
  let eachFrame;
  const draw = playUnits(simulation, {
    spawn(id) {
      const node = builders[simulation.kindOf(id)](id);
      sorter.add(node);
      return { node, parts: created.splice(0) };
    },
    remove: ({ node }) => node.removeFromParent(),
    place: ({ node }, x, y) => placeObject(node, x, y * stretch),
    turn({ node }, angle, scale) {
      node.rotation.z = angle;
      node.scale.set(scale, scale, 1);
    },
    bob({ parts }, y) {
      parts[1].position.y = y;
    },
    lift({ node }, elevation) {
      node.children[1].elevation = elevation;
    },
    fade({ parts }, opacity) {
      parts[0].opacity = opacity;
    },
    flash({ parts }, amount) {
      parts[0].flash = amount;
    },
    pose({ parts }, id) {
      for (let piece = 0; piece < parts.length; piece++) {
        parts[piece].frame = frameOf(id, piece);
        parts[piece].flipX = simulation.isFlipped(id);
      }
    },
    render() {
      for (const { host, guest } of seats) placeObject(guest, host.position.x + guestX, host.position.y + guestY);
      wind.time.value = simulation.tick;
      wind.strength.value = simulation.isSettled ? 0 : 2.4;
      eachFrame?.();
      stage.render();
    },
  });
  eachFrame = HABITS[habit]?.({ ...stage, sorter, simulation });
  return { ...stage, draw, order: () => ({ hasSolids: simulation.spec.footprints || simulation.spec.cubes }) };
}
