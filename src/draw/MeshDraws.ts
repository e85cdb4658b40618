import {
  BufferGeometry,
  Color,
  LessEqualDepth,
  Matrix4,
  type Mesh,
  type MeshBasicMaterial,
  type Object3D,
  Vector2,
} from 'three';
import { NONE } from '../data/growth.js';
import { FAINTEST } from '../data/Sprite.js';
import { FLAT } from '../depth/meshes.js';
import { ACROSS, FLASH, LOOK_SIZE, Row, SHAPE_SIZE, TINT, UP } from '../list/DrawList.js';
import type { Sequence } from '../list/Sequence.js';
import { dotAt } from '../list/View.js';
import type { Silhouette } from '../objects/lookTypes.js';
import { clipGeometry } from './clipGeometry.js';
import type { DrawQueue } from './DrawQueue.js';
import { Heirs } from './Heirs.js';
import type { Pass } from './passes.js';
import type { Shading } from './Run.js';
import { StandIn } from './StandIn.js';

/** What keeps a flat mesh at its level, whatever its material asks for. */
const AT_LEVEL = { depthTest: true, depthFunc: LessEqualDepth, polygonOffset: false };
const IN_TURN = { ...AT_LEVEL, depthWrite: false };
const SEAL = { ...AT_LEVEL, colorWrite: false };
const OPAQUE = { transparent: false };
const OPAQUE_IN_TURN = { ...IN_TURN, ...OPAQUE };

/** The reasons for an heir, as bits. */
const LISTED_LATE = 1;
const PRESSED_LATE = 2;
const RETINTED = 4;
const STANDS_LATE = 8;

/** A stand-in, with what was made for it. */
interface Use {
  standIn: StandIn;
  slice: BufferGeometry | null;
  /** What `slice` was clipped from and to. */
  clipped: string;
  flat: MeshBasicMaterial | null;
  build: number;
}

/** Queues the meshes that three.js draws, each through a stand-in. One mesh may have several: slices, a seal, a silhouette. */
export class MeshDraws {
  /** They last as long as their object, since WebGPURenderer keeps a good deal for each thing that it has drawn. */
  private readonly usesOf = new WeakMap<Object3D, Use[]>();
  private readonly current: StandIn[] = [];
  /** Those that have a geometry or a material of their own. */
  private readonly owners = new Set<Use>();
  private readonly heirs = Array.from(
    { length: 16 },
    (_, kind) =>
      new Heirs((material) => ({
        ...(kind & LISTED_LATE && { transparent: true }),
        ...(kind & PRESSED_LATE && this.shading.pressing?.(material)),
        ...(kind & STANDS_LATE && this.shading.standing(material, this.slopes)),
        ...(kind & RETINTED && { color: new Color(), opacity: 1, alphaTest: 0 }),
        ...(kind & RETINTED && 'emissive' in material && { emissive: new Color() }),
      })),
  );
  /** Those of the view's upright planes. */
  private readonly slopes = new Vector2();
  private build = 0;

  constructor(
    private readonly sequence: Sequence,
    private readonly shading: Shading,
    private readonly queue: DrawQueue,
  ) {}

  begin(): void {
    this.build++;
    this.slopes.set(this.sequence.view.slopeX, this.sequence.view.slopeY);
    this.current.length = 0;
  }

  /** Queues something that is not sorted. The renderer must not go on to its children. */
  addLoose(object: Object3D): void {
    if (!(object.layers.mask & this.sequence.view.layerMask) && object.children.length > 0) return;
    const standIn = object.children.length > 0 ? this.take(object as Mesh).standIn : null;
    if (standIn) Object.assign(standIn, { renderOrder: object.renderOrder, layers: object.layers });
    this.queue.addLoose((standIn as unknown as Object3D) ?? object, object);
  }

  /** Queues the mesh at a place. With `isInTurn`, among the transparent things even if it is opaque. */
  add(place: number, isInTurn: boolean): void {
    const { view, base, drawnAt, squash, leader, flags } = this.sequence;
    const { standIn } = this.takeAt(place);
    const { material } = standIn.source;
    const isModel = leader[place] !== NONE;
    const scale = view.perspective ? 1 : squash[place];
    // A matrix would turn a lit model's normals, and a flat mesh's shader may put it at any depth.
    const pressesLate = scale < 1 && !view.tilted && (flags[place] & (isModel ? Row.LIT : Row.DEFORMS)) !== 0;
    const staysPut = pressesLate && isModel;
    // No matrix can stand a THREE.Sprite upright either. The shader does that, about the object's own origin.
    const standsLate = scale < 1 && view.tilted && !isModel && (flags[place] & (Row.LIT | Row.BILLBOARD)) !== 0;
    const from = standsLate
      ? dotAt(view.levelAxis, standIn.source.matrixWorld.elements, 12) +
        view.levelAxis.dot(standIn.raise) -
        view.eyeLevel
      : base[place];
    const lift = staysPut ? 0 : drawnAt[place] - from;
    standIn.move(view.zAxis, view.levelAxis, from + view.eyeLevel, lift, staysPut || standsLate ? 1 : scale);
    if (pressesLate) {
      const [perUnit, atEye] = [view.projection.elements[10], view.projection.elements[14]];
      standIn.press.set(scale, perUnit * (drawnAt[place] - scale * (base[place] + lift)) + atEye * (1 - scale));
    }
    // three.js draws only transparent materials back to front, so an opaque one gets an heir that says it is.
    const isOpaque = !(flags[place] & Row.BLENDS);
    const isListedLate = isInTurn && (isOpaque || Array.isArray(material) || !material.transparent);
    const isRetinted = flags[place] & Row.TINTED && !view.surface.overridden;
    const kind =
      (standsLate && !view.surface.overridden ? STANDS_LATE : 0) |
      (isRetinted ? RETINTED : 0) |
      (isListedLate ? LISTED_LATE : 0) |
      (pressesLate && this.shading.pressing ? PRESSED_LATE : 0);
    if (kind !== 0) standIn.ownMaterial = this.heirs[kind].of(material);
    if (isRetinted) this.retint(place, standIn.ownMaterial as MeshBasicMaterial, material as MeshBasicMaterial);
    const staysOpaque = isListedLate && (isOpaque || !(isRetinted || Array.isArray(material)));
    if (view.surface.overridden) standIn.switches = null;
    else if (isModel) standIn.switches = staysOpaque ? OPAQUE : null;
    else standIn.switches = !isInTurn ? AT_LEVEL : staysOpaque ? OPAQUE_IN_TURN : IN_TURN;
    this.queue.addStandIn(standIn, isInTurn);
  }

  /** Fills a model's outline in at its level, so that all which it covers stays covered however near that is drawn. */
  addSeal(place: number): void {
    const { view, base, level } = this.sequence;
    const { standIn } = this.takeAt(place);
    standIn.move(view.zAxis, view.levelAxis, base[place] + view.eyeLevel, level[place] - base[place], FLAT / 1024);
    standIn.switches = SEAL;
    this.queue.addStandIn(standIn, false);
  }

  /** Queues the mesh at a place pressed flat at `depth`, in one colour. */
  addFlat(place: number, depth: number, pass: Pass, paint: Silhouette | null): void {
    const { view } = this.sequence;
    const use = this.takeAt(place);
    use.flat ??= this.shading.createFlatMaterial();
    const { standIn, flat } = use;
    this.owners.add(use);
    const source = [standIn.source.material].flat()[0] as MeshBasicMaterial;
    const hasHoles = source.transparent || source.alphaTest;
    const map = (hasHoles && source.map) || null;
    const alphaMap = (hasHoles && source.alphaMap) || null;
    const least = Math.max(source.transparent ? pass.cutoff : 0, source.alphaTest) / (hasHoles ? source.opacity : 1);
    const opacity = paint?.opacity ?? 1;
    if (flat.map !== map || flat.alphaMap !== alphaMap) flat.needsUpdate = true;
    Object.assign(flat, pass.state, { map, alphaMap, opacity, alphaTest: least * opacity });
    if (paint) flat.color.copy(paint.color);

    standIn.move(view.zAxis, view.zAxis, depth + view.eye.z, 0, 0);
    standIn.ownMaterial = flat;
    standIn.callsBack = false;
    if (standIn.isSprite) Object.assign(standIn, { isSprite: false, isMesh: true, ownMatrix: this.matrixAt(place) });
    this.queue.addStandIn(standIn, true);
  }

  /** Frees what this build had no use for. */
  finish(): void {
    for (const use of this.owners) {
      if (use.build === this.build) continue;
      use.slice?.dispose();
      use.flat?.dispose();
      Object.assign(use, { slice: null, flat: null, clipped: '' });
      this.owners.delete(use);
    }
    for (const heirs of this.heirs) heirs.sweep();
  }

  refresh(): void {
    for (const standIn of this.current) standIn.refresh();
  }

  dispose(): void {
    for (const { slice, flat } of this.owners) {
      slice?.dispose();
      flat?.dispose();
    }
    for (const heirs of this.heirs) heirs.dispose();
  }

  /** Gives the heir of a SpriteMesh's built-in material what its flash and the visual roots above it add. */
  private retint(place: number, heir: MeshBasicMaterial & { emissive?: Color }, own: typeof heir): void {
    const { list, row, flags } = this.sequence;
    const { shapes, looks } = list.rows;
    const at = row[place] * SHAPE_SIZE + TINT;
    heir.color.fromArray(shapes.data, at);
    heir.opacity = shapes.data[at + 3];
    heir.alphaTest = Math.max(own.alphaTest * (heir.opacity / own.opacity || 0), FAINTEST);
    const flash = row[place] * LOOK_SIZE + FLASH;
    if (flags[place] & Row.FLASHED) heir.emissive?.fromArray(looks, flash).multiplyScalar(looks[flash + 3]);
    else heir.emissive?.copy(own.emissive as Color);
  }

  private take(object: Mesh): Use {
    let uses = this.usesOf.get(object);
    if (!uses) {
      uses = [];
      this.usesOf.set(object, uses);
    }
    let index = 0;
    while (uses[index]?.build === this.build) index++;
    uses[index] ??= { standIn: new StandIn(object), slice: null, clipped: '', flat: null, build: 0 };
    const use = uses[index];
    const { standIn } = use;
    use.build = this.build;
    if (standIn.ownMatrix) Object.assign(standIn, { isSprite: true, isMesh: false, ownMatrix: null });
    standIn.ownGeometry = standIn.ownMaterial = standIn.switches = standIn.along = null;
    standIn.callsBack = true;
    standIn.press.x = 1;
    standIn.raise.setScalar(0);
    this.current.push(standIn);
    return use;
  }

  private takeAt(place: number): Use {
    const { sequence } = this;
    const { view, cuts } = sequence;
    const object = sequence.list.rows.objects[sequence.row[place]] as Mesh;
    const use = this.take(object);
    use.standIn.raise.addScaledVector(view.liftAxis, sequence.list.rows.elevation[sequence.row[place]]);
    const cut = sequence.cutAt(place);
    if (cut === NONE || sequence.leader[place] !== NONE || !(use.standIn.isMesh || use.standIn.isSprite)) return use;

    const { elements } = use.standIn.isSprite ? this.matrixAt(place) : object.matrixWorld;
    const [a, b, c, x] = [0, 4, 8, 12].map((at) => dotAt(view.xAxis, elements, at));
    const plane = [a, b, c, cuts[cut] - x + view.eye.x, cuts[cut + 1] - x + view.eye.x];
    const { id, attributes } = object.geometry;
    const clipped = [plane, id, Object.values(attributes).map((each) => (each as { version?: number }).version)].join();
    use.slice ??= new BufferGeometry();
    if (clipped !== use.clipped) clipGeometry(object.geometry, use.slice, plane);
    use.clipped = clipped;
    use.standIn.ownGeometry = use.slice;
    this.owners.add(use);
    return use;
  }

  /** The world matrix with which a plain mesh would lie where a THREE.Sprite is drawn. */
  private matrixAt(place: number): Matrix4 {
    const { list, view, row, x, y, z } = this.sequence;
    const shape = list.rows.shapes.data.subarray(row[place] * SHAPE_SIZE);
    const [ux, uy] = shape.subarray(ACROSS);
    const [vx, vy] = shape.subarray(UP);
    const middleX = x[place] + this.sequence.toMiddle(row[place], view.xAxis);
    const middleY = y[place] + this.sequence.toMiddle(row[place], view.yAxis);
    return new Matrix4(ux, vx, 0, middleX, uy, vy, 0, middleY, 0, 0, 1, z[place], 0, 0, 0, 1).premultiply(view.toWorld);
  }
}
