import { type Sprite as Billboard, Box3, type Mesh } from 'three';
import { IdSet, NONE } from '../data/growth.js';
import { localBox } from '../data/localBox.js';
import { report } from '../data/problems.js';
import { Sprite } from '../data/Sprite.js';
import {
  ACROSS,
  type DrawList,
  FLASH,
  LINE,
  LOOK_SIZE,
  Row,
  SHAPE_SIZE,
  STYLE,
  THROUGH,
  TINT,
  UP,
} from '../list/DrawList.js';
import { writeEdges, writeFlash, writeLook, writeTint } from '../list/shapes.js';
import * as types from '../objects/optionTypes.js';
import { ownRenderOrder, restoreRenderOrder } from '../objects/renderOrder.js';
import { SpriteState } from '../objects/SpriteState.js';
import { INHERITED, RESTYLED, RETINTED } from '../objects/State.js';
import type { Inheritance } from './Inheritance.js';
import { MeshLook } from './MeshLook.js';
import type { Mirror } from './Mirror.js';
import type { Roles } from './Roles.js';
import { Node } from './Tree.js';
import { Wash } from './Wash.js';

/** The flags that a row has from its place in the tree. The others come from its look. */
const PLACE_FLAGS =
  Row.LIST |
  Row.BATCH |
  Row.TREE_ORDER |
  Row.NESTED |
  Row.BANDED |
  Row.GROUPED |
  Row.RANKED |
  Row.PRESENT |
  Row.SELF_HIDDEN;

const sprite = new Sprite();
const NO_SIZE = new Box3().setFromArray([0, 0, 0]);

/** Writes the rows of the draw list: where each is, how it looks, and what it inherits. */
export class Parts {
  /** By row, for those that three.js draws: their look, and their box in their own space. */
  private readonly looks: (MeshLook | null)[] = [];
  private readonly boxes: (Box3 | null)[] = [];
  private readonly polled = new IdSet();
  private readonly washes = new Map<number, Wash>();

  constructor(
    private readonly mirror: Mirror,
    private readonly roles: Roles,
    private readonly list: DrawList,
    private readonly inheritance: Inheritance,
  ) {}

  /** Logs the changes of look that nothing reports. */
  poll(): void {
    const { changes } = this.mirror;
    const { slot } = this.roles.byRow;
    const { polled, looks, list } = this;
    for (let i = 0; i < polled.length; i++)
      if (looks[polled.items[i]]?.differs()) changes.add(slot[polled.items[i]], RESTYLED);
    const pictures = list.pictures.refresh();
    for (let row = 0; pictures && row < list.rows.ids.end; row++) {
      if (pictures.has(list.rows.picture[row]) && list.rows.objects[row]) changes.add(slot[row], RESTYLED);
    }
  }

  removing(row: number): void {
    this.forgetMesh(row);
    if (this.washes.size > 0) this.washes.delete(row);
  }

  private forgetMesh(row: number): void {
    if (this.looks[row]) this.looks[row] = this.boxes[row] = null;
    this.polled.delete(row);
  }

  /** Takes in the changes of colour, opacity and flash. Those that take more than writing them are left as a change of style. */
  retint(): void {
    const { list, washes } = this;
    const { changes, states } = this.mirror;
    const { firstRow } = this.roles;
    const { flags, entry, shapes, looks } = list.rows;
    const { items, length } = changes;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      if (!(changes.peek(slot) & RETINTED)) continue;
      const row = firstRow[slot];
      const { color, opacity = 1, flash = 0 } = states[slot] as SpriteState;
      changes.clear(slot, RETINTED);
      const bits = row === NONE ? Row.MESH : flags[row];
      // Whether one that is opaque again can be masked depends on its art.
      const isOpaqueAgain = opacity === 1 && bits & Row.TINTED && shapes.data[row * SHAPE_SIZE + TINT + 3] < 1;
      const startsOrEnds = flash > 0 !== ((bits & Row.FLASHED) !== 0);
      if (bits & Row.MESH || isOpaqueAgain || startsOrEnds || (washes.size > 0 && washes.has(row))) {
        changes.add(slot, RESTYLED);
        continue;
      }
      if (flash > 0) looks[row * LOOK_SIZE + FLASH + 3] = flash;
      if (color || opacity < 1 || bits & Row.TINTED) {
        const lost = opacity < 1 && !(bits & Row.TESTED) ? Row.HARD | Row.HARD_IF_MAGNIFIED : 0;
        flags[row] = (bits & ~(lost | Row.TINTED)) | writeTint(list.rows, row, color ?? types.color.initial, opacity);
        shapes.touchTexel(row * SHAPE_SIZE + TINT);
      }
      list.touch(entry[row]);
    }
  }

  /** Brings a row up to date with a change of its object. */
  update(row: number, slot: number, change: number): void {
    const { rows } = this.list;
    if (change & INHERITED) this.inherit(row, slot);
    if (change & (INHERITED | RESTYLED)) this.restyle(row, slot);
    const flags = rows.flags[row];
    if (flags & Row.MESH) this.placeMesh(row, slot);
    else if (!(flags & (Row.LIST | Row.BATCH))) writeEdges(rows, row, this.mirror.poses.axes, rows.pose[row] * 9);
    this.list.touch(rows.entry[row]);
  }

  private inherit(row: number, slot: number): void {
    const { rows } = this.list;
    const { tree } = this.mirror;
    const { layer, zIndex, groupOrder, isClipped, isVacant, elevation } = this.inheritance.of(slot);
    const actor = this.roles.owners[slot];
    const isPart = actor && !(rows.flags[row] & Row.LIST);
    const isRanked =
      isPart && actor.settings.sortingMode === 'render-order' && (actor.target === NONE || actor.target === slot);
    if (rows.flags[row] & Row.RANKED && !isRanked) restoreRenderOrder(tree.objectAt(slot));
    const shown =
      tree.flags[slot] & Node.SHOWN ? Row.PRESENT : tree.flags[tree.parent[slot]] & Node.SHOWN ? Row.SELF_HIDDEN : 0;
    rows.pose[row] = this.mirror.poses.poseOf[slot];
    rows.layer[row] = layer;
    rows.zIndex[row] = zIndex;
    rows.elevation[row] = elevation;
    rows.groupOrder[row] = groupOrder;
    const wash = isPart ? Wash.of(this.mirror, this.roles, this.inheritance, slot, layer) : null;
    if (wash) this.washes.set(row, wash);
    else if (this.washes.size > 0) this.washes.delete(row);
    rows.flags[row] =
      (rows.flags[row] & ~(Row.BANDED | Row.GROUPED | Row.RANKED | Row.PRESENT | Row.SELF_HIDDEN)) |
      (layer !== 0 || zIndex !== 0 ? Row.BANDED : 0) |
      (groupOrder || isClipped ? Row.GROUPED : 0) |
      (isRanked ? Row.RANKED : 0) |
      (isVacant ? 0 : shown);
  }

  private restyle(row: number, slot: number): void {
    const { list, mirror } = this;
    const { rows } = list;
    const state = mirror.states[slot];
    const fields = mirror.fieldsAt(slot);
    let flags = rows.flags[row] & PLACE_FLAGS;
    list.hasLit ||= state instanceof SpriteState ? !!state.lit : !!state?.values.lit;
    rows.renderOrder[row] = fields.renderOrder && ownRenderOrder(mirror.tree.objectAt(slot));
    rows.layerMask[row] = fields.layers.mask;
    if (rows.renderOrder[row] !== 0) flags |= Row.ORDERED;
    if (rows.layerMask[row] !== 1) flags |= Row.LAYERED;
    if (rows.pose[row] !== list.entries.pose[rows.entry[row]]) flags |= Row.APART;
    if (flags & (Row.LIST | Row.BATCH)) {
      rows.flags[row] = flags | (flags & Row.BATCH ? Row.SHOWN | Row.UNBOUNDED : 0);
      return;
    }

    const own = state instanceof SpriteState ? state : null;
    const isLoaded = !own || own.describe(sprite);
    if (own && isLoaded && sprite.picture?.holds(sprite.frame) === false) report('frame-outside-image', own.object);
    const wash = this.washes.size > 0 ? this.washes.get(row) : undefined;
    if (wash) this.writeWash(row, wash, own && sprite);
    if (own?.isInstanceable) {
      if (rows.flags[row] & Row.MESH) this.forgetMesh(row);
      flags |= writeLook(list, row, sprite, sprite.hardness(own.alphaMode)) | (isLoaded ? Row.SHOWN : 0);
      if (own.lit) flags |= Row.LIT | (own.receiveShadow ? Row.SHADOWED : 0);
    } else {
      own?.reportIgnored();
      // Its picture is only listed, so that it hears when that loads.
      rows.picture[row] = list.pictures.swap(rows.picture[row], own && sprite.picture);
      flags |= this.restyleMesh(row, slot) & (isLoaded ? ~0 : ~Row.SHOWN);
      if (own) flags |= this.retintMesh(row, own, !!wash);
      if (wash?.outline) {
        // How far the line reaches is known only when it is drawn.
        flags |= Row.PEERED | Row.UNBOUNDED;
        rows.shapes.data[row * SHAPE_SIZE + STYLE + 3] = wash.outline.width;
      }
    }
    rows.flags[row] = flags;
  }

  private writeWash(row: number, wash: Wash, target: Sprite | null): void {
    const { looks, fader, liner } = this.list.rows;
    if (target) wash.applyTo(target);
    fader[row] = wash.fader;
    liner[row] = wash.liner;
    if (wash.outline) looks.set([...wash.outline.color, wash.outline.opacity], row * LOOK_SIZE + LINE);
  }

  /** What is left of `sprite`'s looks where three.js draws it: a tint and a fade, and a flash as a lit one's glow. */
  private retintMesh(row: number, own: SpriteState, isWashed: boolean): number {
    const { rows } = this.list;
    const { color, opacity, fade, flash } = sprite;
    const canFlash = !!own.lit && !own.userMaterial;
    own.reportLost(flash.w > 0 && !canFlash, 'Leave its material, geometry and callbacks alone.');
    if (!isWashed && !(canFlash && flash.w > 0)) return 0;
    if (own.userMaterial) {
      if (fade < 1 || !color.equals(own.color ?? types.color.initial))
        report(
          'ignored-option',
          own.object,
          "its VisualRoot's look, since it has a material of yours. Change that material.",
        );
      return 0;
    }
    writeTint(rows, row, canFlash ? color.multiplyScalar(1 - flash.w) : color, opacity * fade);
    return Row.TINTED | (fade < 1 ? Row.BLENDS : 0) | (canFlash ? writeFlash(rows, row, flash) : 0);
  }

  private restyleMesh(row: number, slot: number): number {
    const { tree } = this.mirror;
    const object = tree.objectAt(slot) as Mesh;
    const isBillboard = 'isSprite' in object;
    this.looks[row] ??= new MeshLook(object);
    this.polled.toggle(row, !(tree.flags[slot] & Node.STATIC) && !!(this.list.rows.flags[row] & Row.PRESENT));
    const box = localBox(object);
    // Geometry that is empty, or is placed by a shader, still takes its place in the order.
    this.boxes[row] = (this.boxes[row] ?? new Box3()).copy(Number.isFinite(box.max.x - box.min.x) ? box : NO_SIZE);
    const { size = 1, linewidth = size } = object.material as { size?: number; linewidth?: number };
    this.list.rows.shapes.data[row * SHAPE_SIZE + THROUGH + 3] = object.isMesh || isBillboard ? 0 : linewidth;
    return Row.MESH | Row.APART | this.looks[row].take().flags | (isBillboard ? Row.BILLBOARD : 0);
  }

  /** A mesh's row has the centre of its box, and the box's three edges. */
  private placeMesh(row: number, slot: number): void {
    const { pose, centre, shapes, flags } = this.list.rows;
    const { data } = shapes;
    const { axes } = this.mirror.poses;
    const { min, max } = this.boxes[row] as Box3;
    const at = row * SHAPE_SIZE;
    const from = pose[row] * 9;
    let radius = 0;
    data[at + ACROSS + 3] = data[at + UP + 3] = 0.5;
    for (let i = 0; i < 3 && !(flags[row] & Row.BILLBOARD); i++) {
      const x = axes[from + i];
      const y = axes[from + 3 + i];
      const z = axes[from + 6 + i];
      centre[row * 3 + i] = (x * (min.x + max.x) + y * (min.y + max.y) + z * (min.z + max.z)) / 2;
      data[at + ACROSS + i] = x * (max.x - min.x);
      data[at + UP + i] = y * (max.y - min.y);
      data[at + THROUGH + i] = z * (max.z - min.z);
      radius += Math.abs(data[at + ACROSS + i]) + Math.abs(data[at + UP + i]) + Math.abs(data[at + THROUGH + i]);
    }
    if (flags[row] & Row.BILLBOARD) {
      // A THREE.Sprite faces the camera, and ignores the sign of its scale.
      centre.fill(0, row * 3, row * 3 + 3);
      const { center, material } = this.mirror.tree.objectAt(slot) as Billboard;
      const width = Math.hypot(axes[from], axes[from + 1], axes[from + 2]);
      const height = Math.hypot(axes[from + 3], axes[from + 4], axes[from + 5]);
      const [cos, sin] = [Math.cos(material.rotation ?? 0), Math.sin(material.rotation ?? 0)];
      data.set([cos * width, sin * width, 0, center.x, -sin * height, cos * height, 0, center.y, 0, 0, 0], at);
      radius = width * (0.5 + Math.abs(center.x - 0.5)) + height * (0.5 + Math.abs(center.y - 0.5));
    }
    // The maker of a shader that moves vertices says how far by the geometry's sphere, which three.js culls by.
    const reach = flags[row] & Row.DEFORMS && (this.mirror.tree.objectAt(slot) as Mesh).geometry.boundingSphere;
    if (reach) radius += (reach.center.length() + reach.radius) * Math.hypot(...axes.subarray(from, from + 9));
    if (data[at + THROUGH + 3] > 0) flags[row] |= Row.WIDE;
    this.list.rows.radius[row] = radius < Infinity ? radius : NaN;
  }
}
