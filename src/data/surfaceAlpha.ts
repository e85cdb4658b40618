import type { Intersection, Material, Mesh, Texture } from 'three';
import { Picture } from './Picture.js';
import { isVisibleAlpha } from './Sprite.js';

/** Whether the material draws anything at the point that a ray has hit; or would at some `opacity`. */
export function showsAt(hit: Intersection, opacity?: number): boolean {
  const materials = (hit.object as Mesh).material;
  const material: Material & { map?: Texture | null } = Array.isArray(materials)
    ? materials[hit.face?.materialIndex ?? 0]
    : materials;
  if (!material.visible) return false;
  if (!material.transparent && !material.alphaTest) return true;
  const { map } = material;
  let alpha = opacity ?? material.opacity;
  if (map && hit.uv) {
    const picture = Picture.of(map);
    alpha *= picture.width && picture.alphaAt(hit.uv.x * picture.width, (1 - hit.uv.y) * picture.height);
  }
  return isVisibleAlpha(alpha, material.alphaTest);
}
