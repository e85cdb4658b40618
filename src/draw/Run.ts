import {
  BufferAttribute,
  InstancedBufferGeometry,
  type Material,
  type MaterialParameters,
  Matrix3,
  Mesh,
  type MeshBasicMaterial,
  REVISION,
  Sphere,
  type Texture,
  type Vector2,
  Vector4,
  type WebGLRenderer,
} from 'three';
import { CHUNK, createUniforms, FEATURES, MOST_MAPS, TABLES } from '../../shaders/layout.js';
import type { Effect } from '../data/Effect.js';
import type { TexelArray } from '../data/TexelArray.js';
import { BLEND, type Pass } from './passes.js';

export type Table = TexelArray<Float32Array> | TexelArray<Uint32Array>;

/** What differs between the two renderers. */
export interface Shading {
  readonly webgpu: boolean;
  /** A material that suits the run as it is now. */
  materialFor(run: Run): Material;
  /** Called just before the run is drawn, with its `textures` ready. */
  bind?(run: Run, renderer: object): void;
  /** Called just after that. */
  drawn?(run: Run): void;
  /** A material of one colour and opacity wherever it passes its alpha test. It finds its depth exactly as a run does. */
  createFlatMaterial(): MeshBasicMaterial;
  /** The fields with which a material follows its stand-in's `press`, if the renderer has no other way. */
  pressing?(material: Material): object;
  /** The fields with which a material draws on the plane through its object's origin that has these slopes in view space. */
  standing(material: Material, slopes: Vector2): object;
  /** Frees what it made for a run, or with no argument, all the rest. A render under way may still use it all. */
  dispose(run?: Run): void;
}

const corners = /* @__PURE__ */ Float32Array.from(
  { length: CHUNK * 12 },
  (_, i) => [(i / 3) & 1, (i / 6) & 1, Math.floor(i / 12)][i % 3],
);
const triangles = /* @__PURE__ */ Uint16Array.from(
  { length: CHUNK * 6 },
  (_, i) => Math.floor(i / 6) * 4 + [0, 1, 2, 2, 1, 3][i % 6],
);
export const IDENTITY = new Matrix3();

/** One instanced draw. Its quads come from data textures, and its own space is the camera's. */
export class Run extends Mesh<InstancedBufferGeometry, Material> {
  pass: Pass = BLEND;
  /** Bits of `FEATURES`. */
  features = 0;
  /** That of those of its sprites that have one. */
  effect: Effect | null = null;
  readonly uniforms = createUniforms();
  /** Its shader has room for `mapRoom` maps, of which it uses `mapCount`. */
  mapCount = 0;
  mapRoom = 1;
  readonly maps: (Texture | null)[] = Array(MOST_MAPS).fill(null);
  /** For each map, what `ss_info` has, and its offset, repeat and rotation. */
  readonly info = Array.from(this.maps, () => new Vector4());
  readonly matrices: Matrix3[] = Array(MOST_MAPS).fill(IDENTITY);
  /** In the order of `TABLES`; `null` where its features need none. */
  readonly tables: (Table | null)[] = TABLES.map(() => null);
  readonly textures: (Texture | null)[] = TABLES.map(() => null);

  constructor(private readonly shading: Shading) {
    super(new InstancedBufferGeometry(), null as unknown as Material);
    const { geometry } = this;
    geometry.setIndex(new BufferAttribute(triangles, 1));
    geometry.setAttribute('position', new BufferAttribute(corners, 3));
    // The shader makes its own normals, but three.js shades flat where there are none.
    geometry.setAttribute('normal', geometry.attributes.position);
    geometry.boundingSphere = new Sphere();
    this.frustumCulled = false;
    this.layers.enableAll();
  }

  /** The settings of its material. */
  get state(): MaterialParameters {
    return this.features & FEATURES.ADDS ? { ...this.pass.state, premultipliedAlpha: true } : this.pass.state;
  }

  /** Lets go of all that it drew. */
  reset(): this {
    this.features = this.mapCount = 0;
    this.effect = null;
    this.maps.fill(null);
    this.matrices.fill(IDENTITY);
    this.tables.fill(null);
    this.textures.fill(null);
    return this;
  }

  override onBeforeRender(renderer: WebGLRenderer): void {
    checkRenderer(renderer, this.shading);
    // WebGLRenderer makes new capabilities when it gets its context back.
    const context = renderer.capabilities ?? renderer;
    for (let i = 0; i < this.tables.length; i++) this.textures[i] = this.tables[i]?.upload(context) ?? null;
    this.shading.bind?.(this, renderer);
  }

  override onAfterRender(): void {
    this.shading.drawn?.(this);
  }

  override dispose(): void {
    this.geometry.dispose();
    for (const table of this.tables) table?.dispose();
    this.shading.dispose(this);
    super.dispose?.();
  }
}

export function refuseThree(missing: string): never {
  throw new Error(
    `three.js r${REVISION} has no ${missing}, which sprites need. Use a release that three-sprite-sort supports.`,
  );
}

export function checkRenderer(renderer: object, { webgpu }: Shading): void {
  if ('backend' in renderer === webgpu) return;
  const [name, entry] = webgpu ? ['WebGLRenderer', ''] : ['WebGPURenderer', '/webgpu'];
  throw new Error(`This SpriteSorter cannot draw with a ${name}. Import it from 'three-sprite-sort${entry}'.`);
}
