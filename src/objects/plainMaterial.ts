import {
  type Color,
  DoubleSide,
  MeshBasicMaterial,
  type MeshBasicMaterialParameters,
  MeshLambertMaterial,
  MultiplyBlending,
  NormalBlending,
  REVISION,
  type Texture,
} from 'three';
import { FAINTEST } from '../data/Sprite.js';

/** Sprites' ordinary materials: for shadows, raycasts, override materials and use outside a sorter. */
export type PlainMaterial = MeshBasicMaterial | MeshLambertMaterial;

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
const MANAGED =
  /^(uuid|name|userData|version|color|map|opacity|transparent|depthWrite|blending|premultipliedAlpha|_.*)$/;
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
  blending: number,
  pinned: Partial<PlainMaterial> = {},
): PlainMaterial {
  if (!material || material instanceof MeshLambertMaterial !== lit) {
    const old = material;
    material = createPlainMaterial(lit);
    if (old) copyEdits(old, material);
    old?.dispose();
  }
  material.blending = pinned.blending ?? (blending as typeof NormalBlending);
  // From 0.178 on, three.js multiplies only premultiplied colours. Before that it darkens by their alpha.
  const premultipliedAlpha =
    pinned.premultipliedAlpha ?? (material.blending === MultiplyBlending && Number(REVISION) >= 178);
  const transparent = pinned.transparent ?? (!cutoff || material.blending !== NormalBlending);
  if (
    material.map !== map ||
    material.transparent !== transparent ||
    material.premultipliedAlpha !== premultipliedAlpha
  ) {
    Object.assign(material, { map, transparent, premultipliedAlpha, needsUpdate: true });
  }
  material.depthWrite = pinned.depthWrite ?? !transparent;
  material.alphaTest = pinned.alphaTest ?? (cutoff || FAINTEST);
  return material;
}
