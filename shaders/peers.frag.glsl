// A part that fades with others as one picture, or has a line round all of them, reads their texels. See Peers.ts.

struct Peer {
  // This fragment, in texels from the bottom left of the peer's frame.
  vec2 at;
  vec4 frame;
  int map;
  float opacity;
  float cutoff;
};

float peerAlpha(Peer peer, vec2 at) {
  if (!(min(at.x, at.y) >= 0.0 && at.x < peer.frame.z && at.y < peer.frame.w)) return 0.0;
  vec2 image = max(infoOf(peer.map).xy, 1.0);
  vec2 uv = vec2(peer.frame.x, image.y - peer.frame.y - peer.frame.w) + min(max(at, 0.5), peer.frame.zw - 0.5);
#ifdef HAS_FILTERED
  uv /= image;
#endif
  float alpha = ssSample(peer.map, uv, uv, vec2(0.0), vec2(0.0)).a * peer.opacity;
  return peer.cutoff > 0.0 ? step(peer.cutoff - TEST_MARGIN, alpha) : alpha;
}

// Whether its shape comes within `width` texels. Half a texel more fills the corners of a thin line.
bool isNear(Peer peer, float width) {
  for (float y = -ceil(width); y < width + 1.0; y++) {
    for (float x = -ceil(width); x < width + 1.0; x++) {
      vec2 way = clamp(vec2(x, y), -width, width);
      if (length(way) <= width + 0.5 && peerAlpha(peer, peer.at + way) >= SHAPE_ALPHA) return true;
    }
  }
  return false;
}

vec4 withPeers(vec4 texel) {
  // The share of this fragment that shows through the parts in front of it.
  float through = 1.0;
  bool hasLine = false;
  bool isBarred = false;
  float width = floor(vStyle.w * 256.0 + 0.5) / 256.0;
  for (int i = 0; i < int(vPeers.y + 0.5); i++) {
    int at = int(vPeers.x + 0.5) + i * PEER_TEXELS;
    vec4 across = fetch(ss_peers, at + PEER_ACROSS);
    vec4 up = fetch(ss_peers, at + PEER_UP);
    vec4 divisor = fetch(ss_peers, at + PEER_DIVISOR);
    vec2 point = vec2(dot(across.xyz, vPoint), dot(up.xyz, vPoint)) / dot(divisor.xyz, vPoint);
    Peer peer = Peer(point, fetch(ss_peers, at + PEER_FRAME), int(across.w) & NO_MAP, up.w, divisor.w);
    int role = int(across.w) >> ROLE_SHIFT;
    float alpha = peerAlpha(peer, point);
    if (role == ROLE_COVERS) through *= 1.0 - alpha;
    else if (alpha >= SHAPE_ALPHA) isBarred = true;
    else if (role != ROLE_BEHIND && !isBarred && isNear(peer, width)) {
      // Where the lines of two parts meet, the one in front draws.
      if (role == ROLE_SELF) hasLine = true;
      else isBarred = true;
    }
  }
  // The quad is wider than the frame by the line.
  if (width > 0.0 && any(greaterThan(abs(vCorner.zw - 0.5), vec2(0.5)))) texel.a = 0.0;
  // The alpha which, under the parts in front, adds up to the whole picture faded.
  texel.a *= vStyle.x * through / max(1.0 - vStyle.x * (1.0 - through), 1e-6);
  if (!hasLine || isBarred) return texel;

  // The line takes no light, so it goes in as a flash does.
  texel.a = mix(texel.a, 1.0, vLine.a);
  ssFlash = mix(ssFlash, vec4(vLine.rgb, 1.0), vLine.a / max(texel.a, 1e-6));
  ssAdds = 0.0;
  return texel;
}
