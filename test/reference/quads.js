// Every drawable as one textured quad:
//   corner(u, v)  the world point at u across and v up the picture, each 0 to 1
//   frame         [x, y, width, height] of the picture in `map`
//   alphaTest     fragments below it are dropped; the rest are opaque unless `blends`
import { Box3, Matrix4, SRGBColorSpace, Vector3 } from 'three';
import { optionsOf } from './options.js';
import { toVector3, worldMatrixOf } from './space.js';
import { texelReader, toLinear } from './texels.js';

const wholeImage = (map) => [0, 0, map?.image?.width ?? 1, map?.image?.height ?? 1];

/** Where a texel of a packed frame's untrimmed picture is in the sheet, or null if it was trimmed away. */
function inSheet({ frame, rotated, spriteSourceSize: kept }, x, y) {
  const [column, row] = [x - kept.x, y - kept.y];
  if (column < 0 || row < 0 || column >= frame.w || row >= frame.h) return null;
  return rotated ? [frame.x + frame.h - 1 - row, frame.y + column] : [frame.x + column, frame.y + row];
}

function spriteQuad(sprite, owner, matrix) {
  const map = sprite.map ?? owner.map;
  const record = sprite.frame?.frame && sprite.frame;
  const frame = record ? [0, 0, record.sourceSize.w, record.sourceSize.h] : [...(sprite.frame ?? wholeImage(map))];
  const anchor = toVector3(sprite.anchor);
  const width = ((sprite.flipX ? -1 : 1) * frame[2]) / owner.pixelsPerUnit;
  const height = ((sprite.flipY ? -1 : 1) * frame[3]) / owner.pixelsPerUnit;
  const masked = owner.alphaMode === 'masked';
  return {
    corner: (u, v) => new Vector3((u - anchor.x) * width, (v - anchor.y) * height, 0).applyMatrix4(matrix),
    map,
    frame,
    record,
    color: sprite.color.clone(),
    opacity: sprite.opacity,
    alphaTest: masked ? owner.alphaTest : 0,
    blends: !masked,
  };
}

/** A matrix with the same place and size, turned to the camera. */
function facing(matrix, { right, up, toward }, mirrors) {
  const scale = new Vector3().setFromMatrixScale(matrix);
  if (mirrors && matrix.determinant() < 0) scale.x *= -1;
  return new Matrix4().makeBasis(right, up, toward).scale(scale).copyPosition(matrix);
}

function batchSpriteQuad(batch, id, view) {
  const sprite = batch.getSpriteAt(id);
  const feet = worldMatrixOf(batch).multiply(new Matrix4().makeTranslation(sprite.x, sprite.y, 0));
  const yAxis = new Vector3().setFromMatrixColumn(feet, 1);
  const lift = batch.billboard ? view.lift.clone().multiplyScalar(yAxis.length()) : yAxis;
  const matrix = new Matrix4()
    .makeTranslation(lift.multiplyScalar(sprite.elevation))
    .multiply(batch.billboard ? facing(feet, view, false) : feet)
    .multiply(new Matrix4().makeRotationZ(sprite.rotation))
    .multiply(new Matrix4().makeScale(sprite.scaleX, sprite.scaleY, 1));
  return spriteQuad(sprite, batch, matrix);
}

function billboardCorner(sprite, view) {
  const matrix = worldMatrixOf(sprite);
  const scale = new Vector3().setFromMatrixScale(matrix);
  return (u, v) =>
    view.right
      .clone()
      .multiplyScalar((u - sprite.center.x) * scale.x)
      .addScaledVector(view.up, (v - sprite.center.y) * scale.y)
      .applyAxisAngle(view.toward, sprite.material.rotation)
      .add(new Vector3().setFromMatrixPosition(matrix));
}

function planeCorner(mesh) {
  const matrix = worldMatrixOf(mesh);
  const { min, max } = new Box3().setFromBufferAttribute(mesh.geometry.attributes.position);
  return (u, v) => new Vector3(min.x + u * (max.x - min.x), min.y + v * (max.y - min.y), min.z).applyMatrix4(matrix);
}

function objectQuad(object, view) {
  if (object.type === 'SpriteMesh') {
    const matrix = worldMatrixOf(object);
    return spriteQuad(optionsOf(object), object, object.billboard ? facing(matrix, view, true) : matrix);
  }
  const { map, color, opacity, alphaTest, transparent } = [object.material].flat()[0];
  const corner = object.isSprite ? billboardCorner(object, view) : planeCorner(object);
  return { corner, map, frame: wholeImage(map), color, opacity, alphaTest, blends: transparent };
}

/** The quad of a SpriteMesh, a batch's sprite, a Sprite or a Mesh with a PlaneGeometry. */
export function quadOf({ object, spriteId, elevation = 0 }, view) {
  if (spriteId !== undefined) return batchSpriteQuad(object, spriteId, view);
  const quad = objectQuad(object, view);
  return { ...quad, corner: (u, v) => quad.corner(u, v).addScaledVector(view.lift, elevation) };
}

/** Returns `(x, y) => [r, g, b, a]`: the linear colour that a quad draws for a texel of its frame, or null for none. */
export function shaderOf({ map, frame, record, color, opacity, alphaTest, blends, finish = (rgb) => rgb }) {
  const texelAt = map ? texelReader(map) : () => [1, 1, 1, 1];
  const decode = map?.colorSpace === SRGBColorSpace ? toLinear : (value) => value;
  function shade(x, y) {
    const point = record ? inSheet(record, x, y) : [frame[0] + x, frame[1] + y];
    if (!point) return null;
    const [r, g, b, a] = texelAt(...point);
    const alpha = a * opacity;
    if (alpha < alphaTest || (blends && alpha === 0)) return null;
    return [...finish([decode(r) * color.r, decode(g) * color.g, decode(b) * color.b], y), blends ? alpha : 1];
  }
  const known = [];
  return (x, y) => {
    if (!(x >= 0 && y >= 0 && x < frame[2] && y < frame[3])) return null;
    known[y] ??= [];
    if (known[y][x] === undefined) known[y][x] = shade(x, y);
    return known[y][x];
  };
}
