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
import { localBox } from './localBox.js';
import type { Node } from './Node.js';
import type { Part } from './Part.js';
import { dotAt, type View } from './View.js';

const sprite = new Sprite();
const toActor = new Matrix4();
const scale = new Matrix4();
const box = new Box3();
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

/** An actor's visual, measured once in the actor's space. */
export class Bounds {
  /** The centre, then the half size. */
  readonly numbers = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5];
  /** For THREE.Sprites, which turn with the camera: how far they hang below the box, in the actor's height. */
  hang = 0;
  /** Nothing but anchors was measured, all at one place. */
  isPoint = false;
  /** False if a part was still loading, hidden or of no size, so that it is worth measuring again. */
  final = true;

  /** `mode` is the actor's when they were measured. The sorter's default may change while the actor is away. */
  constructor(readonly mode: OriginMode) {}

  /** Measures the parts, leaving out those that are hidden. Returns whether there were any. */
  measure(actor: Node, parts: Part[], mode: OriginMode): boolean {
    const whole = new Box3();
    let foot = Infinity;
    for (const part of parts) {
      // A product of local matrices needs no inverse, so an actor that starts at scale 0 still measures right.
      let visible = true;
      toActor.identity();
      for (let node = part.node; node !== actor; node = node.parent as Node) {
        toActor.premultiply(node.object.matrix);
        visible &&= node.object.visible;
      }
      const object = part.node.object as Mesh;
      if (!visible || (!part.mesh && (object.material as { visible?: boolean }).visible === false)) continue;
      if (!this.measurePart(part, mode)) this.final = false;
      else if (part.node.object.isSprite) {
        const height = size.setFromMatrixColumn(toActor, 1).length();
        foot = Math.min(foot, toActor.elements[13] + box.min.y * height);
        whole.expandByPoint(size.setFromMatrixPosition(toActor));
      } else {
        const hadHeight = box.max.y > box.min.y;
        whole.union(box.applyMatrix4(toActor));
        foot = Math.min(foot, box.min.y);
        if (hadHeight && box.min.equals(box.max)) this.final = false;
      }
    }
    if (whole.isEmpty() || !Number.isFinite(whole.getSize(size).length())) return false;
    size.multiplyScalar(0.5).toArray(this.numbers, 3);
    whole.getCenter(size).toArray(this.numbers);
    this.hang = whole.min.y - foot;
    this.isPoint = this.hang === 0 && whole.min.equals(whole.max);
    return true;
  }

  /** How far the base lies below the centre, along a unit axis. */
  drop(world: Float64Array, at: number, axis: Vector3, view: View): number {
    const { numbers } = this;
    let drop = 0;
    for (let i = 0; i < 3; i++)
      if (numbers[3 + i] > 0) drop += Math.abs(dotAt(axis, world, at + i * 4)) * numbers[3 + i];
    if (this.hang === 0) return drop;
    const height = Math.sqrt(world[at + 4] ** 2 + world[at + 5] ** 2 + world[at + 6] ** 2);
    // Along the world's up, a sprite's foot is as far below its position as the sprite's own length says.
    return drop + this.hang * height * Math.sign(axis.dot(view.up));
  }

  /** Leaves the part's box, in its own space, in `box`. Returns false while its size is unknown. */
  private measurePart({ mesh, node }: Part, mode: OriginMode): boolean {
    const isQuad = mesh && !mesh._userGeometry;
    if (isQuad && !mesh._describe(sprite) && !mesh._values.frame) return false;
    if (!isQuad) {
      const { center } = node.object as unknown as Billboard;
      box.copy(localBox(node.object as Mesh));
      if (node.object.isSprite) box.translate(size.set(0.5 - center.x, 0.5 - center.y, 0));
      return mode !== 'opaque-bounds' || trimUserQuad(node.object as Mesh);
    }
    if (mode === 'auto' && sprite.anchorY < 0.5) {
      box.set(size.setScalar(0), size);
      return true;
    }
    box.min.set(0, 0, 0);
    box.max.set(1, 1, 0);
    if (mode === 'opaque-bounds' && !(sprite.picture?.transformed ? trimUserQuad(mesh) : trim())) return false;
    box.translate(size.set(-sprite.anchorX, -sprite.anchorY, 0)).applyMatrix4(scale.makeScale(sprite.ux, sprite.vy, 1));
    return true;
  }
}
