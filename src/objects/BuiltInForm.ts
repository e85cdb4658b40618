import { type BufferAttribute, BufferGeometry, type Material, type Texture } from 'three';
import type { Sprite } from '../data/Sprite.js';
import { blending } from './lookTypes.js';
import { setOption } from './options.js';
import { mayBleed, writeFramedQuad } from './plainGeometry.js';
import { copyEdits, isEdited, type PlainMaterial, syncPlainMaterial } from './plainMaterial.js';
import { RESTYLED, type State } from './State.js';
import { watchColor, watchFields } from './watchedValues.js';

/** The fields of the material that stand for the sprite's options of the same name. */
const PASSED_ON = ['map', 'color', 'opacity'];

/** The fields of the material that follow from the sprite's options, until the user sets them. */
const PINNED = ['alphaTest', 'transparent', 'depthWrite', 'blending', 'premultipliedAlpha'] as const;
export type Pinned = Partial<Pick<Material, (typeof PINNED)[number]>>;
/** The calls that change a geometry and none of its attributes. */
const GEOMETRY_EDITS = ['setAttribute', 'deleteAttribute', 'setIndex', 'setDrawRange', 'addGroup', 'copy'];

const quad = new Float64Array(13);

/** A SpriteMesh's own geometry and material. They are made when first read, since an instanced sprite needs neither. */
export class BuiltInForm {
  geometry: BufferGeometry | null = null;
  material: PlainMaterial | null = null;
  /** `material` as users get it. It reports what is assigned to it, so the sorter never has to look for edits. */
  watchedMaterial: PlainMaterial | null = null;
  readonly pinned: Pinned = {};
  /** `null` until it is next asked for. */
  private hasEdits: boolean | null = false;
  /** All that the geometry was last made from. */
  private readonly quad = new Float64Array(quad.length);

  /** `giveUp` is called with a geometry that the user has edited, which is theirs from then on. */
  constructor(
    private readonly state: State,
    private readonly giveUp: (geometry: BufferGeometry) => void,
  ) {}

  /** Whether the material has something that only three.js's own shader can draw. */
  get isEdited(): boolean {
    // Blending, which games ask for before they set an opacity, is exact whatever the art.
    const { alphaTest, transparent, blending, premultipliedAlpha } = this.pinned;
    this.hasEdits ??=
      (alphaTest ?? blending) !== undefined ||
      transparent === false ||
      premultipliedAlpha ||
      isEdited(this.material as PlainMaterial);
    return this.hasEdits;
  }

  syncGeometry(sprite: Sprite): BufferGeometry {
    const { frame, anchorX, anchorY, ux, uy, vx, vy, picture } = sprite;
    quad.set(frame);
    quad.set(
      [anchorX, anchorY, ux, uy, vx, vy, picture?.width ?? -1, picture?.height ?? -1, +mayBleed(sprite)],
      frame.length,
    );
    if (this.geometry && quad.every((value, i) => value === this.quad[i])) return this.geometry;
    const geometry = this.geometry ?? new BufferGeometry();
    // Our own writes are no edits.
    this.geometry = null;
    this.quad.set(quad);
    writeFramedQuad(geometry, sprite);
    this.watchGeometry(geometry);
    this.geometry = geometry;
    return geometry;
  }

  /** A `cutoff` of 0 blends. */
  syncMaterial(sprite: Sprite, lit: boolean, map: Texture | null, cutoff: number): PlainMaterial {
    const material = syncPlainMaterial(this.material, lit, map, cutoff, sprite.blending, this.pinned);
    material.opacity = sprite.opacity;
    if (material !== this.material) this.watch(material);
    return this.watchedMaterial as PlainMaterial;
  }

  /** Gives the material the edits that were made to another. It must exist. */
  takeEdits(from: Material, pinned: Pinned): void {
    for (const name of PINNED) if (pinned[name] !== undefined) Reflect.set(this.pinned, name, pinned[name]);
    // Files of version 1 have these two among the other edits.
    for (const name of ['blending', 'premultipliedAlpha'] as const)
      if (from[name] !== this.material?.[name]) Reflect.set(this.pinned, name, from[name]);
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
      const isOption = PASSED_ON.includes(name) || (name === 'blending' && blending.parse(material.blending));
      if (PINNED.includes(name as never)) {
        Reflect.set(this.pinned, name, isOption ? undefined : material[name]);
        this.hasEdits = null;
      }
      if (!isOption) return this.edited();
      setOption(state, name, name === 'opacity' ? material.opacity || 0 : material[name]);
      material.color = (state.object as unknown as PlainMaterial).color;
    });
  }

  private watchGeometry(geometry: BufferGeometry): void {
    const edited = (): void => {
      if (this.geometry !== geometry) return;
      this.geometry = null;
      this.giveUp(geometry);
    };
    for (const attribute of Object.values(geometry.attributes) as BufferAttribute[]) {
      const set = (isNeeded: boolean): void => {
        if (isNeeded) attribute.version++;
        if (isNeeded) edited();
      };
      if (!Object.hasOwn(attribute, 'needsUpdate')) Object.defineProperty(attribute, 'needsUpdate', { set });
    }
    for (const name of Object.hasOwn(geometry, 'copy') ? [] : GEOMETRY_EDITS) {
      const value = (...parameters: unknown[]): unknown => {
        edited();
        return Reflect.get(BufferGeometry.prototype, name).apply(geometry, parameters);
      };
      Object.defineProperty(geometry, name, { value });
    }
  }

  private edited(): void {
    this.hasEdits = null;
    this.state.notice(RESTYLED);
  }
}
