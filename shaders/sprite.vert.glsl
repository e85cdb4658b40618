// Places one corner of one quad. params.ts, PartTable.ts and SpriteStore.ts describe the data.
uniform vec4 ssParams[16];
uniform highp sampler2D ssEntries;
uniform highp sampler2D ssShapes;
uniform highp sampler2D ssPositions;
uniform highp usampler2D ssRecords;
varying vec4 ssUv;
flat varying vec4 ssClamp;
flat varying vec4 ssColor;
flat varying vec4 ssStyle;
vec3 ssPosition;
vec3 ssNormal;
float ssDepth;

ivec2 ssAt(int texel) {
  return ivec2(texel % 2040, texel / 2040);
}

bool ssPlace() {
  vec4 range = ssParams[8];
  vec4 view = ssParams[9];
  int quad = gl_InstanceID * 64 + int(position.z);
  if (quad >= int(range.y)) return false;
  quad += int(range.x);

  vec4 entry = vec4(0.0, 0.0, 0.0, -1.0 - float(quad));
  if (range.z == 0.0) entry = texelFetch(ssEntries, ssAt(quad), 0);
  if (range.z == 2.0) entry.w = -1.0 - texelFetch(ssEntries, ssAt(quad / 4), 0)[quad % 4];

  vec3 origin;
  vec4 u, v, frame, style;
  int map;
  float sloped;
  if (entry.w >= 0.0) {
    ivec2 at = ssAt(int(entry.w) / 8 * 5);
    map = int(entry.w) % 8;
    u = texelFetch(ssShapes, at, 0);
    v = texelFetch(ssShapes, at + ivec2(1, 0), 0);
    frame = texelFetch(ssShapes, at + ivec2(2, 0), 0);
    ssColor = texelFetch(ssShapes, at + ivec2(3, 0), 0);
    style = texelFetch(ssShapes, at + ivec2(4, 0), 0);
    origin = vec3(entry.xy, style.x - view.x);
    sloped = floor(style.y / 2.0);
    style.y -= sloped * 2.0;
  } else {
    int id = int(-1.0 - entry.w);
    vec4 axisX = ssParams[10];
    vec4 axisY = ssParams[11];
    ivec2 at = ssAt(id * int(axisX.w));
    uvec4 look = texelFetch(ssRecords, at, 0);
    vec4 place = uintBitsToFloat(texelFetch(ssRecords, at + ivec2(1, 0), 0));
    vec4 pose = vec4(1.0, 1.0, 0.0, 1.0);
    if (axisX.w > 2.0) pose = uintBitsToFloat(texelFetch(ssRecords, at + ivec2(2, 0), 0));
    map = int(look.w >> 16 & 7u) + int(range.w);
    vec2 image = ssParams[map].xy;
    if ((look.w >> 21 & 1u) == 0u || image.x == 0.0) return false;

    if (range.z > 0.0) {
      vec4 pair = texelFetch(ssPositions, ssAt(id / 2), 0);
      entry.xy = id % 2 == 0 ? pair.xy : pair.zw;
      vec4 rows = ssParams[13];
      int row = int(clamp(rows.x * entry.x + rows.y * (entry.y + place.z) + rows.z, 0.0, rows.w)) + int(ssParams[14].x);
      entry.z = texelFetch(ssShapes, ssAt(row / 4), 0)[row % 4] + ssParams[14].y;
    }
    frame = look.y == 0u ? vec4(0.0, 0.0, abs(image)) : vec4(look.x & 65535u, look.x >> 16, look.y & 65535u, look.y >> 16);
    vec2 size = frame.zw * pose.xy * axisY.w * (1.0 - 2.0 * vec2(look.w >> 19 & 1u, look.w >> 20 & 1u));
    vec2 turn = pose.z == 0.0 ? vec2(1.0, 0.0) : vec2(cos(pose.z), sin(pose.z));
    u = vec4((axisX.xyz * turn.x + axisY.xyz * turn.y) * size.x, place.x);
    v = vec4((axisY.xyz * turn.x - axisX.xyz * turn.y) * size.y, place.y);
    vec3 offset = axisX.xyz * entry.x + axisY.xyz * (entry.y + place.w);
    origin = ssParams[12].xyz + offset;
    sloped = ssParams[14].w;
    if (view.y == 1.0) entry.z += sloped * offset.z;
    ssColor = vec4(unpackHalf2x16(look.z), unpackHalf2x16(look.w).x, pose.w);
    style = vec4(0.0, ssParams[12].w, 0.0, 0.0);
    if (image.x < 0.0) frame.z = -1.0;
  }

  vec2 corner = position.xy;
  vec2 anchor = vec2(u.w, v.w);
  vec3 offset = u.xyz * (corner.x - anchor.x) + v.xyz * (corner.y - anchor.y);
  bool isSlice = style.z < style.w;
  if (isSlice) {
    // An upright rectangle, wound as the quad is. The fragment shader trims it to the quad.
    float area = u.x * v.y - u.y * v.x;
    float middle = u.y * (0.5 - anchor.x) + v.y * (0.5 - anchor.y);
    offset.x = (corner.x > 0.5) == (area > 0.0) ? style.w : style.z;
    offset.y = middle + (corner.y - 0.5) * (abs(u.y) + abs(v.y));
    corner = vec2(offset.x * v.y - offset.y * v.x, offset.y * u.x - offset.x * u.y) / area;
    offset.z = u.z * corner.x + v.z * corner.y;
    corner += anchor;
  }
  ssPosition = origin + offset;
  ssNormal = cross(u.xyz, v.xyz);
  ssDepth = entry.z + view.w + (view.y == 1.0 ? sloped * offset.z : 0.0);

  // Sampling stays inside the frame, by half a texel of the coarsest mipmap in use, so that neighbours cannot bleed in.
  vec4 info = ssParams[map];
  vec2 image = max(info.xy, 1.0);
  // In perspective a pixel has no one size, so the finest mipmap has to do.
  float shrink = view.y == 2.0 ? 0.0 : view.z * max(frame.z / length(u.xy), frame.w / length(v.xy));
  vec2 texels = max(floor(image / exp2(info.z * max(0.0, ceil(log2(max(shrink, 1.0)) - 0.01)))), 1.0);
  vec2 low = vec2(frame.x, image.y - frame.y - frame.w) / image;
  vec2 high = low + frame.zw / image;
  vec4 inner = vec4(ceil(low * texels - 0.01) + 0.5, floor(high * texels + 0.01) - 0.5) / texels.xyxy;
  vec2 centre = (low + high) / 2.0;
  ssClamp = vec4(min(inner.xy, centre), max(inner.zw, centre));
  // A frame that spans the image has no neighbours, and wraps as the texture says.
  ssClamp = mix(ssClamp, vec4(0.0, 0.0, 1.0, 1.0), greaterThan(high - low, vec2(1.0 - 1e-6)).xyxy);
  ssUv = vec4(low + corner * frame.zw / image, isSlice ? corner : vec2(0.5));
  ssStyle = vec4(frame.z < 0.0 ? -1 : map, style.y, info.w, 0.0);
  return true;
}
