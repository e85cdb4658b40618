import {
  ColorManagement,
  type IUniform,
  LinearSRGBColorSpace,
  type Material,
  type MeshBasicMaterial,
  SRGBColorSpace,
  type Vector2,
  type WebGLProgramParametersWithUniforms,
  type WebGLRenderer,
} from 'three';
import * as layout from '../../shaders/layout.js';
import peers from '../../shaders/peers.frag.glsl?raw';
import common from '../../shaders/sprite.common.glsl?raw';
import fragment from '../../shaders/sprite.frag.glsl?raw';
import vertex from '../../shaders/sprite.vert.glsl?raw';
import standing from '../../shaders/standing.vert.glsl?raw';
import type { Effect } from '../data/Effect.js';
import { createPlainMaterial } from '../objects/plainMaterial.js';
import { MaterialCache } from './MaterialCache.js';
import { type Run, refuseThree, type Shading } from './Run.js';

const { createUniforms, entryLayout, FEATURES, TABLES } = layout;
type Uniforms = layout.Uniforms;

/** An effect's functions. One that it lacks, or that is faulty, is empty. */
export type EffectCode = Record<'vertex' | 'fragment', string>;

/** What this shading needs of a `SpriteEffect`. */
export interface GlslSource {
  /** Also gives the shader the effect's uniforms. */
  glslFor(shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): EffectCode;
}

const typeOf = (value: Uniforms[keyof Uniforms]): string =>
  typeof value === 'number' ? 'float' : 'elements' in value ? 'mat3' : `vec${value.toArray().length}`;

/** The defines and uniforms of one variant, from the names in `layout.ts`. */
function headerOf({ features, mapRoom }: Run): string {
  const defines = {
    ...Object.fromEntries(Object.entries(layout).filter(([, value]) => typeof value === 'number')),
    ...entryLayout(features),
    MAPS: mapRoom,
    SAMPLE_MAPS: Array.from({ length: mapRoom }, (_, map) => `SAMPLE(${map})`).join(' '),
  };
  const { SHAPE, PEER, TRAITS: TRAIT, STYLE_BITS: STYLE, PEER_ROLE: ROLE } = layout;
  const tables = { SHAPE, PEER, TRAIT, STYLE, ROLE };
  return [
    ...Object.entries(defines).map(([name, value]) => `#define ${name} ${value}`),
    ...Object.entries(tables).flatMap(([prefix, table]) =>
      Object.entries(table).map(([name, value]) => `#define ${prefix}_${name} ${value}`),
    ),
    ...Object.entries(FEATURES).flatMap(([name, bit]) => (features & bit ? `#define HAS_${name}` : [])),
    ...Object.entries(createUniforms()).map(([name, value]) => `uniform ${typeOf(value)} ss_${name};`),
    ...TABLES.map(
      (name) => `uniform highp ${name === 'entries' || name === 'records' ? 'u' : ''}sampler2D ss_${name};`,
    ),
    common,
  ].join('\n');
}

const live = (read: () => unknown): IUniform => ({
  get value() {
    return read();
  },
});

/** A silhouette tests for equal depths, which two different shaders have worked out. */
const INVARIANT = 'invariant gl_Position;\n';

/** Rewrites some lines of one of three.js's own shaders. */
function edit(source: string, changes: Record<string, (line: string) => string>): string {
  return Object.entries(changes).reduce((text, [line, change]) => {
    if (!source.includes(line)) refuseThree(`"${line}" in its shader`);
    return text.replace(line, change);
  }, source);
}

/** What a material was made for. Its run may have changed by the time that it is compiled. */
interface Variant {
  header: string;
  mapRoom: number;
  features: number;
}

/** three.js's own shader sees the true position, so lights, fog and shadows do. Only the depth is replaced. */
function patch(
  shader: WebGLProgramParametersWithUniforms,
  run: Run,
  { header, mapRoom, features }: Variant,
  effect: EffectCode | undefined,
): void {
  const { uniforms } = shader;
  // Ids and places do not fit less, whatever the renderer was made with.
  shader.precision = 'highp';
  for (const name in run.uniforms) uniforms[`ss_${name}`] = live(() => run.uniforms[name as keyof Uniforms]);
  for (const [i, name] of TABLES.entries()) uniforms[`ss_${name}`] = live(() => run.textures[i]);
  uniforms.ss_info = { value: run.info };
  uniforms.ss_matrices = { value: run.matrices };
  // three.js takes a texture unit for each item of the array.
  uniforms.ss_maps = live(() => run.maps.slice(0, mapRoom));
  const moves = effect?.vertex ? `#define EFFECT_MOVES\n${effect.vertex}` : '';
  const shades = effect?.fragment ? `#define EFFECT_SHADES\n${effect.fragment}` : '';
  const point = features & FEATURES.PERSPECTIVE ? 'ssPosition * 0.999' : 'ssPosition.xy, ssDepth';
  const start = `${INVARIANT}${moves}\n${header}\n${vertex}`;
  shader.vertexShader = edit(shader.vertexShader, {
    'void main() {': (main) => `${start}\n${main}\nif (!ssPlace()) { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); return; }`,
    '#include <beginnormal_vertex>': (own) => `${own}\nobjectNormal = ssNormal;`,
    '#include <begin_vertex>': (own) => `${own}\ntransformed = ssPosition;`,
    '#include <project_vertex>': (own) => `${own}\ngl_Position = projectionMatrix * vec4(${point}, 1.0);`,
  });
  const isSrgb =
    shader.outputColorSpace === SRGBColorSpace && ColorManagement.workingColorSpace === LinearSRGBColorSpace;
  shader.fragmentShader = edit(shader.fragmentShader, {
    'void main() {': (main) => `${shades}\n${header}\n${fragment}\n${features & FEATURES.PEERED ? peers : ''}\n${main}`,
    '#include <map_fragment>': () => 'diffuseColor = ssShade();',
    '#include <opaque_fragment>': (own) => `outgoingLight = outgoingLight * (1.0 - ssFlash.a) + ssFlash.rgb;\n${own}`,
    '#include <colorspace_fragment>': (own) => (isSrgb ? 'gl_FragColor.rgb = ssToSrgb(gl_FragColor.rgb);' : own),
    // Premultiplied colour with no alpha is added to what is behind.
    '#include <premultiplied_alpha_fragment>': (own) => `${own}\ngl_FragColor.a *= 1.0 - ssAdds;`,
  });
}

function patchFlat(shader: WebGLProgramParametersWithUniforms): void {
  shader.vertexShader = edit(shader.vertexShader, {
    'void main() {': (main) => INVARIANT + main,
    '#include <project_vertex>': (own) => `${own}\ngl_Position = projectionMatrix * vec4(mvPosition.xyz, 1.0);`,
  });
  shader.fragmentShader = edit(shader.fragmentShader, {
    '#include <alphatest_fragment>': (own) => `${own}\ndiffuseColor = vec4(diffuse, opacity);`,
  });
}

function codeOf(effect: Effect | null, ...given: Parameters<GlslSource['glslFor']>): EffectCode | undefined {
  if (!effect || 'glslFor' in effect) return (effect as GlslSource | null)?.glslFor(...given);
  effect.fail("it is not GLSL. Import SpriteEffect from 'three-sprite-sort'.");
}

function createMaterial(run: Run): Material {
  const { features, mapRoom, effect } = run;
  const variant = { header: headerOf(run), mapRoom, features };
  return Object.assign(createPlainMaterial((features & FEATURES.LIT) !== 0), run.state, {
    onBeforeCompile: (shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer) =>
      patch(shader, run, variant, codeOf(effect, shader, renderer)),
    customProgramCacheKey: () => `sprites ${features} ${mapRoom} ${effect?.id}`,
  });
}

/** Shading for WebGLRenderer. Each run has its own materials, since uniforms are sent only when the material changes. */
export class GlslShading implements Shading {
  readonly webgpu = false;
  private readonly materials = new WeakMap<Run, MaterialCache<{ material: Material }>>();

  materialFor(run: Run): Material {
    const cache = this.materials.get(run) ?? new MaterialCache();
    const key = (run.features * 32 + run.mapRoom) * 32 + run.pass.id;
    this.materials.set(run, cache);
    return cache.get(run.effect, key, () => ({ material: createMaterial(run) })).material;
  }

  createFlatMaterial(): MeshBasicMaterial {
    return Object.assign(createPlainMaterial(false) as MeshBasicMaterial, { onBeforeCompile: patchFlat });
  }

  standing(material: Material, slopes: Vector2): object {
    const patch = (shader: WebGLProgramParametersWithUniforms): void => {
      // A ShaderMaterial's uniforms are the user's own object.
      shader.uniforms = { ...shader.uniforms, ss_slopes: { value: slopes } };
      shader.vertexShader = `#define main ssMain\n${shader.vertexShader}\n#undef main\n${standing}`;
    };
    return { patch, customProgramCacheKey: () => `${material.customProgramCacheKey()} standing` };
  }

  dispose(run?: Run): void {
    this.materials.get(run as Run)?.dispose();
  }
}
