uniform sampler2D ss_maps[MAPS];
uniform mat3 ss_matrices[MAPS];

// GLSL ES cannot index samplers by a variable, and has no derivatives of its own inside a branch.
#ifdef HAS_GRADIENTS
#define SAMPLE(i) if (map == i) texel = textureGrad(ss_maps[i], uv, dx, dy);
#elif defined(HAS_FILTERED)
#define SAMPLE(i) if (map == i) texel = textureLod(ss_maps[i], uv, 0.0);
#else
#define SAMPLE(i) if (map == i) texel = textureLod(ss_maps[i], uv / ss_info[i].xy, 0.0);
#endif

vec4 ssShade() {
  vec2 uv = vSpriteUv;
  int map = 0;
#ifdef CHOOSES_MAP
  map = int(vMap + 0.5);
#endif
#ifdef HAS_GRADIENTS
  vec2 dx = dFdx(uv);
  vec2 dy = dFdy(uv);
#endif
  uv = min(max(uv, vClamp.xy), vClamp.zw);
#ifndef HAS_FILTERED
  uv = floor(uv) + 0.5;
#endif
#ifdef HAS_TRANSFORMED
  mat3 matrix = ss_matrices[min(map, MAPS - 1)];
  if (matrix != mat3(1.0)) uv = (matrix * vec3(vSpriteUv, 1.0)).xy;
  dx = mat2(matrix) * dx;
  dy = mat2(matrix) * dy;
#endif

  vec4 texel = vec4(1.0);
  SAMPLE_MAPS
#ifdef HAS_DECODED
  if (hasTrait(map, TRAIT_ENCODED)) texel = sRGBTransferEOTF(texel);
  if (hasTrait(map, TRAIT_PREMULTIPLIED)) {
    bool isSrgb = hasTrait(map, TRAIT_PREMULTIPLIED_SRGB);
    if (isSrgb) texel = sRGBTransferOETF(texel);
    texel.rgb = min(texel.rgb / max(texel.a, 1e-4), 1.0);
    if (isSrgb) texel = sRGBTransferEOTF(texel);
  }
#endif
#ifdef HAS_TINTED
  texel *= vTint;
#endif

#ifdef HAS_CUT
  if (any(lessThan(vCut, vec4(0.0)))) discard;
#endif
#ifdef HAS_TESTED
  if (vCutoff > 0.0) texel.a = texel.a < vCutoff - TEST_MARGIN ? 0.0 : 1.0;
#endif
#ifdef HAS_DISCARDS
  if (texel.a < ss_cutoff) discard;
#endif
#ifdef HAS_PAINTED
  texel = vPaint;
#endif
  return texel;
}

// three.js's sRGB curve to within 0.002 of a level, as a polynomial in the fourth root. `pow` takes a fifth of a
// software renderer's frame.
vec3 ssToSrgb(vec3 color) {
  vec3 r = sqrt(sqrt(clamp(color, 0.0, 1.0)));
  vec3 curve = -0.0613414 + r * (0.1620525 + r * (1.2553779 + r * (-0.5774643 + r * (0.2895039 + r * -0.0681351))));
  return mix(curve, color * 12.92, lessThanEqual(color, vec3(0.0031308)));
}
