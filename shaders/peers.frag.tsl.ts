// The twin of peers.frag.glsl.
import * as TSL from 'three/tsl';
import { NO_MAP, PEER, PEER_ROLE, ROLE_SHIFT, SHAPE_ALPHA, TEST_MARGIN } from './layout.js';
import { fetch, has, infoOf, type ShaderNode, type SpriteInputs, type Varyings } from './sprite.common.tsl.js';

const { If, Loop, abs, clamp, dot, float, floor, int, max, min, mix, select, step, vec2, vec4 }: ShaderNode = TSL;

/** The texel of a map at a uv, with no mipmap. */
export type Sampler = (map: ShaderNode, uv: ShaderNode) => ShaderNode;

interface Peer {
  at: ShaderNode;
  alphaAt(at: ShaderNode): ShaderNode;
  role: ShaderNode;
}

function readPeer(inputs: SpriteInputs, first: ShaderNode, point: ShaderNode, sample: Sampler): Peer {
  const [across, up, divisor, frame] = [PEER.ACROSS, PEER.UP, PEER.DIVISOR, PEER.FRAME].map((texel) =>
    fetch(inputs.tables.peers, first, texel),
  );
  const map = float(int(across.w).bitAnd(int(NO_MAP))).toVar();
  const image = max(infoOf(inputs, map).xy, 1).toVar();
  const alphaAt = (at: ShaderNode): ShaderNode => {
    const alpha = float(0).toVar();
    If(min(at.x, at.y).greaterThanEqual(0).and(at.x.lessThan(frame.z)).and(at.y.lessThan(frame.w)), () => {
      const uv = vec2(frame.x, image.y.sub(frame.y).sub(frame.w)).add(min(max(at, 0.5), frame.zw.sub(0.5)));
      alpha.assign(sample(map, (has(inputs, 'FILTERED') ? uv.div(image) : uv).toVar()).a.mul(up.w));
      alpha.assign(select(divisor.w.greaterThan(0), step(divisor.w.sub(TEST_MARGIN), alpha), alpha));
    });
    return alpha;
  };
  const at = vec2(dot(across.xyz, point), dot(up.xyz, point)).div(dot(divisor.xyz, point)).toVar();
  return { at, alphaAt, role: int(across.w).shiftRight(int(ROLE_SHIFT)).toVar() };
}

function isNear(peer: Peer, width: ShaderNode): ShaderNode {
  const found = float(0).toVar();
  const reach = int(width.ceil()).toVar();
  const side = reach.mul(int(2)).add(int(1)).toVar();
  Loop({ name: 'tap', start: int(0), end: side.mul(side) }, ({ tap }: ShaderNode) => {
    const way = clamp(
      vec2(float(tap.mod(side).sub(reach)), float(tap.div(side).sub(reach))),
      width.negate(),
      width,
    ).toVar();
    If(found.equal(0).and(way.length().lessThanEqual(width.add(0.5))), () => {
      found.assign(step(SHAPE_ALPHA, peer.alphaAt(peer.at.add(way).toVar())));
    });
  });
  return found.greaterThan(0);
}

/** Changes `texel`, and the `flash` and `adds` that are applied after lighting. */
export function withPeers(
  inputs: SpriteInputs,
  from: Varyings,
  { texel, flash, adds }: Record<'texel' | 'flash' | 'adds', ShaderNode>,
  sample: Sampler,
): void {
  const through = float(1).toVar();
  const hasLine = float(0).toVar();
  const isBarred = float(0).toVar();
  const width = floor(from.style.w.mul(256).add(0.5)).div(256).toVar();
  Loop({ start: int(0), end: int(from.peers.y.add(0.5)) }, ({ i }: ShaderNode) => {
    const peer = readPeer(
      inputs,
      int(from.peers.x.add(0.5))
        .add(i.mul(int(PEER.TEXELS)))
        .toVar(),
      from.point,
      sample,
    );
    const alpha = peer.alphaAt(peer.at);
    const is = (role: number): ShaderNode => peer.role.equal(int(role));
    If(is(PEER_ROLE.COVERS), () => void through.mulAssign(alpha.oneMinus()))
      .ElseIf(alpha.greaterThanEqual(SHAPE_ALPHA), () => void isBarred.assign(1))
      .ElseIf(is(PEER_ROLE.BEHIND).not().and(isBarred.equal(0)), () => {
        If(isNear(peer, width), () => {
          If(is(PEER_ROLE.SELF), () => void hasLine.assign(1)).Else(() => void isBarred.assign(1));
        });
      });
  });
  const fromMiddle = abs(from.corner.zw.sub(0.5));
  If(width.greaterThan(0).and(max(fromMiddle.x, fromMiddle.y).greaterThan(0.5)), () => void texel.a.assign(0));
  texel.a.mulAssign(from.style.x.mul(through).div(max(from.style.x.mul(through.oneMinus()).oneMinus(), 1e-6)));
  If(hasLine.greaterThan(isBarred), () => {
    texel.a.assign(mix(texel.a, 1, from.line.a));
    flash.assign(mix(flash, vec4(from.line.rgb, 1), from.line.a.div(max(texel.a, 1e-6))));
    adds.assign(0);
  });
}
