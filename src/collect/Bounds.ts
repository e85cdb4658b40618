import { Box3, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import { NONE } from '../data/growth.js';
import { BOX_SIZE, LIFT, PIVOT, RISE } from '../list/DrawList.js';
import type { OriginMode } from '../objects/actorOptions.js';
import type { SpriteState } from '../objects/SpriteState.js';
import type { Mirror } from './Mirror.js';
import { partBox } from './partBox.js';
import { Node } from './Tree.js';

/** An object between the measured parts and their actor, and where its pivot was in its parent when they were measured. */
interface Link {
  object: Object3D;
  place: Vector3;
}

/** A billboard turns with the camera, so it has only an anchor, and a height by which it hangs below that. */
export interface Billboard {
  anchor: Vector3;
  height: Vector3;
  share: number;
}

const ORIGIN = new Vector3();
const toFrame = new Matrix4();
const toActor = new Matrix4();
const local = new Matrix4();
const turned = new Box3();
const point = new Vector3();
const pivot = new Vector3();
const lift = new Vector3();

/**
 * An actor's visual, measured once in its *frame*: the innermost object that holds all of it. How the frame and those
 * above it are turned and scaled is followed, and how they move is not. So a jump changes nothing, and an actor that
 * was first seen while it was scaling in ends up as any other.
 */
export class Bounds {
  /** False if a part was still loading, hidden or of no size, so that it is worth measuring again. */
  isFinal = true;
  /** From `follow`, in the actor's space: what `Entries.box` has, and the billboards. */
  readonly vectors = Array<number>(BOX_SIZE).fill(0);
  billboards: Billboard[] = [];
  /** It has parts other than billboards; and their base is at the pivot of one of the objects that hold them. */
  hasBox = false;
  isPivoted = false;
  /** The frame first. */
  readonly links: Link[] = [];
  private readonly box = new Box3();
  private readonly measuredBillboards: Billboard[] = [];
  private hasHeight = false;

  /** `mode` is the actor's when they were measured. The sorter's default may change while the actor is away. */
  constructor(readonly mode: OriginMode) {}

  /** Nothing that turns or scales could move it. */
  get isAtActor(): boolean {
    const { box, links, measuredBillboards } = this;
    const isPoint = box.min.equals(ORIGIN) && box.max.equals(ORIGIN) && measuredBillboards.length === 0;
    return isPoint && links.every(({ place, object }) => place.equals(ORIGIN) && !object.pivot);
  }

  /** Measures some parts of an actor, leaving out those that are hidden. Returns whether there were any. */
  measure({ tree, poses, states }: Mirror, actor: number, parts: number[], mode: OriginMode): boolean {
    const shown = parts.filter((part) => {
      for (let slot = part; slot !== actor; slot = tree.parent[slot])
        if (!(tree.flags[slot] & Node.VISIBLE)) return false;
      return states[part] || ((tree.objectAt(part) as Mesh).material as { visible?: boolean }).visible !== false;
    });
    const frame = shown.reduce((a, b) => tree.commonAncestor(a, b), shown[0]);
    this.box.makeEmpty();
    for (const part of shown) {
      const object = tree.objectAt(part) as Mesh;
      const box = partBox(object, states[part], mode);
      poses.writeRelative(part, frame, tree.parent, toFrame);
      if (!box) this.isFinal = false;
      else if ('isSprite' in object || ((states[part] as SpriteState | null)?.billboard && !box.min.equals(box.max))) {
        const anchor = new Vector3().setFromMatrixPosition(toFrame);
        this.measuredBillboards.push({
          anchor,
          height: new Vector3().setFromMatrixColumn(toFrame, 1),
          share: -box.min.y,
        });
        this.box.expandByPoint(anchor);
      } else {
        const isPoint = box.min.equals(box.max);
        this.box.union(box.applyMatrix4(toFrame));
        this.hasBox = true;
        this.hasHeight ||= isPoint || box.max.y > box.min.y;
        if (!isPoint && box.min.equals(box.max)) this.isFinal = false;
      }
    }
    if (this.box.isEmpty() || !Number.isFinite(this.box.getSize(point).length())) return false;
    for (let slot = frame; slot !== actor; slot = tree.parent[slot]) {
      const object = tree.objectAt(slot);
      this.links.push({ object, place: (object.pivot ?? ORIGIN).clone().applyMatrix4(poses.writeLocal(slot, local)) });
    }
    return true;
  }

  /** Takes in how the links are turned and scaled now. If they no longer lead to the actor, it stays as it was. */
  follow({ tree, poses }: Mirror, actor: number, visualRoot: number): void {
    const slots = this.links.map(({ object }) => tree.find(object));
    if (slots.some((slot, i) => slot === NONE || tree.parent[slot] !== (slots[i + 1] ?? actor))) return;
    toActor.identity();
    lift.setScalar(0);
    this.isPivoted = false;
    for (const [i, slot] of [...slots, actor].entries()) {
      const own = tree.objectAt(slot).pivot ?? ORIGIN;
      const { min, max } = turned.copy(this.box).applyMatrix4(toActor);
      if (!this.isPivoted && this.hasHeight && Math.abs(min.y - own.y) <= 1e-6 * Math.max(max.y - min.y, 1e-3)) {
        this.isPivoted = true;
        pivot.copy(own);
      }
      if (slot === actor) break;
      point.copy(own).applyMatrix4(poses.writeLocal(slot, local).setPosition(ORIGIN));
      lift.applyMatrix4(local);
      if (slot === visualRoot) lift.copy(this.links[i].place).sub(own);
      toActor.premultiply(local.setPosition(point.subVectors(this.links[i].place, point)));
      pivot.applyMatrix4(local);
    }
    this.write();
  }

  equals(other: Bounds): boolean {
    return this.vectors.every((value, i) => value === other.vectors[i]);
  }

  private write(): void {
    const { vectors, box } = this;
    box.getSize(point);
    for (let i = 0; i < 9; i++)
      vectors[i] = (toActor.elements[i + ((i / 3) | 0)] * point.getComponent((i / 3) | 0)) / 2;
    const centre = box.getCenter(point).applyMatrix4(toActor);
    centre.toArray(vectors, RISE);
    lift.toArray(vectors, LIFT);
    (this.isPivoted ? pivot.subVectors(centre, pivot) : ORIGIN).toArray(vectors, PIVOT);
    local.copy(toActor).setPosition(ORIGIN);
    this.billboards = this.measuredBillboards.map(({ anchor, height, share }) => ({
      anchor: anchor.clone().applyMatrix4(toActor).sub(centre),
      height: height.clone().applyMatrix4(local),
      share,
    }));
  }
}
