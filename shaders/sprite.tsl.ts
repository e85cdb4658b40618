// The twin of sprite.vert.glsl and sprite.frag.glsl, line for line where TSL allows.
import { FloatType, LinearFilter, NearestFilter, RedFormat } from 'three';
import * as TSL from 'three/tsl';
import * as P from './params.js';

/** TSL's declarations cannot follow a shader of this size, so its nodes go unchecked. The pixel tests check them. */
// biome-ignore lint/suspicious/noExplicitAny: see above
export type ShaderNode = any;

const { Fn, If, abs, clamp, cross, float, floor, int, ivec2, max, min, select, uint, vec2, vec3, vec4 }: ShaderNode =
  TSL;
const { dFdx, dFdy, instanceIndex, normalLocal, positionGeometry, property, varyingProperty }: ShaderNode = TSL;
const { uintBitsToFloat, unpackHalf2x16 }: ShaderNode = TSL;

export interface SpriteInputs {
  params: ShaderNode[];
  /** Entries or listed ids; shapes or row depths; positions; records. */
  tables: ShaderNode[];
  maps: ShaderNode[];
  /** One for each map, or none if no map has an offset, a repeat or a rotation. */
  matrices: ShaderNode[];
}

export interface SpriteShader {
  /** The true position, in the camera's space. */
  position: ShaderNode;
  /** The same with the sorted depth; valid once `position` has been evaluated. */
  sorted: ShaderNode;
  color: ShaderNode;
}

const fetch = (table: ShaderNode, texel: ShaderNode): ShaderNode =>
  table.load(ivec2(texel.mod(int(P.TEXELS_IN_ROW)), texel.div(int(P.TEXELS_IN_ROW)))).toVar();

const fetchFloat = (table: ShaderNode, index: ShaderNode): ShaderNode =>
  fetch(table, index.div(int(4))).element(index.mod(int(4)));

const bits = (word: ShaderNode, shift: number, mask: number): ShaderNode =>
  float(word.shiftRight(uint(shift)).bitAnd(uint(mask)));

const asFloats = (words: ShaderNode): ShaderNode =>
  vec4(...['x', 'y', 'z', 'w'].map((part) => uintBitsToFloat(words[part]))).toVar();

export function createSpriteShader({ params, tables, maps, matrices }: SpriteInputs): SpriteShader {
  const [entries, shapes, positions, records] = tables;
  const range = params[P.RANGE];
  const view = params[P.VIEW];
  const level = params[P.LEVEL];
  const outUv = varyingProperty('vec4', 'ssUv');
  const outClamp = varyingProperty('vec4', 'ssClamp');
  const outColor = varyingProperty('vec4', 'ssColor');
  const outStyle = varyingProperty('vec4', 'ssStyle');
  const sorted = property('vec3', 'ssSorted');
  const infoOf = (map: ShaderNode): ShaderNode =>
    maps.reduce((sum, _, i) => sum.add(params[i].mul(float(map.equal(float(i))))), vec4(0)).toVar();

  const position = Fn(() => {
    const index = int(instanceIndex).mul(int(P.CHUNK)).add(int(positionGeometry.z)).toVar();
    const shown = float(index.lessThan(int(range.y))).toVar();
    const quad = min(index, int(range.y).sub(int(1)))
      .add(int(range.x))
      .toVar();
    const entry = vec4(0, 0, 0, float(quad).add(1).negate()).toVar();
    If(range.z.equal(P.FROM_ENTRIES), () => void entry.assign(fetch(entries, quad)));
    If(range.z.equal(P.FROM_LISTED_IDS), () => void entry.w.assign(fetchFloat(entries, quad).add(1).negate()));

    const [u, v, frame, style] = [0, 1, 2, 3].map(() => vec4(0).toVar());
    const origin = vec3(0).toVar();
    const map = float(0).toVar();
    const sloped = float(0).toVar();
    If(entry.w.greaterThanEqual(0), () => {
      const at = int(entry.w).div(int(8)).mul(int(5)).toVar();
      map.assign(float(int(entry.w).mod(int(8))));
      for (const [i, target] of [u, v, frame, outColor, style].entries()) target.assign(fetch(shapes, at.add(int(i))));
      origin.assign(vec3(entry.xy, style.x.sub(view.x)));
      sloped.assign(floor(style.y.div(2)));
      style.y.subAssign(sloped.mul(2));
    }).Else(() => {
      const id = int(entry.w.add(1).negate()).toVar();
      const axisX = params[P.BATCH_X];
      const axisY = params[P.BATCH_Y];
      const at = id.mul(int(axisX.w)).toVar();
      const look = fetch(records, at);
      const place = asFloats(fetch(records, at.add(int(1))));
      const pose = vec4(1, 1, 0, 1).toVar();
      If(axisX.w.greaterThan(2), () => void pose.assign(asFloats(fetch(records, at.add(int(2))))));
      map.assign(bits(look.w, 16, 7).add(range.w));
      const image = infoOf(map).xy;
      shown.mulAssign(bits(look.w, 21, 1).mul(abs(image.x)));

      If(range.z.greaterThan(P.FROM_ENTRIES), () => {
        const pair = fetch(positions, id.div(int(2)));
        entry.xy.assign(select(id.mod(int(2)).equal(int(0)), pair.xy, pair.zw));
        const rows = params[P.ROWS];
        const exact = rows.x
          .mul(entry.x)
          .add(rows.y.mul(entry.y.add(place.z)))
          .add(rows.z);
        entry.z.assign(
          fetchFloat(
            shapes,
            int(clamp(exact, 0, rows.w))
              .add(int(level.x))
              .toVar(),
          ).add(level.y),
        );
      });
      frame.assign(
        vec4(bits(look.x, 0, 0xffff), bits(look.x, 16, 0xffff), bits(look.y, 0, 0xffff), bits(look.y, 16, 0xffff)),
      );
      If(frame.z.equal(0), () => void frame.assign(vec4(0, 0, abs(image))));
      const flips = vec2(bits(look.w, 19, 1), bits(look.w, 20, 1))
        .mul(2)
        .oneMinus();
      const size = frame.zw.mul(pose.xy).mul(axisY.w).mul(flips).toVar();
      const turn = select(pose.z.equal(0), vec2(1, 0), vec2(pose.z.cos(), pose.z.sin())).toVar();
      u.assign(vec4(axisX.xyz.mul(turn.x).add(axisY.xyz.mul(turn.y)).mul(size.x), place.x));
      v.assign(vec4(axisY.xyz.mul(turn.x).sub(axisX.xyz.mul(turn.y)).mul(size.y), place.y));
      const offset = axisX.xyz
        .mul(entry.x)
        .add(axisY.xyz.mul(entry.y.add(place.w)))
        .toVar();
      origin.assign(params[P.BATCH_ORIGIN].xyz.add(offset));
      sloped.assign(level.w);
      If(view.y.equal(P.DEPTH_SLOPED), () => void entry.z.addAssign(sloped.mul(offset.z)));
      outColor.assign(vec4(unpackHalf2x16(look.z), unpackHalf2x16(look.w).x, pose.w));
      style.y.assign(params[P.BATCH_ORIGIN].w);
      If(image.x.lessThan(0), () => void frame.z.assign(-1));
    });

    const corner = vec2(positionGeometry.xy).toVar();
    const anchor = vec2(u.w, v.w).toVar();
    const offset = u.xyz
      .mul(corner.x.sub(anchor.x))
      .add(v.xyz.mul(corner.y.sub(anchor.y)))
      .toVar();
    const trimmed = vec2(0.5).toVar();
    If(style.z.lessThan(style.w), () => {
      const area = u.x.mul(v.y).sub(u.y.mul(v.x)).toVar();
      const middle = u.y.mul(anchor.x.negate().add(0.5)).add(v.y.mul(anchor.y.negate().add(0.5)));
      offset.x.assign(select(corner.x.sub(0.5).mul(area).greaterThan(0), style.w, style.z));
      offset.y.assign(middle.add(corner.y.sub(0.5).mul(abs(u.y).add(abs(v.y)))));
      corner.assign(vec2(offset.x.mul(v.y).sub(offset.y.mul(v.x)), offset.y.mul(u.x).sub(offset.x.mul(u.y))).div(area));
      offset.z.assign(u.z.mul(corner.x).add(v.z.mul(corner.y)));
      corner.addAssign(anchor);
      trimmed.assign(corner);
    });
    // TSL drops assignments that do not reach the result, so a hidden quad collapses here and not in `sorted`.
    const placed = select(shown.equal(0), vec3(0), origin.add(offset)).toVar();
    const depth = entry.z.add(view.w).add(float(view.y.equal(P.DEPTH_SLOPED)).mul(sloped).mul(offset.z));
    sorted.assign(vec3(placed.xy, depth));
    If(view.y.equal(P.DEPTH_TRUE), () => void sorted.assign(placed.mul(0.999)));
    normalLocal.assign(cross(u.xyz, v.xyz));

    const info = infoOf(map);
    const image = max(info.xy, 1).toVar();
    const pixel = select(view.y.equal(P.DEPTH_TRUE), float(0), view.z);
    const shrink = pixel.mul(max(frame.z.div(u.xy.length()), frame.w.div(v.xy.length())));
    const coarsest = max(max(shrink, 1).log2().sub(0.01).ceil(), 0);
    const texels = max(floor(image.div(info.z.mul(coarsest).exp2())), 1).toVar();
    const low = vec2(frame.x, image.y.sub(frame.y).sub(frame.w)).div(image).toVar();
    const high = low.add(frame.zw.div(image)).toVar();
    const centre = low.add(high).div(2).toVar();
    const innerLow = min(low.mul(texels).sub(0.01).ceil().add(0.5).div(texels), centre);
    const innerHigh = max(floor(high.mul(texels).add(0.01)).sub(0.5).div(texels), centre);
    const spans: ShaderNode = TSL.step(vec2(1 - 1e-6), high.sub(low));
    outClamp.assign(TSL.mix(vec4(innerLow, innerHigh), vec4(0, 0, 1, 1), spans.xyxy));
    outUv.assign(vec4(low.add(corner.mul(frame.zw).div(image)), trimmed));
    outStyle.assign(vec4(select(frame.z.lessThan(0), float(-1), map), style.y, image));
    return placed;
  })();

  const color = Fn(() => {
    const dx = dFdx(outUv.xy).toVar();
    const dy = dFdy(outUv.xy).toVar();
    const uv = clamp(outUv.xy, outClamp.xy, outClamp.zw).toVar();
    const isMap = (i: number): ShaderNode => abs(outStyle.x.sub(i)).lessThan(0.5);
    for (const [i, matrix] of matrices.entries()) {
      If(isMap(i), () => {
        const moved = matrix.mul(vec3(outUv.xy, 1)).xy.toVar();
        If(moved.sub(outUv.xy).length().greaterThan(0), () => void uv.assign(moved));
        for (const step of [dx, dy]) step.assign(matrix.mul(vec3(step, 0)).xy);
      });
    }
    const spread = max(dx.mul(outStyle.zw).length(), dy.mul(outStyle.zw).length());
    const mipmap = max(spread, 1).log2().toVar();
    const texel = vec4(1).toVar();
    for (const [i, map] of maps.entries()) {
      const { minFilter, magFilter, type, format } = map.value;
      // Textures that WebGPU may not filter take no gradients, so they get a mipmap level.
      const takesLevel = type === FloatType || (minFilter === NearestFilter && magFilter === NearestFilter);
      // Without mipmaps, a level just above 0 still chooses the minifying filter.
      const level = [NearestFilter, LinearFilter].includes(minFilter) ? min(mipmap, 0.25) : mipmap;
      const sample = takesLevel ? map.sample(uv).level(level) : map.sample(uv).grad(dx, dy);
      // A lone channel may come as a float, which would spread to the alpha.
      If(isMap(i), () => void texel.assign(format === RedFormat ? vec4(vec3(sample), 1) : sample));
    }
    const result = texel.mul(outColor).toVar();
    const isMasked = outStyle.y.greaterThan(0);
    const fromMiddle = abs(outUv.zw.sub(0.5));
    max(fromMiddle.x, fromMiddle.y)
      .greaterThan(0.5001)
      .or(result.a.lessThan(select(isMasked, outStyle.y, level.z)))
      .discard();
    If(isMasked, () => void result.a.assign(1));
    If(params[P.TINT].a.greaterThanEqual(0), () => void result.assign(params[P.TINT]));
    return result;
  })();

  return { position, sorted, color };
}
