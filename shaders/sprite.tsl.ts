// The twin of sprite.vert.glsl and sprite.frag.glsl, function for function.
import { FloatType, LinearFilter, NearestFilter, RedFormat } from 'three';
import * as TSL from 'three/tsl';
import {
  CHUNK,
  entryLayout,
  FEATURES,
  ID_SHIFT,
  NO_MAP,
  NUDGE,
  ROW_SHIFT,
  SHAPE,
  type TABLES,
  TEST_MARGIN,
  TEXEL_BIAS,
  TEXELS_IN_ROW,
  TRAITS,
  type Uniforms,
} from './layout.js';

/** TSL's declarations cannot follow a shader of this size, so its nodes go unchecked. The pixel tests check them. */
// biome-ignore lint/suspicious/noExplicitAny: see above
export type ShaderNode = any;

const { Fn, If, abs, clamp, cross, dot, float, floor, int, ivec2, max, min, mix, select, uint }: ShaderNode = TSL;
const { dFdx, dFdy, instanceIndex, normalLocal, positionGeometry, varyingProperty }: ShaderNode = TSL;
const { sRGBTransferEOTF, sRGBTransferOETF, uintBitsToFloat, unpackHalf2x16, vec2, vec3, vec4 }: ShaderNode = TSL;

export interface SpriteInputs {
  /** Bits of `FEATURES`. */
  features: number;
  uniforms: Record<keyof Uniforms, ShaderNode>;
  tables: Partial<Record<(typeof TABLES)[number], ShaderNode>>;
  maps: ShaderNode[];
  info: ShaderNode[];
  matrices: ShaderNode[];
}

export interface SpriteShader {
  /** The true position, in the camera's space. */
  position: ShaderNode;
  /** The same with the sorted depth. */
  sorted: ShaderNode;
  color: ShaderNode;
}

/** A quad in view space. Its `origin` is where the anchor truly is. */
const createQuad = () => ({
  origin: vec3(0).toVar(),
  across: vec3(0).toVar(),
  up: vec3(0).toVar(),
  anchor: vec2(0).toVar(),
  frame: vec4(0).toVar(),
  tint: vec4(1).toVar(),
  cutoff: float(0).toVar(),
  level: float(0).toVar(),
  ground: float(0).toVar(),
  map: float(0).toVar(),
  /** TSL cannot leave a shader early, so a quad that is not drawn has 0 here and collapses. */
  shown: float(1).toVar(),
});

type Quad = ReturnType<typeof createQuad>;

const has = ({ features }: SpriteInputs, name: keyof typeof FEATURES): boolean => (features & FEATURES[name]) !== 0;
const choosesMap = (inputs: SpriteInputs): boolean => inputs.maps.length > 1 || has(inputs, 'SOLID');

const fetch = (table: ShaderNode, texel: ShaderNode, offset = 0): ShaderNode => {
  const at = texel.add(int(offset)).toVar();
  return table.load(ivec2(at.bitAnd(int(TEXELS_IN_ROW - 1)), at.shiftRight(int(ROW_SHIFT)))).toVar();
};
const fetchNumber = (table: ShaderNode, index: ShaderNode): ShaderNode =>
  fetch(table, index.div(int(4))).element(index.mod(int(4)));
const bits = (word: ShaderNode, shift: number, mask: number): ShaderNode =>
  float(word.shiftRight(uint(shift)).bitAnd(uint(mask)));
const asFloats = (words: ShaderNode): ShaderNode =>
  vec4(...['x', 'y', 'z', 'w'].map((part) => uintBitsToFloat(words[part]))).toVar();

const infoOf = ({ info }: SpriteInputs, map: ShaderNode): ShaderNode =>
  info.length === 1
    ? info[0]
    : info.reduce((sum, each, i) => sum.add(each.mul(float(map.equal(float(i))))), vec4(0)).toVar();

const hasTrait = (inputs: SpriteInputs, map: ShaderNode, trait: number): ShaderNode =>
  map.lessThan(inputs.maps.length - 0.5).and(int(infoOf(inputs, map).w).bitAnd(int(trait)).notEqual(int(0)));

function readRow(inputs: SpriteInputs, row: ShaderNode, quad: Quad): void {
  const { tables, uniforms } = inputs;
  const at = row.mul(int(SHAPE.TEXELS)).toVar();
  const across = fetch(tables.shapes, at, SHAPE.ACROSS);
  const up = fetch(tables.shapes, at, SHAPE.UP);
  quad.across.assign(uniforms.toView.mul(across.xyz));
  quad.up.assign(uniforms.toView.mul(up.xyz));
  quad.anchor.assign(vec2(across.w, up.w));
  quad.frame.assign(fetch(tables.shapes, at, SHAPE.FRAME));
  if (has(inputs, 'TINTED')) quad.tint.assign(fetch(tables.shapes, at, SHAPE.TINT));
  if (has(inputs, 'TESTED')) quad.cutoff.assign(fetch(tables.shapes, at, SHAPE.STYLE).x);
}

/** `quad.origin` comes in as the sprite's position in the batch. */
function readSprite(inputs: SpriteInputs, id: ShaderNode, quad: Quad): void {
  const { tables, uniforms } = inputs;
  const { batchX, batchY, slopes, lift } = uniforms;
  const isPosed = has(inputs, 'POSED');
  const at = id.mul(int(isPosed ? 3 : 2)).toVar();
  const pose = isPosed ? asFloats(fetch(tables.records, at, 2)) : vec4(1, 1, 0, 1).toVar();
  const look = fetch(tables.records, at);
  const place = asFloats(fetch(tables.records, at, 1));
  quad.map.assign(bits(look.w, 16, 7).add(uniforms.batchMap));
  const image = infoOf(inputs, quad.map).xy.toVar();
  if (has(inputs, 'WHOLE_BATCH')) {
    const pair = fetch(tables.positions, id.div(int(2)));
    quad.origin.xy.assign(select(id.mod(int(2)).equal(int(0)), pair.xy, pair.zw));
    const row = dot(uniforms.rowOf, vec3(quad.origin.x, quad.origin.y.add(place.z), 1));
    const index = int(clamp(row, 0, uniforms.lastRow))
      .add(int(uniforms.firstLevel))
      .toVar();
    quad.level.assign(fetchNumber(tables.shapes, index).add(lift));
  }
  quad.frame.assign(
    vec4(bits(look.x, 0, 0xffff), bits(look.x, 16, 0xffff), bits(look.y, 0, 0xffff), bits(look.y, 16, 0xffff)),
  );
  If(quad.frame.z.equal(0), () => void quad.frame.assign(vec4(0, 0, abs(image))));
  const flips = vec2(bits(look.w, 19, 1), bits(look.w, 20, 1))
    .mul(2)
    .oneMinus();
  const size = quad.frame.zw.mul(pose.xy).mul(uniforms.batchUnit).mul(flips).toVar();
  const turn = select(pose.z.equal(0), vec2(1, 0), vec2(pose.z.cos(), pose.z.sin())).toVar();
  quad.across.assign(batchX.mul(turn.x).add(batchY.mul(turn.y)).mul(size.x));
  quad.up.assign(batchY.mul(turn.x).sub(batchX.mul(turn.y)).mul(size.y));
  quad.anchor.assign(place.xy);
  const feet = uniforms.batchOrigin.add(batchX.mul(quad.origin.x)).add(batchY.mul(quad.origin.y)).toVar();
  quad.origin.assign(feet.add(batchY.mul(place.w)));
  if (has(inputs, 'TILTED')) {
    quad.level.assign(max(quad.level, feet.z.sub(dot(slopes.xy, feet.xy)).add(lift)));
    quad.ground.assign(feet.z.sub(dot(slopes.zw, feet.xy)));
  }
  quad.tint.assign(vec4(unpackHalf2x16(look.z), unpackHalf2x16(look.w).x, pose.w));
  quad.cutoff.assign(uniforms.batchCutoff);
  If(image.x.lessThan(0), () => void quad.map.assign(NO_MAP));
  quad.shown.mulAssign(bits(look.w, 21, 1).mul(abs(image.x)));
}

const cornerOf = (quad: Quad, corner: ShaderNode): ShaderNode =>
  quad.origin
    .add(quad.across.mul(corner.x.sub(quad.anchor.x)))
    .add(quad.up.mul(corner.y.sub(quad.anchor.y)))
    .toVar();

const boardAndGround = ({ uniforms: { slopes, limits } }: SpriteInputs, quad: Quad, point: ShaderNode): ShaderNode =>
  vec2(quad.level.add(dot(slopes.xy, point)), quad.ground.add(dot(slopes.zw, point)).add(limits.y)).toVar();

function nudge(inputs: SpriteInputs, quad: Quad): void {
  const { screen } = inputs.uniforms;
  const { across } = quad;
  const corners = vec4(cornerOf(quad, vec2(0)).xy, cornerOf(quad, vec2(1)).xy)
    .sub(screen.xyxy)
    .div(screen.zwzw);
  const miss = abs(corners.fract().sub(0.5)).toVar();
  const isUpright = abs(across.x.mul(across.y)).lessThan(dot(across.xy, across.xy).mul(1e-5));
  const isTied = TSL.step(max(miss.xy, miss.zw), vec2(NUDGE / 4)) as ShaderNode;
  const shift = isTied.mul(vec2(-NUDGE, NUDGE)).mul(screen.zw);
  quad.origin.addAssign(vec3(shift.mul(float(isUpright.and(hasTrait(inputs, quad.map, TRAITS.BLOCKY)))), 0));
}

const createVaryings = () => ({
  uv: varyingProperty('vec2', 'vSpriteUv'),
  /** The map, and the size of its image. */
  map: varyingProperty('vec3', 'vMap'),
  clamp: varyingProperty('vec4', 'vClamp'),
  tint: varyingProperty('vec4', 'vTint'),
  cutoff: varyingProperty('float', 'vCutoff'),
  cut: varyingProperty('vec4', 'vCut'),
  paint: varyingProperty('vec4', 'vPaint'),
});

type Varyings = ReturnType<typeof createVaryings>;

function mapCorner(inputs: SpriteInputs, quad: Quad, corner: ShaderNode, out: Varyings): void {
  const { frame } = quad;
  const info = infoOf(inputs, quad.map);
  const image = max(info.xy, 1).toVar();
  const start = vec2(frame.x, image.y.sub(frame.y).sub(frame.w)).toVar();
  if (choosesMap(inputs) || has(inputs, 'GRADIENTS')) out.map.assign(vec3(quad.map, image));
  if (!has(inputs, 'FILTERED')) {
    out.uv.assign(start.add(TEXEL_BIAS).add(corner.mul(frame.zw)));
    out.clamp.assign(vec4(start.add(0.25), start.add(frame.zw).sub(0.25)));
    return;
  }
  out.uv.assign(start.add(corner.mul(frame.zw)).div(image));
  const shrink = inputs.uniforms.pixel.mul(max(frame.z.div(quad.across.xy.length()), frame.w.div(quad.up.xy.length())));
  const coarsest = max(max(shrink, 1).log2().sub(0.01).ceil(), 0);
  const texels = max(floor(image.div(info.z.mul(coarsest).exp2())), 1).toVar();
  const low = start.div(image).toVar();
  const high = start.add(frame.zw).div(image).toVar();
  const centre = low.add(high).div(2).toVar();
  const innerLow = min(low.mul(texels).sub(0.01).ceil().add(0.5).div(texels), centre);
  const innerHigh = max(floor(high.mul(texels).add(0.01)).sub(0.5).div(texels), centre);
  const spans: ShaderNode = TSL.step(vec2(1 - 1e-6), high.sub(low));
  out.clamp.assign(mix(vec4(innerLow, innerHigh), vec4(0, 0, 1, 1), spans.xyxy));
}

/** Returns the true position, and the sorted depth as its w. */
function place(inputs: SpriteInputs, out: Varyings): ShaderNode {
  const { tables, uniforms, features } = inputs;
  const layout = entryLayout(features);
  const isTilted = has(inputs, 'TILTED');
  const number = int(instanceIndex).mul(int(CHUNK)).add(int(positionGeometry.z)).toVar();
  const corner = vec2(positionGeometry.xy).toVar();
  const quad = createQuad();
  const index = (isTilted ? number.div(int(2)) : number).toVar();
  quad.shown.assign(float(index.lessThan(int(uniforms.count))));
  index.assign(min(index, int(uniforms.count).sub(int(1))));
  const at = int(uniforms.first)
    .add(index.mul(int(layout.ENTRY_TEXELS)))
    .toVar();

  if (has(inputs, 'WHOLE_BATCH')) {
    readSprite(inputs, has(inputs, 'LISTED') ? int(fetchNumber(tables.entries, index)).toVar() : index, quad);
  } else {
    const entry = fetch(tables.entries, at);
    const id = int(entry.w.shiftRight(uint(ID_SHIFT))).toVar();
    quad.origin.assign(asFloats(entry).xyz);
    quad.level.assign(quad.origin.z);
    quad.map.assign(bits(entry.w, 1, 31));
    if (has(inputs, 'PLACED')) {
      const placed = asFloats(fetch(tables.entries, at, layout.PLACED_TEXEL));
      quad.origin.z.assign(placed.x);
      quad.ground.assign(placed.y);
    }
    if (!has(inputs, 'BATCH')) readRow(inputs, id, quad);
    else if (!has(inputs, 'ROWS')) readSprite(inputs, id, quad);
    else If(bits(entry.w, 0, 1).equal(0), () => readRow(inputs, id, quad)).Else(() => readSprite(inputs, id, quad));
  }

  if (has(inputs, 'NUDGED')) nudge(inputs, quad);
  const normal = cross(quad.across, quad.up).toVar();
  normalLocal.assign(normal);
  if (isTilted) {
    const bottom = boardAndGround(inputs, quad, cornerOf(quad, vec2(corner.x, 0)).xy);
    const top = boardAndGround(inputs, quad, cornerOf(quad, vec2(corner.x, 1)).xy);
    const rise = top.x.sub(top.y).sub(bottom.x.sub(bottom.y)).toVar();
    const fold = select(rise.equal(0), float(0), clamp(bottom.y.sub(bottom.x).div(rise), 0, 1)).toVar();
    corner.y.assign(select(number.mod(int(2)).equal(int(1)), mix(fold, 1, corner.y), fold.mul(corner.y)));
  }
  const position = select(quad.shown.equal(0), vec3(0), cornerOf(quad, corner)).toVar();
  if (isTilted) {
    const depths = boardAndGround(inputs, quad, position.xy);
    const isLying = abs(dot(normal.normalize(), vec3(uniforms.slopes.zw.negate(), 1).normalize())).greaterThan(0.999);
    const depth = max(select(isLying, position.z.add(uniforms.limits.y), depths.x), depths.y);
    quad.level.assign(min(depth, uniforms.limits.x));
  }

  mapCorner(inputs, quad, corner, out);
  if (has(inputs, 'CUT')) {
    const reach = abs(quad.across.xy).add(abs(quad.up.xy));
    const middle = cornerOf(quad, vec2(0.5)).xy;
    const cut = clamp(
      asFloats(fetch(tables.entries, at, layout.CUT_TEXEL)),
      middle.sub(reach).xxyy,
      middle.add(reach).xxyy,
    );
    out.cut.assign(position.xxyy.sub(cut).mul(vec4(1, -1, 1, -1)));
  }
  if (has(inputs, 'PAINTED')) out.paint.assign(asFloats(fetch(tables.entries, at, layout.PAINTED_TEXEL)));
  if (has(inputs, 'TINTED')) out.tint.assign(quad.tint);
  if (has(inputs, 'TESTED')) out.cutoff.assign(quad.cutoff);
  return vec4(position, quad.level);
}

function sample(inputs: SpriteInputs, from: Varyings): ShaderNode {
  const { maps, matrices } = inputs;
  const hasGradients = has(inputs, 'GRADIENTS');
  const [dx, dy] = hasGradients ? [dFdx(from.uv).toVar(), dFdy(from.uv).toVar()] : [];
  const isFiltered = has(inputs, 'FILTERED');
  const inside = min(max(from.uv, from.clamp.xy), from.clamp.zw);
  const uv = (isFiltered ? inside : floor(inside).add(0.5)).toVar();
  const ifMap = (i: number, work: () => void): void =>
    choosesMap(inputs) ? void If(abs(from.map.x.sub(i)).lessThan(0.5), work) : work();
  for (const [i, matrix] of matrices.entries()) {
    ifMap(i, () => {
      const moved = matrix.mul(vec3(from.uv, 1)).xy.toVar();
      If(moved.sub(from.uv).length().greaterThan(0), () => void uv.assign(moved));
      for (const step of [dx, dy]) step.assign(matrix.mul(vec3(step, 0)).xy);
    });
  }
  const spread = hasGradients ? max(dx.mul(from.map.yz).length(), dy.mul(from.map.yz).length()) : float(1);
  const mipmap = max(spread, 1).log2().toVar();
  const texel = vec4(1).toVar();
  for (const [i, map] of maps.entries()) {
    const { minFilter, magFilter, type, format } = map.value;
    // Textures that WebGPU may not filter take no gradients, so they get a mipmap level.
    const takesLevel =
      !hasGradients || type === FloatType || (minFilter === NearestFilter && magFilter === NearestFilter);
    // Without mipmaps, a level just above 0 still chooses the minifying filter.
    const level = [NearestFilter, LinearFilter].includes(minFilter) ? min(mipmap, 0.25) : mipmap;
    const point = isFiltered ? uv : uv.div(inputs.info[i].xy);
    const value = takesLevel ? map.sample(point).level(level) : map.sample(point).grad(dx, dy);
    // A lone channel may come as a float, which would spread to the alpha.
    ifMap(i, () => void texel.assign(format === RedFormat ? vec4(vec3(value), 1) : value));
  }
  return texel;
}

function shade(inputs: SpriteInputs, from: Varyings): ShaderNode {
  const texel = sample(inputs, from);
  if (has(inputs, 'DECODED')) {
    // TSL decodes video by itself.
    const map = choosesMap(inputs) ? from.map.x.round() : float(0);
    const straight = (color: ShaderNode): ShaderNode => min(color.div(max(texel.a, 1e-4)), 1);
    If(hasTrait(inputs, map, TRAITS.PREMULTIPLIED_SRGB), () => {
      texel.rgb.assign(sRGBTransferEOTF(straight(sRGBTransferOETF(texel.rgb))));
    }).ElseIf(hasTrait(inputs, map, TRAITS.PREMULTIPLIED), () => void texel.rgb.assign(straight(texel.rgb)));
  }
  if (has(inputs, 'TINTED')) texel.mulAssign(from.tint);
  if (has(inputs, 'CUT')) min(min(from.cut.x, from.cut.y), min(from.cut.z, from.cut.w)).lessThan(0).discard();
  if (has(inputs, 'TESTED')) {
    If(
      from.cutoff.greaterThan(0),
      () => void texel.a.assign(float(texel.a.greaterThanEqual(from.cutoff.sub(TEST_MARGIN)))),
    );
  }
  if (has(inputs, 'DISCARDS')) texel.a.lessThan(inputs.uniforms.cutoff).discard();
  if (has(inputs, 'PAINTED')) texel.assign(from.paint);
  return texel;
}

export function createSpriteShader(inputs: SpriteInputs): SpriteShader {
  const varyings = createVaryings();
  const placed = Fn(() => place(inputs, varyings))().toVar();
  const sorted = has(inputs, 'PERSPECTIVE') ? placed.xyz.mul(0.999) : placed.xyw;
  return { position: placed.xyz, sorted, color: Fn(() => shade(inputs, varyings))() };
}
