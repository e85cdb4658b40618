import {
  BufferAttribute,
  type BufferGeometry,
  type Color,
  DoubleSide,
  MeshBasicMaterial,
  type MeshBasicMaterialParameters,
  MeshLambertMaterial,
  NormalBlending,
  type Texture,
} from 'three';
import { FAINTEST, type Sprite } from '../data/Sprite.js';

/** Sprites as ordinary geometry and materials: for shadows, raycasts, override materials and use outside a sorter. */
export type PlainMaterial = MeshBasicMaterial | MeshLambertMaterial;

const SIZES = { position: 3, normal: 3, uv: 2, color: 4 };
const TRIANGLES = [0, 1, 2, 2, 1, 3];

/** Makes room for this many quads, and marks them as about to be rewritten. */
export function resetQuads(geometry: BufferGeometry, count: number): void {
  if (geometry.index?.count !== count * 6) {
    geometry.dispose();
    const index = Uint32Array.from({ length: count * 6 }, (_, i) => Math.floor(i / 6) * 4 + TRIANGLES[i % 6]);
    geometry.setIndex(new BufferAttribute(index, 1));
    for (const [name, size] of Object.entries(SIZES)) {
      geometry.setAttribute(name, new BufferAttribute(new Float32Array(count * 4 * size), size));
    }
  }
  for (const name in SIZES) geometry.attributes[name].needsUpdate = true;
  geometry.boundingBox = geometry.boundingSphere = null;
}

/** Writes a sprite as a quad that faces +z, with its anchor at (x, y, z). */
export function writeQuad(geometry: BufferGeometry, quad: number, sprite: Sprite, x = 0, y = 0, z = 0): void {
  const { position, normal, uv, color } = geometry.attributes;
  const { frame, picture, ux, uy, vx, vy } = sprite;
  const mirrored = ux * vy < uy * vx;
  for (let corner = 0; corner < 4; corner++) {
    const u = (corner & 1) ^ +mirrored;
    const v = corner >> 1;
    const across = u - sprite.anchorX;
    const up = v - sprite.anchorY;
    const at = quad * 4 + corner;
    position.setXYZ(at, x + across * ux + up * vx, y + across * uy + up * vy, z);
    normal.setXYZ(at, 0, 0, 1);
    if (!picture?.width) uv.setXY(at, u, v);
    else uv.setXY(at, (frame[0] + u * frame[2]) / picture.width, 1 - (frame[1] + (1 - v) * frame[3]) / picture.height);
    color.setXYZW(at, sprite.color.r, sprite.color.g, sprite.color.b, sprite.opacity);
  }
}

/** What every way of drawing a sprite shares. */
export const plainSettings = (lit: boolean): MeshBasicMaterialParameters => ({
  side: DoubleSide,
  forceSinglePass: true,
  fog: lit,
  toneMapped: lit,
});

export function createPlainMaterial(lit: boolean): PlainMaterial {
  return new (lit ? MeshLambertMaterial : MeshBasicMaterial)(plainSettings(lit));
}

/** The fields of a built-in material that are no edits: its identity, and what the sprite's own options write. */
const MANAGED = /^(uuid|name|userData|version|color|map|opacity|transparent|depthWrite|_.*)$/;
const untouched: [string, unknown][][] = [];

/** Calls back with each field that the user has changed on a built-in material, until it returns true. */
function someEdit(material: PlainMaterial, test: (name: string, value: unknown) => unknown): boolean {
  const lit = material instanceof MeshLambertMaterial;
  if (!untouched[+lit]) {
    const fresh = createPlainMaterial(lit);
    const { onBeforeCompile, customProgramCacheKey } = fresh;
    untouched[+lit] = Object.entries({ ...fresh, onBeforeCompile, customProgramCacheKey }).filter(
      ([name]) => !MANAGED.test(name),
    );
  }
  const fields = untouched[+lit];
  for (let i = 0; i < fields.length; i++) {
    const value = material[fields[i][0] as 'color'];
    const initial = fields[i][1] as Color | null;
    if (value !== initial && !initial?.equals?.(value) && test(fields[i][0], value)) return true;
  }
  return false;
}

/** Whether only three.js's own shader can draw it as it now is. */
export const isEdited = (material: PlainMaterial): boolean => someEdit(material, Boolean);

export function copyEdits(from: PlainMaterial, to: PlainMaterial): void {
  someEdit(from, (name, value) => {
    if (name in to) Object.assign(to, { [name]: (value as Color | null)?.equals ? (value as Color).clone() : value });
  });
}

/** Brings a material up to date, replacing it if `lit` has changed. A `cutoff` of 0 blends. */
export function syncPlainMaterial(
  material: PlainMaterial | null | undefined,
  lit: boolean,
  map: Texture | null,
  cutoff: number,
): PlainMaterial {
  if (!material || material instanceof MeshLambertMaterial !== lit) {
    const old = material;
    material = createPlainMaterial(lit);
    if (old) copyEdits(old, material);
    old?.dispose();
  }
  const transparent = !cutoff || material.blending !== NormalBlending;
  if (material.map !== map || material.transparent !== transparent) {
    Object.assign(material, { map, transparent, depthWrite: !transparent, needsUpdate: true });
  }
  material.alphaTest = cutoff || FAINTEST;
  return material;
}
