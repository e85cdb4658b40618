import {
  cameraProjectionMatrix,
  cameraProjectionMatrixInverse,
  highpModelViewMatrix,
  materialReference,
  modelViewProjection,
  positionLocal,
  texture,
  uniform,
  vec4,
} from 'three/tsl';
import {
  DataTexture,
  type Material,
  Matrix3,
  type MeshBasicMaterial,
  MeshBasicNodeMaterial,
  MeshLambertNodeMaterial,
  type NodeBuilder,
  type NodeMaterial,
  type Texture,
  Vector2,
  Vector4,
  type WebGPURenderer,
} from 'three/webgpu';
import { createUniforms, FEATURES, MOST_MAPS, TABLES, type Uniforms } from '../../shaders/layout.js';
import type { ShaderNode, SpriteInputs, TslSource } from '../../shaders/sprite.common.tsl.js';
import { createSpriteShader } from '../../shaders/sprite.tsl.js';
import type { Effect } from '../data/Effect.js';
import { plainSettings } from '../objects/plainMaterial.js';
import { MaterialCache } from './MaterialCache.js';
import { RowUploader } from './RowUploader.js';
import { type Run, refuseThree, type Shading } from './Run.js';
import type { StandIn } from './StandIn.js';

interface Variant extends SpriteInputs {
  material: Material;
  /** It has an effect, and has not been drawn yet. */
  isUntried: boolean;
}

/** What is used of a GPUDevice. */
interface Device {
  pushErrorScope(filter: 'validation'): void;
  popErrorScope(): Promise<{ message: string } | null>;
}

/** What of a texture is compiled into a shader. */
const samplingOf = (map: Texture): string =>
  [map.type, map.format, map.colorSpace, map.minFilter, map.magFilter, map.wrapS, map.wrapT].join();

const REPLACED = ['setupModelViewProjection', 'setupPositionView', 'setupOutput', 'setupDepth'];

/** Shared, so that the materials which use them share their shaders. */
let flatOutput: ShaderNode;
let press: ShaderNode;

/** Shading for WebGPURenderer. Building a node material is slow, so runs share them and set the inputs as they draw. */
export class TslShading implements Shading {
  readonly webgpu = true;
  private readonly variants = new MaterialCache<Variant>();
  /** Each run's variant, and the state of the run that it was chosen for. */
  private readonly chosen = new WeakMap<Run, { variant: Variant; state: number[] }>();
  /** For maps that a run does not use. Inputs that start with the same texture would be merged into one. */
  private readonly blanks = Array.from({ length: MOST_MAPS }, () =>
    Object.assign(new DataTexture(new Uint8Array(4)), { needsUpdate: true }),
  );

  private readonly rows = new RowUploader();
  /** The device that is listening for errors in the draw under way. */
  private listening: Device | undefined;

  materialFor(run: Run): Material {
    const last = this.chosen.get(run);
    const state = last?.state ?? [];
    // An effect's variants go when it is disposed of, and so are asked for each time.
    let changed = !!run.effect || state[0] !== run.pass.id || state[1] !== run.features || state[2] !== run.mapRoom;
    state[0] = run.pass.id;
    state[1] = run.features;
    state[2] = run.mapRoom;
    for (let i = 0; i < run.mapRoom; i++) {
      const { id, version } = this.mapAt(run, i);
      changed ||= state[3 + i * 2] !== id || state[4 + i * 2] !== version;
      state[3 + i * 2] = id;
      state[4 + i * 2] = version;
    }
    if (last && !changed) return last.variant.material;

    const maps = this.blanks.slice(0, run.mapRoom).map((_, i) => this.mapAt(run, i));
    const key = [
      run.pass.id,
      run.effect?.hasFailed,
      run.features,
      maps.map((map) => [maps.indexOf(map), samplingOf(map)]),
    ].join();
    const variant = this.variants.get(run.effect, key, () => createVariant(run, maps));
    this.chosen.set(run, { variant, state });
    return variant.material;
  }

  bind(run: Run, renderer: WebGPURenderer): void {
    const { variant } = this.chosen.get(run) as { variant: Variant };
    const { uniforms, tables, maps, info, matrices } = variant;
    this.listening = variant.isUntried ? (renderer.backend as { device?: Device }).device : undefined;
    this.listening?.pushErrorScope('validation');
    variant.isUntried = false;
    for (const [i, table] of run.textures.entries()) {
      if (table?.updateRanges.length) this.rows.upload(table as DataTexture, renderer);
      if (table) tables[TABLES[i]].value = table;
    }
    for (const name in uniforms) uniforms[name as keyof Uniforms].value = run.uniforms[name as keyof Uniforms];
    for (let i = 0; i < maps.length; i++) {
      maps[i].value = this.mapAt(run, i);
      info[i].value = run.info[i];
    }
    for (let i = 0; i < matrices.length; i++) matrices[i].value = run.matrices[i];
  }

  /** Only the GPU can find fault with WGSL that an effect has written itself, and it answers later. */
  drawn({ effect }: Run): void {
    void this.listening
      ?.popErrorScope()
      .then((error) => error && effect?.fail(`it does not compile. ${error.message}`));
  }

  createFlatMaterial(): MeshBasicMaterial {
    flatOutput ??= vec4(
      materialReference('color', 'color') as ShaderNode,
      materialReference('opacity', 'float') as ShaderNode,
    );
    const material = Object.assign(new MeshBasicNodeMaterial(), plainSettings(false), {
      lights: false,
      outputNode: flatOutput,
    });
    placeAt(material, highpModelViewMatrix.mul(vec4(positionLocal, 1)).xyz);
    return material as unknown as MeshBasicMaterial;
  }

  pressing(material: Material): object {
    const clip = ((material as NodeMaterial).vertexNode ?? modelViewProjection) as ShaderNode;
    press ??= uniform(new Vector2()).onObjectUpdate(({ object }) => (object as unknown as StandIn).press);
    const vertexNode = vec4(clip.xy, clip.z.mul(press.x).add(press.y), clip.w);
    return { vertexNode, customProgramCacheKey: () => `${material.customProgramCacheKey()} pressed` };
  }

  /** The twin of standing.vert.glsl. */
  standing(material: Material, slopes: Vector2): object {
    const clip = ((material as NodeMaterial).vertexNode ?? modelViewProjection) as ShaderNode;
    const origin = (highpModelViewMatrix as ShaderNode).mul(vec4(0, 0, 0, 1));
    const point = (cameraProjectionMatrixInverse as ShaderNode).mul(clip).xy;
    const depth = origin.z.add(point.sub(origin.xy).dot(uniform(slopes)));
    const vertexNode = vec4(clip.xy, cameraProjectionMatrix.mul(vec4(0, 0, depth, 1)).z, clip.w);
    return { vertexNode, customProgramCacheKey: () => `${material.customProgramCacheKey()} standing ${vertexNode.id}` };
  }

  dispose(run?: Run): void {
    if (run) return;
    this.variants.dispose();
    for (const blank of this.blanks) blank.dispose();
    this.rows.dispose();
  }

  private mapAt(run: Run, index: number): Texture {
    return run.maps[index] ?? this.blanks[index];
  }
}

function sourceOf(effect: Effect | null): TslSource | null {
  if (!effect || 'callStage' in effect) return effect as TslSource | null;
  effect.fail("it is not TSL. Import SpriteEffect from 'three-sprite-sort/webgpu'.");
  return null;
}

function createVariant(run: Run, maps: Texture[]): Variant {
  const { features } = run;
  const isLit = (features & FEATURES.LIT) !== 0;
  const uniforms = Object.entries(createUniforms()).map(([name, value]) => [name, uniform(value as number)]);
  const inputs: SpriteInputs = {
    features,
    uniforms: Object.fromEntries(uniforms),
    tables: Object.fromEntries(run.tables.flatMap((table, i) => (table ? [[TABLES[i], texture(table.texture)]] : []))),
    maps: maps.map((map) => texture(map)),
    info: maps.map(() => uniform(new Vector4())),
    matrices: features & FEATURES.TRANSFORMED ? maps.map(() => uniform(new Matrix3())) : [],
    effect: sourceOf(run.effect),
  };
  const { position, sorted, color, flash, adds } = createSpriteShader(inputs);
  const material = isLit ? new MeshLambertNodeMaterial() : new MeshBasicNodeMaterial();
  const { setupOutput } = material;
  Object.assign(material, plainSettings(isLit), run.state, {
    // three.js's own errors have the material's name.
    name: run.effect?.name ?? '',
    lights: isLit,
    positionNode: position,
    colorNode: color,
    // A run's space is the camera's. Lights and fog see the true position, and only the depth is replaced.
    setupPositionView: (): ShaderNode => positionLocal,
    setupOutput(builder: NodeBuilder, lit: ShaderNode): ShaderNode {
      const flashed = vec4(lit.rgb.mul(flash.a.oneMinus()).add(flash.rgb), lit.a);
      const output = setupOutput.call(material, builder, flashed) as ShaderNode;
      // Premultiplied colour with no alpha is added to what is behind.
      return features & FEATURES.ADDS ? vec4(output.rgb, output.a.mul(adds.oneMinus())) : output;
    },
  });
  placeAt(material, sorted);
  return { ...inputs, material, isUntried: !!run.effect };
}

/** Has a material draw its vertices at `point`, in the camera's space. */
function placeAt(material: NodeMaterial, point: ShaderNode): void {
  const { setup, setupDepth } = material;
  for (const name of REPLACED) if (!(name in material)) refuseThree(`NodeMaterial.${name}`);
  Object.assign(material, {
    setup(builder: NodeBuilder): void {
      // A silhouette tests for equal depths, which two different shaders have worked out.
      Object.assign(builder.context as object, { invariant: true });
      setup.call(material, builder);
    },
    setupModelViewProjection: (): ShaderNode => cameraProjectionMatrix.mul(vec4(point, 1)),
    // Logarithmic depth would be worked out from the true position; for an orthographic camera it is plain depth.
    setupDepth(builder: NodeBuilder & { camera: object }): void {
      if ('isPerspectiveCamera' in builder.camera) setupDepth.call(material, builder);
    },
  });
}
