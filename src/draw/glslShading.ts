import type { Material, MeshBasicMaterial, WebGLProgramParametersWithUniforms } from 'three';
import fragment from '../../shaders/sprite.frag.glsl?raw';
import vertex from '../../shaders/sprite.vert.glsl?raw';
import { createPlainMaterial } from '../objects/plainForm.js';
import type { Run, Shading } from './Run.js';

const TABLES = ['ssEntries', 'ssShapes', 'ssPositions', 'ssRecords'];

/** three.js's own shader sees the true position, so lights, fog and shadows do. Only the depth is replaced. */
function patch(shader: WebGLProgramParametersWithUniforms, run: Run, mapCount: number, defines: string): void {
  const { uniforms } = shader;
  uniforms.ssParams = { value: run.params };
  uniforms.ssMatrices = { value: run.matrices };
  uniforms.ssMaps = {
    get value() {
      return mapCount > 1 ? run.maps : run.firstMap;
    },
  };
  TABLES.forEach((name, i) => {
    uniforms[name] = {
      get value() {
        return run.textures[i];
      },
    };
  });
  shader.vertexShader = shader.vertexShader
    .replace('void main() {', `${vertex}\n$&\nif (!ssPlace()) { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); return; }`)
    .replace('#include <beginnormal_vertex>', '$&\nobjectNormal = ssNormal;')
    .replace('#include <begin_vertex>', '$&\ntransformed = ssPosition;')
    .replace(
      '#include <project_vertex>',
      '$&\ngl_Position = projectionMatrix * vec4(ssParams[9].y == 2.0 ? ssPosition * 0.999 : vec3(ssPosition.xy, ssDepth), 1.0);',
    );
  shader.fragmentShader = shader.fragmentShader
    .replace('void main() {', `${defines}\n${fragment}\n$&`)
    .replace('#include <map_fragment>', 'diffuseColor = ssShade();');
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

/** Shading for WebGLRenderer. Each run has its own materials, since uniforms are sent only when the material changes. */
export class GlslShading implements Shading {
  readonly webgpu = false;
  private readonly materials = new Map<Run, Material[]>();

  materialFor(run: Run): Material {
    let materials = this.materials.get(run);
    if (!materials) {
      materials = [];
      this.materials.set(run, materials);
    }
    const transforms = +run.findTransforms();
    const mapCount = run.mapCount > 1 || transforms ? 8 : 1;
    const variant = run.pass.id * 8 + transforms * 4 + (run.lit ? 2 : 0) + (mapCount >> 3);
    materials[variant] ??= createMaterial(run, mapCount, transforms);
    return materials[variant];
  }

  bind(run: Run): void {
    run.firstMap[0] = run.maps[0];
  }

  createFlatMaterial(): MeshBasicMaterial {
    return Object.assign(createPlainMaterial(false) as MeshBasicMaterial, { onBeforeCompile: patchFlat });
  }

  dispose(run?: Run): void {
    for (const material of this.materials.get(run as Run) ?? []) material?.dispose();
    this.materials.delete(run as Run);
  }
}

function createMaterial(run: Run, mapCount: number, transforms: number): Material {
  const defines = `#define SS_MAPS ${mapCount}\n#define SS_TRANSFORMS ${transforms}`;
  return Object.assign(createPlainMaterial(run.lit), run.pass.state, {
    onBeforeCompile: (shader: WebGLProgramParametersWithUniforms) => patch(shader, run, mapCount, defines),
    customProgramCacheKey: () => defines,
  });
}
