import type { ShaderMaterial, WebGLProgramParametersWithUniforms, WebGLRenderer } from 'three';
// A page may map 'three' to the WebGPU build, where importing ShaderChunk by name would fail.
import * as THREE from 'three';
import type { EffectCode, GlslSource } from '../draw/glslShading.js';
import { checked } from '../objects/optionTypes.js';
import { type EffectOptions, SpriteEffectCore } from './SpriteEffect.js';

export type SpriteEffectOptions = EffectOptions<string, string>;

const CODE = checked(
  '',
  "GLSL in a string. For TSL, import SpriteEffect from 'three-sprite-sort/webgpu'",
  (value) => typeof value === 'string',
);

/** What an effect's code may use of three.js's own shader. */
const PRELUDE = `#version 300 es
precision highp float; precision highp int; precision highp sampler2D;
#define texture2D texture
uniform mat4 viewMatrix; uniform vec3 cameraPosition;`;

const STAGES = {
  vertex: {
    type: 'VERTEX_SHADER',
    prelude: '#define varying out',
    use: 'void main() { gl_Position = vec4(spriteOffset(vec2(0), vec4(0)), 0, 1); }',
  },
  fragment: {
    type: 'FRAGMENT_SHADER',
    prelude: '#define varying in\nout vec4 ssOut;',
    use: 'void main() { ssOut = spriteColor(vec4(0), vec2(0), vec4(0)); }',
  },
} as const;

/** A macro of such a name would also replace swizzles. */
const SWIZZLE = /^([xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4})$/;

/** Shader functions of the user's for instanced sprites, in GLSL. */
export class SpriteEffect extends SpriteEffectCore<string, string> implements GlslSource {
  constructor(options: SpriteEffectOptions = {}) {
    super(options, CODE);
  }

  /** @internal */
  static fromSaved({ name, uniforms, vertexShader, fragmentShader, userData }: ShaderMaterial): SpriteEffect {
    const code = { vertex: vertexShader || null, fragment: fragmentShader || null };
    const effect = new SpriteEffect({ name, uniforms, ...code, padding: userData.padding });
    if (userData.isTsl) effect.fail("it was saved in TSL. Load the file from 'three-sprite-sort/webgpu'.");
    return effect;
  }

  /** For the sorter. Its uniforms get names of their own, since three.js has such ones as `opacity` already. */
  glslFor(shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): EffectCode {
    const names = Object.keys(this.uniforms).filter((name) => !SWIZZLE.test(name));
    for (const [name, uniform] of Object.entries(this.uniforms))
      shader.uniforms[names.includes(name) ? `user_${name}` : name] = uniform;
    const wrap = (code: string | null): string =>
      code
        ? [
            ...names.map((name) => `#define ${name} user_${name}`),
            '#line 1',
            code,
            ...names.map((name) => `#undef ${name}`),
          ].join('\n')
        : '';
    const code = { vertex: wrap(this.vertex), fragment: wrap(this.fragment) };
    return this.compiles(renderer.getContext(), code) ? code : { vertex: '', fragment: '' };
  }

  protected saved(): Pick<ShaderMaterial, 'uniforms' | 'vertexShader' | 'fragmentShader'> {
    return { uniforms: this.uniforms, vertexShader: this.vertex ?? '', fragmentShader: this.fragment ?? '' };
  }

  /** The code is tried alone first, since a draw whose shader fails would lose the other sprites in it. */
  private compiles(gl: WebGLRenderingContext, code: EffectCode): boolean {
    const program = gl.createProgram();
    let log = '';
    for (const name of ['vertex', 'fragment'] as const) {
      const { type, prelude, use } = STAGES[name];
      const shader = gl.createShader(gl[type]) as WebGLShader;
      const main = code[name] ? use : 'void main() {}';
      gl.shaderSource(shader, [PRELUDE, prelude, THREE.ShaderChunk.common, code[name], main].join('\n'));
      gl.compileShader(shader);
      if (gl.getShaderParameter(shader, gl.COMPILE_STATUS) === false) log ||= `${name}: ${gl.getShaderInfoLog(shader)}`;
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    if (gl.getProgramParameter(program, gl.LINK_STATUS) === false) log ||= `${gl.getProgramInfoLog(program)}`;
    gl.deleteProgram(program);
    if (log) this.fail(`it does not compile. Mend its ${log.replaceAll('\0', '')}`);
    return !log;
  }
}
