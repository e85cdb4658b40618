// What both stages declare. No varying is `flat`, which on Metal would have the indices rewritten for each draw.
#if MAPS > 1 || defined(HAS_SOLID)
#define CHOOSES_MAP
varying float vMap;
#endif
varying vec2 vSpriteUv;
varying vec4 vClamp;
#ifdef HAS_TINTED
varying vec4 vTint;
#endif
#ifdef HAS_TESTED
varying float vCutoff;
#endif
#ifdef HAS_CUT
varying vec4 vCut;
#endif
#ifdef HAS_PAINTED
varying vec4 vPaint;
#endif
#ifdef HAS_FLASHED
varying vec4 vFlash;
#endif
#ifdef HAS_STYLED
// The fade, whether it adds its light, whether it has the effect, and the width of its line.
varying vec4 vStyle;
#endif
#if defined(HAS_EFFECT) || defined(HAS_PEERED)
// From 0 to 1 over the untrimmed picture, and over the quad.
varying vec4 vCorner;
#endif
#ifdef HAS_EFFECT
varying vec4 vData;
#endif
#ifdef HAS_PEERED
varying vec3 vPoint;
varying vec2 vPeers;
varying vec4 vLine;
#endif

#define fetch(table, texel) texelFetch(table, ivec2((texel) & (TEXELS_IN_ROW - 1), (texel) >> ROW_SHIFT), 0)

// Width (0 while loading, -1 for a solid colour), height, whether it has mipmaps, and its `TRAITS`.
uniform vec4 ss_info[MAPS];

vec4 infoOf(int map) {
#if MAPS > 1
  return ss_info[min(map, MAPS - 1)];
#else
  return ss_info[0];
#endif
}

bool hasTrait(int map, int trait) {
  return map < MAPS && (int(infoOf(map).w) & trait) != 0;
}
