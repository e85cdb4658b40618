// The twin of sprite.common.glsl.
import * as TSL from 'three/tsl';
import { FEATURES, ROW_SHIFT, type TABLES, TEXELS_IN_ROW, type Uniforms } from './layout.js';

/** TSL's declarations cannot follow a shader of this size, so its nodes go unchecked. The pixel tests check them. */
// biome-ignore lint/suspicious/noExplicitAny: see above
export type ShaderNode = any;

const { float, int, ivec2, varyingProperty, vec4 }: ShaderNode = TSL;

export interface SpriteInputs {
  /** Bits of `FEATURES`. */
  features: number;
  uniforms: Record<keyof Uniforms, ShaderNode>;
  tables: Partial<Record<(typeof TABLES)[number], ShaderNode>>;
  maps: ShaderNode[];
  info: ShaderNode[];
  matrices: ShaderNode[];
  effect: TslSource | null;
}

/** What the shader needs of a `SpriteEffect`. */
export interface TslSource {
  callStage(stage: 'vertex' | 'fragment', builder: ShaderNode, ...nodes: ShaderNode[]): ShaderNode | null;
}

export const has = ({ features }: SpriteInputs, name: keyof typeof FEATURES): boolean =>
  (features & FEATURES[name]) !== 0;
export const choosesMap = (inputs: SpriteInputs): boolean => inputs.maps.length > 1 || has(inputs, 'SOLID');

export const fetch = (table: ShaderNode, texel: ShaderNode, offset = 0): ShaderNode => {
  const at = texel.add(int(offset)).toVar();
  return table.load(ivec2(at.bitAnd(int(TEXELS_IN_ROW - 1)), at.shiftRight(int(ROW_SHIFT)))).toVar();
};
export const infoOf = ({ info }: SpriteInputs, map: ShaderNode): ShaderNode =>
  info.length === 1
    ? info[0]
    : info.reduce((sum, each, i) => sum.add(each.mul(float(map.equal(float(i))))), vec4(0)).toVar();

export const hasTrait = (inputs: SpriteInputs, map: ShaderNode, trait: number): ShaderNode =>
  map.lessThan(inputs.maps.length - 0.5).and(int(infoOf(inputs, map).w).bitAnd(int(trait)).notEqual(int(0)));

export const createVaryings = () => ({
  uv: varyingProperty('vec2', 'vSpriteUv'),
  /** The map, and the size of its image. */
  map: varyingProperty('vec3', 'vMap'),
  clamp: varyingProperty('vec4', 'vClamp'),
  tint: varyingProperty('vec4', 'vTint'),
  cutoff: varyingProperty('float', 'vCutoff'),
  cut: varyingProperty('vec4', 'vCut'),
  paint: varyingProperty('vec4', 'vPaint'),
  flash: varyingProperty('vec4', 'vFlash'),
  style: varyingProperty('vec4', 'vStyle'),
  corner: varyingProperty('vec4', 'vCorner'),
  data: varyingProperty('vec4', 'vData'),
  point: varyingProperty('vec3', 'vPoint'),
  peers: varyingProperty('vec2', 'vPeers'),
  line: varyingProperty('vec4', 'vLine'),
});

export type Varyings = ReturnType<typeof createVaryings>;
