// Sprites as ordinary triangles: for shadows, raycasts, override materials and use outside a sorter.
import { BufferAttribute, type BufferGeometry } from 'three';
import type { Sprite } from '../data/Sprite.js';

const SIZES = { position: 3, normal: 3, uv: 2 };

/** Makes room for this many grids of `side` by `side` vertices, and marks them as about to be rewritten. */
export function resetQuads(geometry: BufferGeometry, count: number, side = 2, more = {}): void {
  const cells = (side - 1) ** 2;
  const corners = [0, 1, side, side, 1, side + 1];
  if (geometry.index?.count !== count * cells * 6) {
    geometry.dispose();
    const index = Uint32Array.from({ length: count * cells * 6 }, (_, i) => {
      const cell = Math.floor(i / 6) % cells;
      return Math.floor(i / 6 / cells) * side * side + cell + Math.floor(cell / (side - 1)) + corners[i % 6];
    });
    geometry.setIndex(new BufferAttribute(index, 1));
    for (const [name, size] of Object.entries({ ...SIZES, ...more })) {
      geometry.setAttribute(name, new BufferAttribute(new Float32Array(count * side * side * size), size));
    }
  }
  for (const attribute of Object.values(geometry.attributes)) attribute.needsUpdate = true;
  geometry.boundingBox = geometry.boundingSphere = null;
}

/** Whether filtering could mix a neighbouring frame in at the sprite's edge. */
export const mayBleed = ({ picture, frame }: Sprite): boolean =>
  !!picture?.width &&
  !picture.isNearest &&
  !picture.transformed &&
  (frame[2] < picture.width || frame[3] < picture.height);

/** `u` and `v` run from 0 to 1 over the frame. The quad faces +z, with its anchor at (x, y). */
function writeVertex(geometry: BufferGeometry, at: number, sprite: Sprite, u: number, v: number, x = 0, y = 0): void {
  const { position, normal, uv } = geometry.attributes;
  const { frame, picture, ux, uy, vx, vy } = sprite;
  if (ux * vy < uy * vx) u = 1 - u;
  const across = u - sprite.anchorX;
  const up = v - sprite.anchorY;
  position.setXYZ(at, x + across * ux + up * vx, y + across * uy + up * vy, 0);
  normal.setXYZ(at, 0, 0, 1);
  const inset = mayBleed(sprite) ? 0.5 : 0;
  const column = frame[0] + Math.max(inset, Math.min(frame[2] - inset, u * frame[2]));
  const row = frame[1] + Math.max(inset, Math.min(frame[3] - inset, (1 - v) * frame[3]));
  if (picture?.width) uv.setXY(at, column / picture.width, 1 - row / picture.height);
  else uv.setXY(at, u, v);
}

/** Writes one of many quads. If it may bleed, its picture is stretched by half a texel at each edge. */
export function writeQuad(geometry: BufferGeometry, quad: number, sprite: Sprite, x: number, y: number): void {
  for (let corner = 0; corner < 4; corner++)
    writeVertex(geometry, quad * 4 + corner, sprite, corner & 1, corner >> 1, x, y);
}

/** Makes a geometry one sprite. If it may bleed, it gets a rim half a texel wide that repeats the frame's edge. */
export function writeFramedQuad(geometry: BufferGeometry, sprite: Sprite): void {
  const stopsOf = (size: number): number[] => {
    const rim = Math.min(0.5, 0.5 / size);
    return mayBleed(sprite) ? [0, rim, 1 - rim, 1] : [0, 1];
  };
  const [us, vs] = [stopsOf(sprite.frame[2]), stopsOf(sprite.frame[3])];
  resetQuads(geometry, 1, us.length);
  for (let at = 0; at < us.length ** 2; at++)
    writeVertex(geometry, at, sprite, us[at % us.length], vs[Math.floor(at / us.length)]);
}
