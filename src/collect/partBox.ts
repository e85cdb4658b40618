// The box of one part that counts towards its actor's origin.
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
import { localBox } from '../data/localBox.js';
import { Picture } from '../data/Picture.js';
import { isVisibleAlpha, Sprite } from '../data/Sprite.js';
import type { OriginMode } from '../objects/actorOptions.js';
import { SpriteState } from '../objects/SpriteState.js';

const sprite = new Sprite();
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
  const middle = box.getCenter(new Vector3());
  // Negative where the picture is mirrored.
  const sense = new Vector2();
  shown.makeEmpty();
  for (let i = 0; i < corners.count; i++) {
    uv.fromBufferAttribute(corners, i).applyMatrix3(map.matrix);
    sense.x += uv.x * (geometry.attributes.position.getX(i) - middle.x);
    sense.y += uv.y * (geometry.attributes.position.getY(i) - middle.y);
    shown.expandByPoint(size.set(Math.round(uv.x * picture.width), Math.round((1 - uv.y) * picture.height), 0));
  }
  shown.getSize(size);
  sprite.setFrame(picture, [Math.max(0, shown.min.x), Math.max(0, shown.min.y), size.x, size.y]);
  sprite.cutoff = alphaTest;
  const isLoaded = trim();
  scale.makeScale(sense.x < 0 ? -1 : 1, sense.y < 0 ? -1 : 1, 1);
  box.translate(size.copy(middle).negate()).applyMatrix4(scale).translate(middle);
  return isLoaded;
}

/** Leaves a part's box, in its own space, in `box`. Returns false while its size is unknown. */
function measurePart(object: Mesh, state: unknown, mode: OriginMode): boolean {
  if (!(state instanceof SpriteState) || state.userGeometry) {
    const { center } = object as unknown as Billboard;
    box.copy(localBox(object));
    if ('isSprite' in object) box.translate(size.set(0.5 - center.x, 0.5 - center.y, 0));
    return mode !== 'opaque-bounds' || trimUserQuad(object);
  }
  if (!state.describeUntrimmed(sprite) && !state.frame) return false;
  if (mode === 'auto' && sprite.anchorY < 0.5) {
    box.set(size.setScalar(0), size);
    return true;
  }
  box.min.set(0, 0, 0);
  box.max.set(1, 1, 0);
  if (mode === 'opaque-bounds' && state.packing) sprite.pack(state.packing);
  if (mode === 'opaque-bounds' && !(sprite.picture?.transformed ? trimUserQuad(object) : trim())) return false;
  box
    .translate(size.set(-sprite.anchorX, -sprite.anchorY, 0))
    .applyMatrix4(scale.set(sprite.ux, sprite.vx, 0, 0, sprite.uy, sprite.vy, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1));
  return true;
}

/** A part's box in its own space, valid until the next call; `null` while its size is unknown. */
export const partBox = (object: Mesh, state: unknown, mode: OriginMode): Box3 | null =>
  measurePart(object, state, mode) ? box : null;
