import {
  BufferAttribute,
  InstancedBufferGeometry,
  type Material,
  Matrix3,
  Mesh,
  type MeshBasicMaterial,
  Sphere,
  type Texture,
  type WebGLRenderer,
} from 'three';
import { CHUNK, PARAM_COUNT } from '../../shaders/params.js';
import { isTransformed } from '../data/Picture.js';
import type { TexelArray } from '../data/TexelArray.js';
import { BLEND, type Pass } from './passes.js';

type Table = TexelArray<Float32Array | Uint32Array>;

/** What differs between the two renderers. */
export interface Shading {
  readonly webgpu: boolean;
  /** A material that suits the run as it is now. */
  materialFor(run: Run): Material;
  /** Called just before the run is drawn, with its `textures` ready. */
  bind(run: Run, renderer: object): void;
  /** A material of one colour and opacity wherever it passes its alpha test. It finds its depth exactly as a run does. */
  createFlatMaterial(): MeshBasicMaterial;
  /** Frees what it made for a run, or with no argument, all the rest. */
  dispose(run?: Run): void;
}

const corners = Float32Array.from(
  { length: CHUNK * 12 },
  (_, i) => [(i / 3) & 1, (i / 6) & 1, Math.floor(i / 12)][i % 3],
);
const triangles = Uint16Array.from({ length: CHUNK * 6 }, (_, i) => Math.floor(i / 6) * 4 + [0, 1, 2, 2, 1, 3][i % 6]);

const IDENTITY = new Matrix3();

/** One instanced draw. Its quads come from data textures, and its own space is the camera's. */
export class Run extends Mesh<InstancedBufferGeometry, Material> {
  readonly params = new Float32Array(PARAM_COUNT * 4);
  readonly maps: (Texture | null)[] = Array(8).fill(null);
  mapCount = 0;
  /** `maps`, for a shader that takes only one. */
  readonly firstMap: (Texture | null)[] = [null];
  /** The offset, repeat and rotation of each map. */
  readonly matrices: Matrix3[] = Array(8).fill(IDENTITY);
  /** Entries or listed ids; shapes or row depths; positions; records. */
  readonly tables: Table[] = [];
  readonly textures: Texture[] = [];
  pass: Pass = BLEND;
  lit = false;

  constructor(private readonly shading: Shading) {
    super(new InstancedBufferGeometry(), null as unknown as Material);
    const { geometry } = this;
    geometry.setIndex(new BufferAttribute(triangles, 1));
    // The shader makes its own normals, but three.js shades flat where there are none.
    geometry
      .setAttribute('position', new BufferAttribute(corners, 3))
      .setAttribute('normal', new BufferAttribute(corners, 3));
    geometry.boundingSphere = new Sphere();
    this.frustumCulled = false;
  }

  /** Brings `matrices` up to date, and returns whether the shader needs them. */
  findTransforms(): boolean {
    let found = false;
    for (let i = 0; i < 8; i++) {
      const map = this.maps[i];
      this.matrices[i] = map && isTransformed(map) ? map.matrix : IDENTITY;
      found ||= this.matrices[i] !== IDENTITY;
    }
    return found;
  }

  override onBeforeRender(renderer: WebGLRenderer): void {
    checkRenderer(renderer, this.shading);
    // WebGLRenderer makes new capabilities when it gets its context back.
    const context = renderer.capabilities ?? renderer;
    for (let i = 0; i < 4; i++) this.textures[i] = this.tables[i].upload(context);
    this.shading.bind(this, renderer);
  }

  override dispose(): void {
    this.geometry.dispose();
    this.shading.dispose(this);
    super.dispose();
  }
}

export function checkRenderer(renderer: object, { webgpu }: Shading): void {
  if ('backend' in renderer === webgpu) return;
  const [name, entry] = webgpu ? ['WebGLRenderer', ''] : ['WebGPURenderer', '/webgpu'];
  throw new Error(`This SpriteSorter cannot draw with a ${name}. Import it from 'three-sprite-sort${entry}'.`);
}
