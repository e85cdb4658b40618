import {
  ColorManagement,
  type IUniform,
  LinearSRGBColorSpace,
  type Material,
  type MeshBasicMaterial,
  SRGBColorSpace,
  type WebGLProgramParametersWithUniforms,
} from 'three';
import {
  CHUNK,
  createUniforms,
  entryLayout,
  FEATURES,
  ID_SHIFT,
  NO_MAP,
  NUDGE,
  ROW_SHIFT,
  SHAPE,
  TABLES,
  TEST_MARGIN,
  TEXEL_BIAS,
  TEXELS_IN_ROW,
  TRAITS,
  type Uniforms,
} from '../../shaders/layout.js';
import common from '../../shaders/sprite.common.glsl?raw';
import fragment from '../../shaders/sprite.frag.glsl?raw';
import vertex from '../../shaders/sprite.vert.glsl?raw';
import { createPlainMaterial } from '../objects/plainMaterial.js';
import type { Run, Shading } from './Run.js';

const typeOf = (value: Uniforms[keyof Uniforms]): string =>
  typeof value === 'number' ? 'float' : 'elements' in value ? 'mat3' : `vec${value.toArray().length}`;

/** The defines and uniforms of one variant, from the names in `layout.ts`. */
function headerOf({ features, mapRoom }: Run): string {
  const defines = {
    ...{ CHUNK, ID_SHIFT, NO_MAP, NUDGE, ROW_SHIFT, TEST_MARGIN, TEXEL_BIAS, TEXELS_IN_ROW, ...entryLayout(features) },
    MAPS: mapRoom,
    SAMPLE_MAPS: Array.from({ length: mapRoom }, (_, map) => `SAMPLE(${map})`).join(' '),
  };
  return [
    ...Object.entries(defines).map(([name, value]) => `#define ${name} ${value}`),
    ...Object.entries(SHAPE).map(([name, value]) => `#define SHAPE_${name} ${value}`),
    ...Object.entries(TRAITS).map(([name, value]) => `#define TRAIT_${name} ${value}`),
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

/** three.js's own shader sees the true position, so lights, fog and shadows do. Only the depth is replaced. */
function patch(
  shader: WebGLProgramParametersWithUniforms,
  run: Run,
  header: string,
  mapRoom: number,
  isTrue: boolean,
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
  const point = isTrue ? 'ssPosition * 0.999' : 'ssPosition.xy, ssDepth';
  shader.vertexShader = shader.vertexShader
    .replace(
      'void main() {',
      `${header}\n${vertex}\n$&\nif (!ssPlace()) { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); return; }`,
    )
    .replace('#include <beginnormal_vertex>', '$&\nobjectNormal = ssNormal;')
    .replace('#include <begin_vertex>', '$&\ntransformed = ssPosition;')
    .replace('#include <project_vertex>', `$&\ngl_Position = projectionMatrix * vec4(${point}, 1.0);`);
  shader.fragmentShader = shader.fragmentShader
    .replace('void main() {', `${header}\n${fragment}\n$&`)
    .replace('#include <map_fragment>', 'diffuseColor = ssShade();');
  if (shader.outputColorSpace !== SRGBColorSpace || ColorManagement.workingColorSpace !== LinearSRGBColorSpace) return;
  shader.fragmentShader = shader.fragmentShader.replace(
    '#include <colorspace_fragment>',
    'gl_FragColor.rgb = ssToSrgb(gl_FragColor.rgb);',
  );
}

function patchFlat(shader: WebGLProgramParametersWithUniforms): void {
  shader.vertexShader = shader.vertexShader.replace(
    '#include <project_vertex>',
    '$&\ngl_Position = projectionMatrix * vec4(mvPosition.xyz, 1.0);',
  );
  shader.fragmentShader = shader.fragmentShader.replace(
    '#include <alphatest_fragment>',
    '$&\ndiffuseColor = vec4(diffuse, opacity);',
  );
}

function createMaterial(run: Run): Material {
  const { features, mapRoom } = run;
  const header = headerOf(run);
  return Object.assign(createPlainMaterial((features & FEATURES.LIT) !== 0), run.pass.state, {
    onBeforeCompile: (shader: WebGLProgramParametersWithUniforms) =>
      patch(shader, run, header, mapRoom, (features & FEATURES.PERSPECTIVE) !== 0),
    customProgramCacheKey: () => `sprites ${features} ${mapRoom}`,
  });
}

/** Shading for WebGLRenderer. Each run has its own materials, since uniforms are sent only when the material changes. */
export class GlslShading implements Shading {
  readonly webgpu = false;
  private readonly materials = new WeakMap<Run, Map<number, Material>>();

  materialFor(run: Run): Material {
    const materials = this.materials.get(run) ?? new Map<number, Material>();
    const key = (run.features * 32 + run.mapRoom) * 32 + run.pass.id;
    if (!materials.has(key)) this.materials.set(run, materials.set(key, createMaterial(run)));
    return materials.get(key) as Material;
  }

  createFlatMaterial(): MeshBasicMaterial {
    return Object.assign(createPlainMaterial(false) as MeshBasicMaterial, { onBeforeCompile: patchFlat });
  }

  dispose(run?: Run): void {
    for (const material of this.materials.get(run as Run)?.values() ?? []) material.dispose();
  }
}
