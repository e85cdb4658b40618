import { BoxGeometry, Mesh, MeshBasicMaterial, Vector3 } from 'three';
import { solidTexture } from './art.js';

const UNIT = 16;

/** A 3D scene in world units, seen from 45 degrees, with the origin in the middle. `kind` is how its figures are drawn. */
export class Yard {
  constructor(createWorld, kind) {
    const view = { width: 208, height: 160, corner: [-104, -100], pixelsPerUnit: UNIT };
    this.world = createWorld({ ...view, plane: 'xz', tilt: 45, distance: 20 });
    this.kind = kind;
  }

  /** A box outside the sorter. */
  addBox([x, z], size, color) {
    const box = new Mesh(new BoxGeometry(...size), new MeshBasicMaterial({ color }));
    box.position.set(x, size[1] / 2, z);
    this.world.scene.add(box);
  }

  /** A figure of one colour that faces the camera. */
  addFigure([x, y, z], [width, height], color, settings) {
    const { world, kind } = this;
    const map = Object.assign(solidTexture(UNIT * width, UNIT * height, color), settings);
    if (kind === 'batch') {
      const batch = new world.lib.SpriteBatch({ map, billboard: true, pixelsPerUnit: UNIT }).rotateX(-Math.PI / 2);
      batch.addSprite({ x, y: -z, elevation: y });
      world.sorter.add(batch);
      return;
    }
    const options = { map, billboard: kind === 'billboard', alphaMode: kind.startsWith('soft') ? 'blended' : 'auto' };
    const actor = world.actor(
      0,
      0,
      /SpriteMesh|billboard/.test(kind) ? world.sprite(options) : world.userMesh(kind, map),
    );
    actor.position.set(x, y, z);
    if (kind === 'billboard') actor.rotation.set(0, 1, 0);
  }

  /** The pixel that is `up` units up the screen from a point. */
  pixelOf([x, y, z, up]) {
    const { camera, width, height } = this.world;
    const ndc = new Vector3(x, y, z).project(camera);
    return [Math.floor(((ndc.x + 1) / 2) * width), Math.floor(((1 - ndc.y) / 2) * height - up * UNIT)];
  }
}
