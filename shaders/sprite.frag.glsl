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

// Both are applied after lighting.
vec4 ssFlash = vec4(0.0);
float ssAdds = 0.0;

// `uv` is kept inside the frame, and `unclamped` is not.
vec4 ssSample(int map, vec2 uv, vec2 unclamped, vec2 dx, vec2 dy) {
#ifndef HAS_FILTERED
  uv = floor(uv) + 0.5;
#endif
#ifdef HAS_TRANSFORMED
  mat3 matrix = ss_matrices[min(map, MAPS - 1)];
  if (matrix != mat3(1.0)) uv = (matrix * vec3(unclamped, 1.0)).xy;
  dx = mat2(matrix) * dx;
  dy = mat2(matrix) * dy;
#endif
  vec4 texel = vec4(1.0);
  SAMPLE_MAPS
  return texel;
}

vec4 withPeers(vec4 texel);

vec4 ssShade() {
  int map = 0;
#ifdef CHOOSES_MAP
  map = int(vMap + 0.5);
#endif
  vec2 uv = min(max(vSpriteUv, vClamp.xy), vClamp.zw);
#ifdef HAS_GRADIENTS
  vec4 texel = ssSample(map, uv, vSpriteUv, dFdx(vSpriteUv), dFdy(vSpriteUv));
#else
  vec4 texel = ssSample(map, uv, vSpriteUv, vec2(0.0), vec2(0.0));
#endif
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
#ifdef EFFECT_SHADES
  // A whole number may be off between the corners, and games use them as indices.
  vec4 data = mix(vData, round(vData), lessThan(abs(vData - round(vData)), TEST_MARGIN * max(abs(vData), 1.0)));
  if (vStyle.z > 0.5) texel = spriteColor(texel, vCorner.xy, data);
#endif

#ifdef HAS_CUT
  if (any(lessThan(vCut, vec4(0.0)))) discard;
#endif
#ifdef HAS_TESTED
  if (vCutoff > 0.0) texel.a = texel.a < vCutoff - TEST_MARGIN ? 0.0 : 1.0;
#endif
#ifdef HAS_FLASHED
  ssFlash = vFlash;
#endif
#ifdef HAS_ADDS
  ssAdds = vStyle.y;
#endif
#ifdef HAS_PEERED
  texel = withPeers(texel);
#elif defined(HAS_STYLED)
  texel.a *= vStyle.x;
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
