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
