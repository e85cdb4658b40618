uniform vec4 ssParams[16];
uniform sampler2D ssMaps[SS_MAPS];
uniform mat3 ssMatrices[SS_MAPS];
varying vec4 ssUv;
flat varying vec4 ssClamp;
flat varying vec4 ssColor;
flat varying vec4 ssStyle;

// GLSL ES cannot index samplers by a variable, and has no derivatives of its own inside a branch.
#define SS_MAP(i) if (map == i) texel = textureGrad(ssMaps[i], uv, dx, dy);

vec4 ssShade() {
  vec2 dx = dFdx(ssUv.xy);
  vec2 dy = dFdy(ssUv.xy);
  vec2 uv = clamp(ssUv.xy, ssClamp.xy, ssClamp.zw);
  int map = int(ssStyle.x);
#if SS_TRANSFORMS
  mat3 matrix = ssMatrices[max(map, 0)];
  if (matrix != mat3(1.0)) uv = (matrix * vec3(ssUv.xy, 1.0)).xy;
  dx = mat2(matrix) * dx;
  dy = mat2(matrix) * dy;
#endif
  vec4 texel = vec4(1.0);
  SS_MAP(0)
#if SS_MAPS > 1
  SS_MAP(1) SS_MAP(2) SS_MAP(3) SS_MAP(4) SS_MAP(5) SS_MAP(6) SS_MAP(7)
#endif
  if (ssStyle.z > 0.0) texel = sRGBTransferEOTF(texel);
  vec4 color = texel * ssColor;
  bool isMasked = ssStyle.y > 0.0;
  bool isOutside = any(greaterThan(abs(ssUv.zw - 0.5), vec2(0.5001)));
  if (isOutside || color.a < (isMasked ? ssStyle.y : ssParams[14].z)) discard;
  if (isMasked) color.a = 1.0;
  return ssParams[15].a < 0.0 ? color : ssParams[15];
}
