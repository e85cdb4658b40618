import { BufferGeometry, Matrix4, type Mesh, type MeshBasicMaterial, Object3D } from 'three';
import type { Silhouette } from '../objects/optionTypes.js';
import type { Context } from '../sort/Context.js';
import * as L from '../sort/layout.js';
import { measureBillboard, type Part } from '../sort/Part.js';
import { box } from '../sort/PartTable.js';
import { clipGeometry } from './clipGeometry.js';
import type { Pass } from './passes.js';
import type { Shading } from './Run.js';

interface StandIn {
  /** Inherits from the user's object, and so has its skeleton, morphs and instances. */
  mesh: Mesh;
  geometry: BufferGeometry;
  material: MeshBasicMaterial | null;
  /** What `geometry` was clipped from and to. */
  clipped: string;
}

const toView = new Matrix4();
const toWorld = new Matrix4();

/** Draws a user's mesh again in another way, without touching it: one slice of it, or flat for a silhouette. */
export class StandIns {
  private readonly pool: StandIn[] = [];
  private count = 0;

  constructor(
    private readonly context: Context,
    private readonly shading: Shading,
  ) {}

  /** The slice of a part that `slot` covers, at that slot's depth. */
  slice(part: Part, slot: number): Mesh {
    const { table } = this.context;
    const { mesh } = this.take(part, slot);
    toView.elements[14] += table.depth[slot] - table.place[slot * L.PLACE + L.Z];
    mesh.matrixWorld.multiplyMatrices(toWorld, toView);
    return mesh;
  }

  /** A part pressed flat at `depth`, in one colour. */
  flat(part: Part, slot: number, depth: number, pass: Pass, tint: Silhouette | null): Mesh {
    const standIn = this.take(part, slot);
    standIn.material ??= this.shading.createFlatMaterial();
    const { mesh, material } = standIn;
    const source = [mesh.material].flat()[0] as MeshBasicMaterial;
    const { elements } = toView;
    if (part.node.object.isSprite) elements.splice(0, 6, box[3] * 2, box[4] * 2, 0, 0, box[6] * 2, box[7] * 2);
    if (part.node.object.isSprite) for (const i of [0, 1]) elements[12 + i] += box[i];
    elements[2] = elements[6] = elements[10] = 0;
    elements[14] = depth;
    mesh.matrixWorld.multiplyMatrices(toWorld, toView);

    const hasHoles = source.transparent || source.alphaTest;
    const map = (hasHoles && source.map) || null;
    const alphaMap = (hasHoles && source.alphaMap) || null;
    const least = Math.max(source.transparent ? pass.cutoff : 0, source.alphaTest) / (hasHoles ? source.opacity : 1);
    const opacity = tint?.opacity ?? 1;
    if (material.map !== map || material.alphaMap !== alphaMap) material.needsUpdate = true;
    Object.assign(material, pass.state, { map, alphaMap, opacity, alphaTest: least * opacity });
    if (tint) material.color.copy(tint.color);
    for (const [name, value] of Object.entries({
      material,
      isSprite: false,
      isMesh: !('isLine' in mesh || 'isPoints' in mesh),
    })) {
      Object.defineProperty(mesh, name, { value, configurable: true });
    }
    return mesh;
  }

  /** Frees the stand-ins that this frame did not use. Called twice, it frees them all. */
  finish(): void {
    while (this.pool.length > this.count) free(this.pool.pop() as StandIn);
    this.count = 0;
  }

  /** Also leaves the part's world matrix in `toView`, turned to view axes, and a THREE.Sprite's quad in `box`. */
  private take(part: Part, slot: number): StandIn {
    const { view, table } = this.context;
    const object = part.node.object as Mesh;
    let standIn = this.pool[this.count];
    if (!standIn || Object.getPrototypeOf(standIn.mesh) !== object) {
      if (standIn) free(standIn);
      standIn = this.pool[this.count] = create(object);
    }
    this.count++;
    toWorld.makeBasis(view.right, view.up, view.back);
    part.node.writeWorld(toView).premultiply(toWorld.transpose());
    toWorld.transpose();
    if (part.node.object.isSprite) measureBillboard(part.node);

    const isSlice = slot !== (part.leader ?? part).slot && !part.node.object.isLine && !part.node.object.isPoints;
    if (isSlice) {
      const { elements } = toView;
      const across = part.node.object.isSprite ? [box[3] * 2, box[6] * 2, 0] : [elements[0], elements[4], elements[8]];
      const centre = part.node.object.isSprite ? box[0] : 0;
      const plane = [
        ...across,
        table.place[slot * L.PLACE + L.LEFT] - centre,
        table.place[slot * L.PLACE + L.RIGHT] - centre,
      ];
      const { id, attributes } = object.geometry;
      const clipped = [
        plane,
        id,
        Object.values(attributes).map((attribute) => (attribute as { version?: number }).version),
      ].join();
      if (clipped !== standIn.clipped) clipGeometry(object.geometry, standIn.geometry, plane);
      standIn.clipped = clipped;
    }
    const { mesh } = standIn;
    Object.defineProperty(mesh, 'geometry', {
      value: isSlice ? standIn.geometry : object.geometry,
      configurable: true,
    });
    for (const name of ['material', 'isSprite', 'isMesh']) Reflect.deleteProperty(mesh, name);
    return standIn;
  }
}

function create(object: Mesh): StandIn {
  const { onBeforeRender, onAfterRender } = Object3D.prototype;
  const own = {
    matrixWorld: new Matrix4(),
    children: [],
    frustumCulled: false,
    renderOrder: 0,
    onBeforeRender,
    onAfterRender,
  };
  const mesh = Object.create(object, Object.getOwnPropertyDescriptors(own));
  return { mesh, geometry: new BufferGeometry(), material: null, clipped: '' };
}

function free({ geometry, material }: StandIn): void {
  geometry.dispose();
  material?.dispose();
}
