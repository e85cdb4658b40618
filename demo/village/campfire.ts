import { AdditiveBlending } from 'three';
import { SpriteBatch, SpriteMesh } from 'three-sprite-sort';
import { pack } from '../art/atlas';
import { hash } from '../art/chance';
import { drawFlame, drawSpark } from '../art/fire';
import { drawGlow } from '../art/light';
import { AMBER } from '../art/palette';
import { LAYERS, type Prop } from '../game/Prop';
import type { Animation } from './wind';

const FLAMES = [-2, 0, 2, 1].map((lean) => pack(drawFlame(lean)));
const GLOW = pack(drawGlow(30, AMBER[2], 0.3));
const SPARK = pack(drawSpark());
const SPARKS = 24;

/** The glow and the sparks add their light to what is behind them. Each spark sorts by the spot that it flies over. */
export function lightFire(hearth: Prop): Animation {
  const flame = new SpriteMesh(FLAMES[0]).translateY(1);
  const glow = new SpriteMesh({ ...GLOW, blending: AdditiveBlending, sortLayer: LAYERS.shadow });
  const sparks = new SpriteBatch({ map: SPARK.map, blending: AdditiveBlending });
  glow.scale.y = 0.6;
  hearth.visual.add(flame, glow);
  hearth.parent?.add(sparks);
  for (let id = 0; id < SPARKS; id++) sparks.addSprite(SPARK);

  return (time) => {
    const flicker = Math.floor(time * 8);
    flame.frame = FLAMES[flicker % FLAMES.length].frame;
    glow.opacity = 0.8 + 0.2 * hash(flicker, 0);
    for (let id = 0; id < SPARKS; id++) {
      const life = time / 2 + id / SPARKS;
      const age = life % 1;
      const [x, y] = [1, 2].map((axis) => Math.round((hash(id, Math.floor(life), axis) - 0.5) * (4 + 26 * age)));
      const elevation = Math.round(8 + 30 * age);
      sparks.setSpriteAt(id, { x: hearth.position.x + x, y: hearth.position.y + y, elevation, opacity: 1 - age });
    }
  };
}
