// The twin of sprite.vert.glsl, function for function.
import * as TSL from 'three/tsl';
import {
  CHUNK,
  CUT_REACH,
  entryLayout,
  ID_SHIFT,
  NO_MAP,
  NUDGE,
  SHAPE,
  STYLE_BITS,
  TEXEL_BIAS,
  TRAITS,
} from './layout.js';
import {
  choosesMap,
  fetch,
  has,
  hasTrait,
  infoOf,
  type ShaderNode,
  type SpriteInputs,
  type Varyings,
} from './sprite.common.tsl.js';

const { If, abs, clamp, cross, dot, float, floor, int, max, min, mix, select, uint, vec2, vec3, vec4 }: ShaderNode =
  TSL;
const { instanceIndex, normalLocal, positionGeometry, uintBitsToFloat, unpackHalf2x16 }: ShaderNode = TSL;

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
  style: vec3(1, 0, 0).toVar(),
  flash: vec4(0).toVar(),
  data: vec4(0).toVar(),
  kept: vec4(0, 0, 1, 1).toVar(),
  peers: vec2(0).toVar(),
  /** TSL cannot leave a shader early, so a quad that is not drawn has 0 here and collapses. */
  shown: float(1).toVar(),
});

type Quad = ReturnType<typeof createQuad>;

const fetchNumber = (table: ShaderNode, index: ShaderNode): ShaderNode =>
  fetch(table, index.div(int(4))).element(index.mod(int(4)));
const bits = (word: ShaderNode, shift: number, mask: number): ShaderNode =>
  float(word.shiftRight(uint(shift)).bitAnd(uint(mask)));
const asFloats = (words: ShaderNode): ShaderNode =>
  vec4(...['x', 'y', 'z', 'w'].map((part) => uintBitsToFloat(words[part]))).toVar();

function readRow(inputs: SpriteInputs, row: ShaderNode, quad: Quad): void {
  const { tables, uniforms } = inputs;
  const at = row.mul(int(SHAPE.TEXELS)).toVar();
  const across = fetch(tables.shapes, at, SHAPE.ACROSS);
  const up = fetch(tables.shapes, at, SHAPE.UP);
  quad.across.assign(uniforms.toView.mul(across.xyz));
  quad.up.assign(uniforms.toView.mul(up.xyz));
  if (has(inputs, 'BILLBOARDS')) {
    If(
      int(fetch(tables.shapes, at, SHAPE.STYLE).z)
        .bitAnd(int(STYLE_BITS.BILLBOARD))
        .notEqual(int(0)),
      () => {
        quad.across.assign(across.xyz);
        quad.up.assign(up.xyz);
      },
    );
  }
  quad.anchor.assign(vec2(across.w, up.w));
  quad.frame.assign(fetch(tables.shapes, at, SHAPE.FRAME));
  if (has(inputs, 'TINTED')) quad.tint.assign(fetch(tables.shapes, at, SHAPE.TINT));
  if (has(inputs, 'TESTED')) quad.cutoff.assign(fetch(tables.shapes, at, SHAPE.STYLE).x);
  if (has(inputs, 'STYLED')) quad.style.assign(fetch(tables.shapes, at, SHAPE.STYLE).yzw);
}

/** `quad.origin` comes in as the sprite's position in the batch. */
function readSprite(inputs: SpriteInputs, id: ShaderNode, quad: Quad): void {
  const { tables, uniforms } = inputs;
  const { batchX, batchY, quadX, quadY, slopes, lift } = uniforms;
  const isPosed = has(inputs, 'POSED');
  const isLong = has(inputs, 'LONG');
  const at = id.mul(int(isLong ? 6 : isPosed ? 3 : 2)).toVar();
  const long = (texel: number): ShaderNode => asFloats(fetch(tables.records, at, texel));
  quad.style.assign(vec3(1, uniforms.batchStyle, 0));
  quad.flash.assign(isLong ? vec4(uniforms.batchFlash, long(3).x) : vec4(0));
  quad.data.assign(isLong ? long(4) : vec4(0));
  quad.kept.assign(isLong ? long(5) : vec4(0, 0, 1, 1));
  quad.peers.assign(vec2(0));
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
  const ifRotated = (rotated: ShaderNode, plain: ShaderNode): ShaderNode =>
    isLong ? select(quad.kept.z.lessThan(0), rotated, plain) : plain;
  const size = ifRotated(quad.frame.wz, quad.frame.zw).mul(pose.xy).mul(uniforms.batchUnit).mul(flips).toVar();
  const turn = select(pose.z.equal(0), vec2(1, 0), vec2(pose.z.cos(), pose.z.sin())).toVar();
  const across = quadX.mul(turn.x).add(quadY.mul(turn.y)).mul(size.x).toVar();
  const up = quadY.mul(turn.x).sub(quadX.mul(turn.y)).mul(size.y).toVar();
  quad.across.assign(ifRotated(up, across));
  quad.up.assign(ifRotated(across.negate(), up));
  quad.anchor.assign(place.xy);
  const feet = uniforms.batchOrigin.add(batchX.mul(quad.origin.x)).add(batchY.mul(quad.origin.y)).toVar();
  quad.origin.assign(feet.add(uniforms.batchLift.mul(place.w)));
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
  out.clamp.assign(mix(vec4(innerLow, innerHigh), vec4(-1, -1, 2, 2), spans.xyxy));
}

function styleCorner(inputs: SpriteInputs, quad: Quad, corner: ShaderNode, out: Varyings): ShaderNode {
  const hasBit = (bit: number): ShaderNode => int(quad.style.y).bitAnd(int(bit)).notEqual(int(0));
  if (has(inputs, 'FLASHED')) out.flash.assign(vec4(quad.flash.rgb, 1).mul(quad.flash.a));
  if (has(inputs, 'STYLED'))
    out.style.assign(
      vec4(quad.style.x, float(hasBit(STYLE_BITS.ADDS)), float(hasBit(STYLE_BITS.EFFECT)), quad.style.z),
    );
  if (has(inputs, 'PEERED')) {
    out.peers.assign(quad.peers);
    out.corner.assign(corner.xyxy);
  }
  if (!has(inputs, 'EFFECT')) return corner;
  const isRotated = quad.kept.z.lessThan(0);
  const turned = select(isRotated, vec2(corner.y.oneMinus(), corner.x), corner);
  const inPicture = quad.kept.xy.add(abs(quad.kept.zw).mul(turned)).toVar();
  const moved = vec2(corner).toVar();
  out.data.assign(quad.data);
  out.corner.assign(vec4(inPicture, corner));
  If(hasBit(STYLE_BITS.EFFECT), (builder: ShaderNode) => {
    const offset = inputs.effect?.callStage('vertex', builder, inPicture, quad.data)?.toVar();
    if (offset) moved.addAssign(select(isRotated, vec2(offset.y, offset.x.negate()), offset).div(quad.frame.zw));
  });
  return moved;
}

/** Returns the true position, and the sorted depth as its w. */
export function place(inputs: SpriteInputs, out: Varyings): ShaderNode {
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
    const texelAt = (texel: number): ShaderNode => asFloats(fetch(tables.entries, at, texel));
    if (has(inputs, 'FLASHED')) quad.flash.assign(texelAt(layout.FLASHED_TEXEL));
    if (has(inputs, 'DATA')) {
      quad.data.assign(texelAt(layout.DATA_TEXEL));
      quad.kept.assign(texelAt(layout.DATA_TEXEL + 1));
    }
    if (has(inputs, 'PEERED')) {
      quad.peers.assign(texelAt(layout.PEERED_TEXEL).xy);
      out.line.assign(texelAt(layout.PEERED_TEXEL + 1));
    }
    if (!has(inputs, 'BATCH')) readRow(inputs, id, quad);
    else if (!has(inputs, 'ROWS')) readSprite(inputs, id, quad);
    else If(bits(entry.w, 0, 1).equal(0), () => readRow(inputs, id, quad)).Else(() => readSprite(inputs, id, quad));
  }

  const unnudged = vec3(quad.origin).toVar();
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
  if (has(inputs, 'PEERED')) {
    corner.addAssign(corner.mul(2).sub(1).mul(quad.style.z).div(quad.frame.zw));
    const point = cornerOf(quad, corner).sub(quad.origin).add(unnudged);
    const tie = vec2(NUDGE / 8, -NUDGE / 8).mul(uniforms.screen.zw);
    out.point.assign(has(inputs, 'PERSPECTIVE') ? point : vec3(point.xy.add(tie), 1));
  }
  const moved = cornerOf(quad, styleCorner(inputs, quad, corner, out));
  const position = select(quad.shown.equal(0), vec3(0), moved).toVar();
  if (isTilted) {
    const depths = boardAndGround(inputs, quad, position.xy);
    const isLying = abs(dot(normal.normalize(), vec3(uniforms.slopes.zw.negate(), 1).normalize())).greaterThan(0.999);
    const depth = max(select(isLying, position.z.add(uniforms.limits.y), depths.x), depths.y);
    quad.level.assign(min(depth, uniforms.limits.x));
  }

  mapCorner(inputs, quad, corner, out);
  if (has(inputs, 'CUT')) {
    const reach = abs(quad.across.xy).add(abs(quad.up.xy)).mul(CUT_REACH);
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
