import {
  type BufferGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  OctahedronGeometry,
  TorusGeometry,
} from 'three';
import { SortOrigin, SpriteSort, VisualRoot } from 'three-sprite-sort';
import { Collider } from '../game/Collider';

const STONE = new MeshLambertMaterial({ color: 0xbfc5c9, emissive: 0x24222e, flatShading: true });
const BRASS = new MeshLambertMaterial({ color: 0xf2b141, emissive: 0x5a3410, flatShading: true });
const CRYSTAL = new MeshLambertMaterial({ color: 0x78c8dc, emissive: 0x1c7fa0, flatShading: true });
const HUB_HEIGHT = 42;

const part = (geometry: BufferGeometry, material: MeshLambertMaterial, height: number) =>
  new Mesh(geometry, material).translateY(height);

/** An ordinary three.js model. Under a `VisualRoot` it sorts as one piece, and its rings still hide each other. */
export class Orrery extends Object3D {
  readonly sort = new SpriteSort();
  private readonly spinners = [
    ...[21, 17, 13].map((radius) => part(new TorusGeometry(radius, 1.7, 5, 20), BRASS, HUB_HEIGHT)),
    part(new OctahedronGeometry(7).scale(1, 1.4, 1), CRYSTAL, HUB_HEIGHT),
  ];

  constructor(x: number, y: number) {
    super();
    this.name = 'orrery';
    this.position.set(x, y, 0);
    const model = new Group().add(
      part(new CylinderGeometry(18, 20, 5, 8), STONE, 2.5),
      part(new CylinderGeometry(6, 10, 13, 8), STONE, 11),
      part(new CylinderGeometry(9, 6, 4, 8), BRASS, 19),
      ...this.spinners,
    );
    // Tipped by the angle from which 2:1 isometric art is seen.
    model.rotation.x = Math.PI / 6;
    const collider = new Collider([
      [-19, -4],
      [0, -11],
      [19, -4],
      [19, 4],
      [0, 11],
      [-19, 4],
    ]);
    // #region A 3D model sorts as any actor does.
    this.add(new VisualRoot().add(model), new SortOrigin(), this.sort, collider);
    // #endregion
    this.update(1);
  }

  update(seconds: number): void {
    const [outer, middle, inner, crystal] = this.spinners;
    outer.rotation.y += seconds * 0.5;
    middle.rotation.x += seconds * 0.9;
    inner.rotation.y -= seconds * 1.2;
    inner.rotation.x += seconds * 0.4;
    crystal.rotation.y += seconds;
  }
}
