// The twin of sprite.frag.glsl.
import { FloatType, LinearFilter, NearestFilter, RedFormat } from 'three';
import * as TSL from 'three/tsl';
import { TEST_MARGIN, TRAITS } from './layout.js';
import { withPeers } from './peers.frag.tsl.js';
import { choosesMap, has, hasTrait, type ShaderNode, type SpriteInputs, type Varyings } from './sprite.common.tsl.js';

const { If, abs, dFdx, dFdy, float, floor, max, min, mix, vec3, vec4 }: ShaderNode = TSL;
const { sRGBTransferEOTF, sRGBTransferOETF }: ShaderNode = TSL;

/** `map` is its number, and the size of its image. With no `gradients`, it takes no mipmap. */
function sample(
  inputs: SpriteInputs,
  map: ShaderNode,
  inside: ShaderNode,
  unclamped: ShaderNode,
  gradients: ShaderNode[] = [],
): ShaderNode {
  const { maps, matrices } = inputs;
  const hasGradients = gradients.length > 0;
  const [dx, dy] = gradients;
  const isFiltered = has(inputs, 'FILTERED');
  const uv = (isFiltered ? inside : floor(inside).add(0.5)).toVar();
  const ifMap = (i: number, work: () => void): void =>
    choosesMap(inputs) ? void If(abs(map.x.sub(i)).lessThan(0.5), work) : work();
  for (const [i, matrix] of matrices.entries()) {
    ifMap(i, () => {
      const moved = matrix.mul(vec3(unclamped, 1)).xy.toVar();
      If(moved.sub(unclamped).length().greaterThan(0), () => void uv.assign(moved));
      for (const step of gradients) step.assign(matrix.mul(vec3(step, 0)).xy);
    });
  }
  const spread = hasGradients ? max(dx.mul(map.yz).length(), dy.mul(map.yz).length()) : float(1);
  const mipmap = max(spread, 1).log2().toVar();
  const texel = vec4(1).toVar();
  for (const [i, texture] of maps.entries()) {
    const { minFilter, magFilter, type, format } = texture.value;
    // Textures that WebGPU may not filter take no gradients, so they get a mipmap level.
    const takesLevel =
      !hasGradients || type === FloatType || (minFilter === NearestFilter && magFilter === NearestFilter);
    // Without mipmaps, a level just above 0 still chooses the minifying filter.
    const level = [NearestFilter, LinearFilter].includes(minFilter) ? min(mipmap, 0.25) : mipmap;
    const point = isFiltered ? uv : uv.div(inputs.info[i].xy);
    const value = takesLevel ? texture.sample(point).level(level) : texture.sample(point).grad(dx, dy);
    // A lone channel may come as a float, which would spread to the alpha.
    ifMap(i, () => void texel.assign(format === RedFormat ? vec4(vec3(value), 1) : value));
  }
  return texel;
}

/** Also assigns `flash` and `adds`. */
export function shade(inputs: SpriteInputs, from: Varyings, flash: ShaderNode, adds: ShaderNode): ShaderNode {
  const gradients = has(inputs, 'GRADIENTS') ? [dFdx(from.uv).toVar(), dFdy(from.uv).toVar()] : [];
  const texel = sample(inputs, from.map, min(max(from.uv, from.clamp.xy), from.clamp.zw), from.uv, gradients);
  if (has(inputs, 'DECODED')) {
    // TSL decodes video by itself.
    const map = choosesMap(inputs) ? from.map.x.round() : float(0);
    const straight = (color: ShaderNode): ShaderNode => min(color.div(max(texel.a, 1e-4)), 1);
    If(hasTrait(inputs, map, TRAITS.PREMULTIPLIED_SRGB), () => {
      texel.rgb.assign(sRGBTransferEOTF(straight(sRGBTransferOETF(texel.rgb))));
    }).ElseIf(hasTrait(inputs, map, TRAITS.PREMULTIPLIED), () => void texel.rgb.assign(straight(texel.rgb)));
  }
  if (has(inputs, 'TINTED')) texel.mulAssign(from.tint);
  if (has(inputs, 'EFFECT')) {
    const whole = from.data.round();
    const isWhole = TSL.step(abs(from.data.sub(whole)), max(abs(from.data), 1).mul(TEST_MARGIN));
    const data = mix(from.data, whole, isWhole).toVar();
    If(from.style.z.greaterThan(0.5), (builder: ShaderNode) => {
      const color = inputs.effect?.callStage('fragment', builder, vec4(texel).toVar(), from.corner.xy, data);
      if (color) texel.assign(color);
    });
  }
  if (has(inputs, 'CUT')) min(min(from.cut.x, from.cut.y), min(from.cut.z, from.cut.w)).lessThan(0).discard();
  if (has(inputs, 'TESTED')) {
    If(
      from.cutoff.greaterThan(0),
      () => void texel.a.assign(float(texel.a.greaterThanEqual(from.cutoff.sub(TEST_MARGIN)))),
    );
  }
  flash.assign(has(inputs, 'FLASHED') ? from.flash : vec4(0));
  adds.assign(has(inputs, 'ADDS') ? from.style.y : float(0));
  if (has(inputs, 'PEERED'))
    withPeers(inputs, from, { texel, flash, adds }, (map, uv) => sample(inputs, vec3(map), uv, uv));
  else if (has(inputs, 'STYLED')) texel.a.mulAssign(from.style.x);
  if (has(inputs, 'DISCARDS')) texel.a.lessThan(inputs.uniforms.cutoff).discard();
  if (has(inputs, 'PAINTED')) texel.assign(from.paint);
  return texel;
}
