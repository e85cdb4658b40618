import { BoxGeometry, Mesh, MeshBasicMaterial, Object3D } from 'three';
import { WALL_FOOTPRINT } from '../scenes/art.js';
import { PIECES } from '../scenes/simulation.js';
import { playUnits } from './play-units.js';
import { createTextures, placeObject } from './three-stage.js';

/**
 * Plays a scene with full actors (Object3D, VisualRoot, SpriteMesh and SpriteSort), or with `bare` SpriteMeshes.
 * `equipped` adds a SortOrigin and a hidden collider mesh to each.
 * `movingMode` and `stillMode` set update modes; left out, every option has its default.
 */
export function mountActors(library, stage, simulation, { bare = false, equipped = false, movingMode, stillMode }) {
  const { SortGroup, SortOrigin, SpriteMesh, SpriteSort, SpriteSorter, UsePoint, VisualRoot } = library;
  const sorter = new SpriteSorter();
  stage.scene.add(sorter);
  const textures = createTextures(simulation);
  const frameOf = (id, piece) => simulation.sheets[simulation.sheetOf(id)].frames[simulation.frameOf(id, piece)];
  const createSprite = (id, piece) =>
    new SpriteMesh({ map: textures[simulation.sheetOf(id)], frame: frameOf(id, piece) });
  const createActor = (parts, options) => new Object3D().add(new VisualRoot().add(...parts), new SpriteSort(options));

  function atOffset(object, kind, piece) {
    placeObject(object, ...PIECES[kind][piece]);
    return object;
  }

  /** Guests are actors of their own in the sorter, so the game has to move them along with their hosts. */
  const seats = [];

  const collider = Object.assign(new Mesh(new BoxGeometry(), new MeshBasicMaterial()), { visible: false });

  const builders = {
    single(id) {
      if (bare) return createSprite(id, 0);
      const updateMode = simulation.moves(id) ? movingMode : stillMode;
      const actor = createActor([createSprite(id, 0)], updateMode && { updateMode });
      return equipped ? actor.add(new SortOrigin(), collider.clone()) : actor;
    },
    dressed: (id) => createActor(PIECES.dressed.map((_, piece) => atOffset(createSprite(id, piece), 'dressed', piece))),
    wall: (id) => createActor([createSprite(id, 0)], simulation.spec.footprints && { footprint: WALL_FOOTPRINT }),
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
  const draw = playUnits(simulation, {
    spawn(id) {
      const node = builders[simulation.kindOf(id)](id);
      sorter.add(node);
      return node;
    },
    remove: (node) => node.removeFromParent(),
    place: placeObject,
    pose(actor, id) {
      const parts = actor.children[0].children;
      for (let piece = 0; piece < parts.length; piece++) {
        parts[piece].frame = frameOf(id, piece);
        parts[piece].flipX = simulation.isFlipped(id);
      }
    },
    render() {
      for (const { host, guest } of seats) placeObject(guest, host.position.x + guestX, host.position.y + guestY);
      stage.render();
    },
  });
  return { ...stage, draw };
}
