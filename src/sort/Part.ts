import { type Sprite as Billboard, type Material, type Mesh, type ShaderMaterial, Vector3 } from 'three';
import { HARD, HARD_IF_MAGNIFIED, type Picture } from '../data/Picture.js';
import { Sprite } from '../data/Sprite.js';
import type { SpriteMesh } from '../objects/SpriteMesh.js';
import type { Actor } from './Actor.js';
import type { Context } from './Context.js';
import * as L from './layout.js';
import { localBox } from './localBox.js';
import { type Node, TURNED } from './Node.js';
import { box } from './PartTable.js';
import { UserLook } from './UserLook.js';
import { dotAt } from './View.js';

const sprite = new Sprite();
const column = new Vector3();
/** An object's x, y and z axes, in view axes. */
const axes = new Float64Array(9);

const isLit = (material: Material): boolean => 'emissive' in material || (material as ShaderMaterial).lights;

/** One drawable that is sorted. */
export class Part {
  slot: number;
  /** The object, if it is a SpriteMesh. */
  readonly mesh: SpriteMesh | null;
  /** Drawn by three.js, not by the instanced shader. */
  native = false;
  /** Has something to show to this camera. */
  drawn = false;
  /** Must be looked at in every sort, since it does not report its changes. */
  restless = false;
  /** Its own depth and its place in the tree, by which an actor orders its parts. */
  ownDepth = 0.5;
  treeOrder = 0;
  /** The merged groups and SpriteMeshes between it and its actor, outermost first. */
  groups: Node[] | null = null;
  /** It is a child of a UsePoint. */
  overlays = false;
  /** In a 3D model, the part whose slot stands for the whole piece. */
  leader: Part | null = null;
  /** Has a `renderOrder` from 'render-order' mode. */
  ranked = false;
  /** Removes the draw stage's shadow hooks. */
  unguard: (() => void) | null = null;
  /** For a user's own mesh or sprite, what it looked like when it was measured. */
  userLook: UserLook | null = null;
  private picture: Picture | null = null;
  private awaitsRetouch = false;

  constructor(
    readonly node: Node,
    public actor: Actor,
    private readonly context: Context,
  ) {
    this.slot = context.table.take(this);
    this.mesh = node.object.isSpriteMesh ? (node.object as SpriteMesh) : null;
  }

  /** Brings its row of the table up to date, all but the floor. */
  update(everything: boolean): void {
    const { node, slot } = this;
    const { table, view } = this.context;
    const { place } = table;
    const { world } = node.mirror;
    const at = slot * L.PLACE;
    const from = node.slot * 16 + 12;
    const restyled = everything || this.native || node.pending >= TURNED;
    if (!restyled && node.pending === 0) return;
    node.pending = 0;
    place[at + L.X] = dotAt(view.right, world, from);
    place[at + L.Y] = dotAt(view.up, world, from);
    place[at + L.Z] = this.ownDepth = dotAt(view.back, world, from);
    if (restyled) this.restyle();
    if (!this.native && (table.flags[slot] & L.LIT || view.perspective)) table.keepTrueDepth(slot);
  }

  /** Its frame, colour or the like has changed, which need not disturb its actor. */
  askRetouch(): void {
    if (!this.awaitsRetouch) this.context.retouched.push(this);
    this.awaitsRetouch = this.node.mirror.stirred = true;
  }

  retouch(): void {
    const { node, actor, slot } = this;
    const { table, view } = this.context;
    this.awaitsRetouch = false;
    if (node.part !== this) return;
    // A quad that faces the camera has the same floor whatever its size.
    if (actor.isHeld && !actor.origin.provisional && this.drawn && !this.native && !view.tilted) {
      this.restyle();
      if (table.flags[slot] & L.LIT) table.keepTrueDepth(slot);
      const at = slot * L.PLACE;
      if (this.drawn && !this.native && Number.isFinite(table.place[at + L.RIGHT] + table.place[at + L.TOP])) return;
    }
    node.restyle();
  }

  /** The parts that its slot stands for. */
  piece(): Part[] {
    return this.actor.parts.filter((part) => part === this || part.leader === this);
  }

  /** How far it has been moved towards the camera. */
  lift(): number {
    const { table, tieStep } = this.context;
    const { slot, drawn } = this.leader ?? this;
    if (!drawn) return 0;
    return table.depth[slot] - table.place[slot * L.PLACE + L.Z] + table.rank[slot] * tieStep;
  }

  release(): void {
    this.actor.invalidate();
    this.usePicture(null);
    this.context.table.give(this.slot);
    if (this.ranked) this.node.setRenderOrder();
    this.unguard?.();
    this.node.part = null;
  }

  private restyle(): void {
    const { node, mesh, context } = this;
    const { view } = context;
    const { world } = node.mirror;
    // An override pass hides meshes one by one. They keep their places, so that its depths match the next pass's.
    const shown = node.shown || (context.overridden && (node.parent as Node).shown);
    this.native = !mesh?._isInstanceable() || view.perObject;
    if (mesh?._exposed) this.askRetouch();
    if (!mesh) this.userLook ??= new UserLook(node.object as Mesh);
    this.restless = this.userLook ? !this.userLook.take() : this.native;
    this.drawn = shown && (node.layerMask & view.layerMask) !== 0;
    if (mesh) this.usePicture(mesh._picture);
    if (!this.drawn) return;
    for (let i = 0; i < (this.native ? 3 : 2); i++) {
      const from = node.slot * 16 + i * 4;
      axes[i * 3] = dotAt(view.right, world, from);
      axes[i * 3 + 1] = dotAt(view.up, world, from);
      axes[i * 3 + 2] = dotAt(view.back, world, from);
    }
    if (mesh) {
      this.drawn = mesh._describe(sprite);
      if (this.drawn && sprite.picture?.holds(sprite.frame) === false) context.complain('frame-outside-image', node);
    }
    if (!this.drawn) return;
    if (this.native) this.measureNative();
    else if (mesh) this.shapeSprite(mesh);
    if (!node.shown) context.table.flags[this.slot] |= L.GHOST;
  }

  private shapeSprite(mesh: SpriteMesh): void {
    const { table, pictures } = this.context;
    const { slot } = this;
    const { alphaMode, lit } = mesh._values;
    const magnified = table.setSprite(slot, sprite, axes);
    const hardness = sprite.hardness(alphaMode);
    const masked = hardness === HARD || (hardness === HARD_IF_MAGNIFIED && magnified);
    const light = lit ? L.LIT | (mesh.receiveShadow ? L.SHADOWED : 0) : 0;
    table.flags[slot] |= light;
    table.draw[slot] =
      masked && !this.actor.translucent ? 1 + pictures.pageOf(this.picture) * 4 + light / L.LIT : L.BLENDED;
  }

  private measureNative(): void {
    const { table } = this.context;
    const { slot } = this;
    const object = this.node.object as Mesh;
    if (this.node.object.isSprite) measureBillboard(this.node);
    else {
      const { min, max } = localBox(object);
      // Geometry that is empty, or is placed by a shader, still takes its place in the order.
      const known = min.x <= max.x ? 0.5 : 0;
      for (let i = 0; i < 3; i++) {
        box[i] =
          known && known * (axes[i] * (min.x + max.x) + axes[3 + i] * (min.y + max.y) + axes[6 + i] * (min.z + max.z));
        box[3 + i] = known && known * axes[i] * (max.x - min.x);
        box[6 + i] = known && known * axes[3 + i] * (max.y - min.y);
        box[9 + i] = known && known * axes[6 + i] * (max.z - min.z);
      }
    }
    this.ownDepth += box[2];
    table.place[slot * L.PLACE + L.Z] += table.setBox(slot);
    table.draw[slot] = L.NATIVE;

    const { material } = object;
    const many = Array.isArray(material);
    let flags = 0;
    this.drawn = false;
    for (let i = 0; i < (many ? material.length : 1); i++) {
      const each = many ? material[i] : material;
      if (!each?.visible) continue;
      this.drawn = true;
      if (isLit(each)) flags |= L.LIT;
      if (!each.depthTest || !(each.transparent || each.depthWrite)) flags |= L.DEPTHLESS;
    }
    table.flags[slot] |= flags;
    if (!object.frustumCulled || this.node.object.isPoints || this.node.object.isLine) this.widen();
  }

  /** Points and lines are wider than their geometry, and an unculled mesh may be anywhere its shader puts it. */
  private widen(): void {
    const { table, view } = this.context;
    const at = this.slot * L.PLACE;
    const { material, geometry } = this.node.object as Mesh;
    const placedByShader = 'vertexShader' in material || 'positionNode' in material || 'instanceCount' in geometry;
    const margin = placedByShader ? 1e9 : ((material as { size?: number }).size ?? 1) * view.pixelSize;
    if (table.flags[this.slot] & L.SLOPED) return;
    table.place[at + L.LEFT] -= margin;
    table.place[at + L.RIGHT] += margin;
    table.place[at + L.BOTTOM] -= margin;
    table.place[at + L.TOP] += margin;
  }

  private usePicture(picture: Picture | null): void {
    if (picture === this.picture) return;
    this.context.pictures.swap(this.picture, picture);
    this.picture = picture;
  }
}

/** Writes `box`. A THREE.Sprite faces the camera, and ignores the sign of its scale. */
export function measureBillboard({ object, mirror, slot }: Node): void {
  const { center, material } = object as Billboard;
  const width = column.fromArray(mirror.world, slot * 16).length();
  const height = column.fromArray(mirror.world, slot * 16 + 4).length();
  const cos = Math.cos(material.rotation ?? 0) / 2;
  const sin = Math.sin(material.rotation ?? 0) / 2;
  box.fill(0);
  box[3] = cos * width;
  box[4] = sin * width;
  box[6] = -sin * height;
  box[7] = cos * height;
  for (let i = 0; i < 2; i++) box[i] = box[3 + i] * (1 - 2 * center.x) + box[6 + i] * (1 - 2 * center.y);
}
