import { BufferGeometry, type Material, type Texture } from 'three';
import type { Sprite } from '../data/Sprite.js';
import { setOption } from './options.js';
import { copyEdits, isEdited, type PlainMaterial, resetQuads, syncPlainMaterial, writeQuad } from './plainForm.js';
import { RESTYLED, type State } from './State.js';
import { watchColor, watchFields } from './watchedValues.js';

/** The fields of the material that stand for the sprite's options of the same name. */
const PASSED_ON = ['map', 'color', 'opacity'];

const quad = new Float64Array(10);

/** A SpriteMesh's own geometry and material. They are made when first read, since an instanced sprite needs neither. */
export class BuiltInForm {
  geometry: BufferGeometry | null = null;
  material: PlainMaterial | null = null;
  /** `material` as users get it. It reports what is assigned to it, so the sorter never has to look for edits. */
  watchedMaterial: PlainMaterial | null = null;
  /** `null` until it is next asked for. */
  private hasEdits: boolean | null = false;
  /** All that the geometry was last made from. */
  private readonly quad = new Float64Array(quad.length);

  constructor(private readonly state: State) {}

  /** Whether the material has something that only three.js's own shader can draw. */
  get isEdited(): boolean {
    this.hasEdits ??= isEdited(this.material as PlainMaterial);
    return this.hasEdits;
  }

  syncGeometry(sprite: Sprite): BufferGeometry {
    const { frame, anchorX, anchorY, ux, vy, picture } = sprite;
    quad.set(frame);
    quad.set([anchorX, anchorY, ux, vy, picture?.width ?? -1, picture?.height ?? -1], frame.length);
    this.geometry ??= new BufferGeometry();
    if (quad.some((value, i) => value !== this.quad[i])) {
      this.quad.set(quad);
      resetQuads(this.geometry, 1);
      writeQuad(this.geometry, 0, sprite);
    }
    return this.geometry;
  }

  /** A `cutoff` of 0 blends. */
  syncMaterial(sprite: Sprite, lit: boolean, map: Texture | null, cutoff: number): PlainMaterial {
    const material = syncPlainMaterial(this.material, lit, map, cutoff);
    material.opacity = sprite.opacity;
    if (material !== this.material) this.watch(material);
    return this.watchedMaterial as PlainMaterial;
  }

  /** Gives the material the edits that were made to another. It must exist. */
  takeEdits(from: Material): void {
    copyEdits(from as PlainMaterial, this.material as PlainMaterial);
    this.watch(this.material as PlainMaterial);
    this.edited();
  }

  dispose(): void {
    this.geometry?.dispose();
    this.watchedMaterial?.dispose();
  }

  private watch(material: PlainMaterial): void {
    const { state } = this;
    if ('emissive' in material) material.emissive = watchColor(material.emissive, { notice: () => this.edited() });
    if (material === this.material) return;
    this.watchedMaterial?.dispose();
    this.material = material;
    material.color = (state.object as unknown as PlainMaterial).color;
    this.watchedMaterial = watchFields(material, (name) => {
      if (!PASSED_ON.includes(name)) return this.edited();
      setOption(state, name, name === 'opacity' ? Math.max(0, Math.min(1, material.opacity || 0)) : material[name]);
      material.color = (state.object as unknown as PlainMaterial).color;
    });
  }

  private edited(): void {
    this.hasEdits = null;
    this.state.notice(RESTYLED);
  }
}
