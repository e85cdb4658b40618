import {
  type Sprite as Billboard,
  Box3,
  type BufferAttribute,
  Matrix4,
  type Mesh,
  type MeshBasicMaterial,
  Vector2,
  Vector3,
} from 'three';
import { Picture } from '../data/Picture.js';
import { isVisibleAlpha, Sprite } from '../data/Sprite.js';
import type { OriginMode } from '../objects/actorOptions.js';
import { SpriteState } from '../objects/SpriteState.js';
import { localBox } from './localBox.js';
import type { Mirror } from './Mirror.js';
import { Node } from './Tree.js';

const sprite = new Sprite();
const toActor = new Matrix4();
const scale = new Matrix4();
const box = new Box3();
const whole = new Box3();
const shown = new Box3();
const uv = new Vector2();
const size = new Vector3();

/** Shrinks `box`, which the frame of `sprite` fills, to the pixels that show. Returns false while the image loads. */
function trim(): boolean {
  const { picture, frame, cutoff } = sprite;
  shown.makeEmpty();
  picture?.some(frame, (alpha, x, y) => {
    if (isVisibleAlpha(alpha / 255, cutoff)) shown.expandByPoint(size.set(x, y, 0));
  });
  if (!shown.isEmpty()) {
    const { min, max } = box;
    box.getSize(size);
    max.x = min.x + (size.x * (shown.max.x + 1 - frame[0])) / frame[2];
    min.x += (size.x * (shown.min.x - frame[0])) / frame[2];
    min.y = max.y - (size.y * (shown.max.y + 1 - frame[1])) / frame[3];
    max.y -= (size.y * (shown.min.y - frame[1])) / frame[3];
  }
  return picture?.width !== 0;
}

/** The same for the user's own quad, whose uvs say which part of the texture it shows. */
function trimUserQuad({ geometry, material }: Mesh): boolean {
  const { map, alphaTest, transparent } = material as MeshBasicMaterial;
  const corners = geometry.attributes.uv as BufferAttribute | undefined;
  if (!map || !(alphaTest || transparent) || !corners || box.min.z !== box.max.z) return true;
  const picture = Picture.of(map);
  shown.makeEmpty();
  for (let i = 0; i < corners.count; i++) {
    uv.fromBufferAttribute(corners, i).applyMatrix3(map.matrix);
    shown.expandByPoint(size.set(Math.round(uv.x * picture.width), Math.round((1 - uv.y) * picture.height), 0));
  }
  shown.getSize(size);
  sprite.setFrame(picture, [Math.max(0, shown.min.x), Math.max(0, shown.min.y), size.x, size.y]);
  sprite.cutoff = alphaTest;
  return trim();
}

/** Leaves a part's box, in its own space, in `box`. Returns false while its size is unknown. */
function measurePart(object: Mesh, state: unknown, mode: OriginMode): boolean {
  if (!(state instanceof SpriteState) || state.userGeometry) {
    const { center } = object as unknown as Billboard;
    box.copy(localBox(object));
    if ('isSprite' in object) box.translate(size.set(0.5 - center.x, 0.5 - center.y, 0));
    return mode !== 'opaque-bounds' || trimUserQuad(object);
  }
  if (!state.describe(sprite) && !state.frame) return false;
  if (mode === 'auto' && sprite.anchorY < 0.5) {
    box.set(size.setScalar(0), size);
    return true;
  }
  box.min.set(0, 0, 0);
  box.max.set(1, 1, 0);
  if (mode === 'opaque-bounds' && !(sprite.picture?.transformed ? trimUserQuad(object) : trim())) return false;
  box.translate(size.set(-sprite.anchorX, -sprite.anchorY, 0)).applyMatrix4(scale.makeScale(sprite.ux, sprite.vy, 1));
  return true;
}

/** An actor's visual, measured once in the actor's space. */
export class Bounds {
  readonly centre = new Vector3();
  readonly halfSize = new Vector3();
  /** For THREE.Sprites, which turn with the camera: how far they hang below the box, in the actor's height. */
  hang = 0;
  /** False if a part was still loading, hidden or of no size, so that it is worth measuring again. */
  isFinal = true;

  /** `mode` is the actor's when they were measured. The sorter's default may change while the actor is away. */
  constructor(readonly mode: OriginMode) {}

  /** Measures some parts of an actor, leaving out those that are hidden. Returns whether there were any. */
  measure({ tree, poses, states }: Mirror, actor: number, parts: number[], mode: OriginMode): boolean {
    let foot = Infinity;
    whole.makeEmpty();
    for (const part of parts) {
      let isVisible = true;
      for (let slot = part; slot !== actor; slot = tree.parent[slot]) isVisible &&= !!(tree.flags[slot] & Node.VISIBLE);
      const object = tree.objectAt(part) as Mesh;
      if (!isVisible || (!states[part] && (object.material as { visible?: boolean }).visible === false)) continue;
      poses.writeRelative(part, actor, tree.parent, toActor);
      if (!measurePart(object, states[part], mode)) this.isFinal = false;
      else if ('isSprite' in object) {
        const height = size.setFromMatrixColumn(toActor, 1).length();
        foot = Math.min(foot, toActor.elements[13] + box.min.y * height);
        whole.expandByPoint(size.setFromMatrixPosition(toActor));
      } else {
        const hadHeight = box.max.y > box.min.y;
        whole.union(box.applyMatrix4(toActor));
        foot = Math.min(foot, box.min.y);
        if (hadHeight && box.min.equals(box.max)) this.isFinal = false;
      }
    }
    if (whole.isEmpty() || !Number.isFinite(whole.getSize(size).length())) return false;
    this.halfSize.copy(size).multiplyScalar(0.5);
    whole.getCenter(this.centre);
    this.hang = whole.min.y - foot;
    return true;
  }

  equals(other: Bounds): boolean {
    return this.centre.equals(other.centre) && this.halfSize.equals(other.halfSize) && this.hang === other.hang;
  }
}
