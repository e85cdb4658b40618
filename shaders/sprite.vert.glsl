// Places one corner of one quad. layout.ts names the data, the uniforms and the features; SpriteStore.ts has the records.
vec3 ssPosition;
vec3 ssNormal;
float ssDepth;

#define fetchNumber(table, index) fetch(table, (index) >> 2)[(index) & 3]

// A quad in view space. Its `origin` is where the anchor truly is.
struct Quad {
  vec3 origin;
  vec3 across;
  vec3 up;
  vec2 anchor;
  vec4 frame;
  vec4 tint;
  float cutoff;
  float level;
  float ground;
  int map;
  // The fade, `STYLE_BITS` and the width of its line.
  vec3 style;
  vec4 flash;
  vec4 data;
  vec4 kept;
  vec2 peers;
};

#ifdef HAS_ROWS
void readRow(int row, inout Quad quad) {
  int at = row * SHAPE_TEXELS;
  vec4 across = fetch(ss_shapes, at + SHAPE_ACROSS);
  vec4 up = fetch(ss_shapes, at + SHAPE_UP);
  quad.across = ss_toView * across.xyz;
  quad.up = ss_toView * up.xyz;
#ifdef HAS_BILLBOARDS
  if ((int(fetch(ss_shapes, at + SHAPE_STYLE).z) & STYLE_BILLBOARD) != 0) {
    quad.across = across.xyz;
    quad.up = up.xyz;
  }
#endif
  quad.anchor = vec2(across.w, up.w);
  quad.frame = fetch(ss_shapes, at + SHAPE_FRAME);
#ifdef HAS_TINTED
  quad.tint = fetch(ss_shapes, at + SHAPE_TINT);
#endif
#ifdef HAS_TESTED
  quad.cutoff = fetch(ss_shapes, at + SHAPE_STYLE).x;
#endif
#ifdef HAS_STYLED
  quad.style = fetch(ss_shapes, at + SHAPE_STYLE).yzw;
#endif
}
#endif

#ifdef HAS_BATCH
// `quad.origin` comes in as the sprite's position in the batch. Returns whether it is drawn.
bool readSprite(int id, inout Quad quad) {
  vec4 pose = vec4(1.0, 1.0, 0.0, 1.0);
  quad.style = vec3(1.0, ss_batchStyle, 0.0);
  quad.flash = quad.data = vec4(0.0);
  quad.kept = vec4(0.0, 0.0, 1.0, 1.0);
  quad.peers = vec2(0.0);
#ifdef HAS_LONG
  int at = id * 6;
  pose = uintBitsToFloat(fetch(ss_records, at + 2));
  quad.flash = vec4(ss_batchFlash, uintBitsToFloat(fetch(ss_records, at + 3).x));
  quad.data = uintBitsToFloat(fetch(ss_records, at + 4));
  quad.kept = uintBitsToFloat(fetch(ss_records, at + 5));
#elif defined(HAS_POSED)
  int at = id * 3;
  pose = uintBitsToFloat(fetch(ss_records, at + 2));
#else
  int at = id * 2;
#endif
  uvec4 look = fetch(ss_records, at);
  vec4 place = uintBitsToFloat(fetch(ss_records, at + 1));
  quad.map = int(look.w >> 16 & 7u) + int(ss_batchMap);
  vec2 image = infoOf(quad.map).xy;
#ifdef HAS_WHOLE_BATCH
  vec4 pair = fetch(ss_positions, id >> 1);
  quad.origin.xy = (id & 1) == 0 ? pair.xy : pair.zw;
  float row = dot(ss_rowOf, vec3(quad.origin.x, quad.origin.y + place.z, 1.0));
  quad.level = fetchNumber(ss_shapes, int(clamp(row, 0.0, ss_lastRow)) + int(ss_firstLevel)) + ss_lift;
#endif
  quad.frame = look.y == 0u ? vec4(0.0, 0.0, abs(image)) : vec4(look.x & 65535u, look.x >> 16, look.y & 65535u, look.y >> 16);
  bool isRotated = quad.kept.z < 0.0;
  vec2 size = (isRotated ? quad.frame.wz : quad.frame.zw) * pose.xy * ss_batchUnit * (1.0 - 2.0 * vec2(look.w >> 19 & 1u, look.w >> 20 & 1u));
  vec2 turn = pose.z == 0.0 ? vec2(1.0, 0.0) : vec2(cos(pose.z), sin(pose.z));
  vec3 across = (ss_quadX * turn.x + ss_quadY * turn.y) * size.x;
  vec3 up = (ss_quadY * turn.x - ss_quadX * turn.y) * size.y;
  quad.across = isRotated ? up : across;
  quad.up = isRotated ? -across : up;
  quad.anchor = place.xy;
  vec3 feet = ss_batchOrigin + ss_batchX * quad.origin.x + ss_batchY * quad.origin.y;
  quad.origin = feet + ss_batchLift * place.w;
#ifdef HAS_TILTED
  quad.level = max(quad.level, feet.z - dot(ss_slopes.xy, feet.xy) + ss_lift);
  quad.ground = feet.z - dot(ss_slopes.zw, feet.xy);
#endif
  quad.tint = vec4(unpackHalf2x16(look.z), unpackHalf2x16(look.w).x, pose.w);
  quad.cutoff = ss_batchCutoff;
  if (image.x < 0.0) quad.map = NO_MAP;
  return (look.w >> 21 & 1u) != 0u && image.x != 0.0;
}
#endif

vec3 cornerOf(Quad quad, vec2 corner) {
  return quad.origin + quad.across * (corner.x - quad.anchor.x) + quad.up * (corner.y - quad.anchor.y);
}

#ifdef HAS_TILTED
// The depth of an upright board at the sprite's feet, and that of the ground, at a point of the screen.
vec2 boardAndGround(Quad quad, vec2 point) {
  return vec2(quad.level + dot(ss_slopes.xy, point), quad.ground + dot(ss_slopes.zw, point) + ss_limits.y);
}
#endif

#ifdef HAS_NUDGED
// Art of an odd size, centred on a whole pixel, would leave the choice of each texel to rounding.
void nudge(inout Quad quad) {
  vec4 corners = (vec4(cornerOf(quad, vec2(0.0)).xy, cornerOf(quad, vec2(1.0)).xy) - ss_screen.xyxy) / ss_screen.zwzw;
  vec4 miss = abs(fract(corners) - 0.5);
  bool isUpright = abs(quad.across.x * quad.across.y) < 1e-5 * dot(quad.across.xy, quad.across.xy);
  vec2 isTied = step(max(miss.xy, miss.zw), vec2(NUDGE / 4.0));
  if (isUpright && hasTrait(quad.map, TRAIT_BLOCKY)) quad.origin.xy += isTied * vec2(-NUDGE, NUDGE) * ss_screen.zw;
}
#endif

void mapCorner(Quad quad, vec2 corner) {
  vec4 info = infoOf(quad.map);
  vec2 image = max(info.xy, 1.0);
  vec2 low = vec2(quad.frame.x, image.y - quad.frame.y - quad.frame.w);
#ifdef HAS_FILTERED
  vSpriteUv = (low + corner * quad.frame.zw) / image;
  // Sampling stays inside the frame, by half a texel of the coarsest mipmap in use, so that neighbours cannot bleed in.
  float shrink = ss_pixel * max(quad.frame.z / length(quad.across.xy), quad.frame.w / length(quad.up.xy));
  vec2 texels = max(floor(image / exp2(info.z * max(0.0, ceil(log2(max(shrink, 1.0)) - 0.01)))), 1.0);
  vec2 high = (low + quad.frame.zw) / image;
  low /= image;
  vec4 inner = vec4(ceil(low * texels - 0.01) + 0.5, floor(high * texels + 0.01) - 0.5) / texels.xyxy;
  vec2 centre = (low + high) / 2.0;
  vClamp = vec4(min(inner.xy, centre), max(inner.zw, centre));
  // A frame that spans the image has no neighbours, and wraps as the texture says.
  vClamp = mix(vClamp, vec4(-1.0, -1.0, 2.0, 2.0), greaterThan(high - low, vec2(1.0 - 1e-6)).xyxy);
#else
  // Nothing is mixed, so only rounding could reach a neighbour.
  vSpriteUv = low + TEXEL_BIAS + corner * quad.frame.zw;
  vClamp = vec4(low + 0.25, low + quad.frame.zw - 0.25);
#endif
}

// Passes the looks on. Returns where an effect moves a corner to.
vec2 styleCorner(Quad quad, vec2 corner) {
#ifdef HAS_FLASHED
  vFlash = vec4(quad.flash.rgb, 1.0) * quad.flash.a;
#endif
#ifdef HAS_STYLED
  int bits = int(quad.style.y);
  vStyle = vec4(quad.style.x, (bits & STYLE_ADDS) != 0, (bits & STYLE_EFFECT) != 0, quad.style.z);
#endif
#ifdef HAS_PEERED
  vPeers = quad.peers;
  vCorner = corner.xyxy;
#endif
#ifdef HAS_EFFECT
  bool isRotated = quad.kept.z < 0.0;
  vData = quad.data;
  vCorner = vec4(quad.kept.xy + abs(quad.kept.zw) * (isRotated ? vec2(1.0 - corner.y, corner.x) : corner), corner);
#ifdef EFFECT_MOVES
  if (vStyle.z > 0.0) {
    vec2 offset = spriteOffset(vCorner.xy, quad.data);
    return corner + (isRotated ? vec2(offset.y, -offset.x) : offset) / quad.frame.zw;
  }
#endif
#endif
  return corner;
}

bool ssPlace() {
  int index = gl_InstanceID * CHUNK + int(position.z);
  vec2 corner = position.xy;
#ifdef HAS_TILTED
  bool isUpper = (index & 1) == 1;
  index >>= 1;
#endif
  if (index >= int(ss_count)) return false;

  Quad quad;
  quad.tint = vec4(1.0);
  quad.cutoff = 0.0;
#ifdef HAS_WHOLE_BATCH
#ifdef HAS_LISTED
  index = int(fetchNumber(ss_entries, index));
#endif
  if (!readSprite(index, quad)) return false;
#else
  int at = int(ss_first) + index * ENTRY_TEXELS;
  uvec4 entry = fetch(ss_entries, at);
  quad.origin = uintBitsToFloat(entry.xyz);
  quad.level = quad.origin.z;
  quad.map = int(entry.w >> 1 & 31u);
#ifdef HAS_PLACED
  vec2 placed = uintBitsToFloat(fetch(ss_entries, at + PLACED_TEXEL).xy);
  quad.origin.z = placed.x;
  quad.ground = placed.y;
#endif
#ifdef HAS_FLASHED
  quad.flash = uintBitsToFloat(fetch(ss_entries, at + FLASHED_TEXEL));
#endif
#ifdef HAS_DATA
  quad.data = uintBitsToFloat(fetch(ss_entries, at + DATA_TEXEL));
  quad.kept = uintBitsToFloat(fetch(ss_entries, at + DATA_TEXEL + 1));
#endif
#ifdef HAS_PEERED
  quad.peers = uintBitsToFloat(fetch(ss_entries, at + PEERED_TEXEL).xy);
  vLine = uintBitsToFloat(fetch(ss_entries, at + PEERED_TEXEL + 1));
#endif
#if defined(HAS_ROWS) && defined(HAS_BATCH)
  if ((entry.w & 1u) == 0u) readRow(int(entry.w >> ID_SHIFT), quad);
  else if (!readSprite(int(entry.w >> ID_SHIFT), quad)) return false;
#elif defined(HAS_BATCH)
  if (!readSprite(int(entry.w >> ID_SHIFT), quad)) return false;
#else
  readRow(int(entry.w >> ID_SHIFT), quad);
#endif
#endif

  vec3 unnudged = quad.origin;
#ifdef HAS_NUDGED
  nudge(quad);
#endif
  ssNormal = cross(quad.across, quad.up);
#ifdef HAS_TILTED
  // Art below the feet lies on the ground. Each sprite is two quads, which meet where the board does.
  vec2 bottom = boardAndGround(quad, cornerOf(quad, vec2(corner.x, 0.0)).xy);
  vec2 top = boardAndGround(quad, cornerOf(quad, vec2(corner.x, 1.0)).xy);
  float rise = (top.x - top.y) - (bottom.x - bottom.y);
  float fold = rise == 0.0 ? 0.0 : clamp((bottom.y - bottom.x) / rise, 0.0, 1.0);
  corner.y = isUpper ? mix(fold, 1.0, corner.y) : fold * corner.y;
#endif
#ifdef HAS_PEERED
  corner += (2.0 * corner - 1.0) * quad.style.z / quad.frame.zw;
  // Peers are looked at as if nothing had been moved. Between two texels, the one counts that a nudge would show.
  vPoint = cornerOf(quad, corner) - quad.origin + unnudged;
#ifndef HAS_PERSPECTIVE
  vPoint = vec3(vPoint.xy + vec2(NUDGE, -NUDGE) / 8.0 * ss_screen.zw, 1.0);
#endif
#endif
  ssPosition = cornerOf(quad, styleCorner(quad, corner));
#ifdef HAS_TILTED
  vec2 depths = boardAndGround(quad, ssPosition.xy);
  // One that lies flat, as a shadow or a floor tile does, is no board.
  bool isLying = abs(dot(normalize(ssNormal), normalize(vec3(-ss_slopes.zw, 1.0)))) > 0.999;
  ssDepth = min(max(isLying ? ssPosition.z + ss_limits.y : depths.x, depths.y), ss_limits.x);
#else
  ssDepth = quad.level;
#endif

  mapCorner(quad, corner);
#ifdef HAS_CUT
  // The distance inside each edge of the cut. An edge that is far off is brought near, to keep its precision.
  vec2 reach = (abs(quad.across.xy) + abs(quad.up.xy)) * CUT_REACH;
  vec2 middle = cornerOf(quad, vec2(0.5)).xy;
  vec4 cut = clamp(uintBitsToFloat(fetch(ss_entries, at + CUT_TEXEL)), (middle - reach).xxyy, (middle + reach).xxyy);
  vCut = (ssPosition.xxyy - cut) * vec4(1.0, -1.0, 1.0, -1.0);
#endif
#ifdef HAS_PAINTED
  vPaint = uintBitsToFloat(fetch(ss_entries, at + PAINTED_TEXEL));
#endif
#ifdef HAS_TINTED
  vTint = quad.tint;
#endif
#ifdef HAS_TESTED
  vCutoff = quad.cutoff;
#endif
#ifdef CHOOSES_MAP
  vMap = float(quad.map);
#endif
  return true;
}
