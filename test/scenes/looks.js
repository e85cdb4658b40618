// Packed sheets and sample effects.
import { drawTexture, MAGENTA } from './art.js';

/**
 * Trims pictures to what shows and lays them side by side with no gutter, every second one turned, as a packer does.
 * Each picture is a `texelAt`. Returns `{ map, frames }`, with a packer's record for each.
 */
export function packSheet(width, height, pictures, options) {
  let right = 0;
  const frames = pictures.map((texelAt, index) => {
    const shown = Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]).filter(
      ([x, y]) => texelAt(x, y) !== null,
    );
    const [[x, w], [y, h]] = [0, 1].map((axis) => {
      const values = shown.map((point) => point[axis]);
      return [Math.min(...values), Math.max(...values) + 1 - Math.min(...values)];
    });
    const rotated = index % 2 === 1;
    const frame = { x: right, y: 1, w, h };
    right += rotated ? h : w;
    return { frame, rotated, trimmed: true, spriteSourceSize: { x, y, w, h }, sourceSize: { w: width, h: height } };
  });
  const texelAt = (x, y) => {
    const index = frames.findLastIndex(({ frame }) => frame.x <= x);
    const { frame, rotated, spriteSourceSize: kept } = frames[index];
    const [column, row] = rotated ? [y - frame.y, frame.h - 1 - (x - frame.x)] : [x - frame.x, y - frame.y];
    const isKept = column >= 0 && column < frame.w && row >= 0 && row < frame.h;
    return isKept ? pictures[index](kept.x + column, kept.y + row) : MAGENTA;
  };
  return { map: drawTexture(right, Math.max(width, height) + 2, texelAt, options), frames };
}

const GLSL = {
  vertex: 'vec2 spriteOffset(vec2 corner, vec4 data) { return corner.yx * data.xw; }',
  fragment:
    'vec4 spriteColor(vec4 color, vec2 uv, vec4 data) { return vec4(color.rgb * (uv.y > 0.5 ? data.y : 1.0), color.a); }',
};

const TSL = {
  vertex: (corner, data) => corner.yx.mul(data.xw),
  fragment: (color, uv, data) => color.setXYZ(color.xyz.mul(uv.y.greaterThan(0.5).select(data.y, 1))),
};

/**
 * 'lean' moves the top of a picture `data.x` pixels to the right. 'shade' multiplies its upper half by `data.y`.
 * The reference knows the two by their names.
 */
export function createEffect(lib, name) {
  const stage = name === 'lean' ? 'vertex' : 'fragment';
  const code = 'callStage' in lib.SpriteEffect.prototype ? TSL : GLSL;
  return new lib.SpriteEffect({ name, [stage]: code[stage], padding: name === 'lean' ? 8 : 0 });
}
