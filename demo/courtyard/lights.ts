import { AmbientLight, DirectionalLight, PointLight, type Scene } from 'three';
import { SpriteMesh } from 'three-sprite-sort';
import { pack } from '../art/atlas';
import { paintLamp } from '../art/buildings';
import { drawGlow } from '../art/light';
import { Pixels } from '../art/Pixels';
import { AMBER } from '../art/palette';
import type { Person } from '../game/Person';
import type { Prop } from '../game/Prop';

const LAMP = pack(paintLamp(new Pixels(8, 10, 5), 1, 1).outline());
const HALO = pack(drawGlow(11, AMBER[5], 0.3));
/** How far a lamp's light hangs in front of the plane of the sprites. */
const LIGHT_DEPTH = 34;

export function addMoonlight(scene: Scene): void {
  const moon = new DirectionalLight(0x9db4ff, 0.75);
  moon.position.set(-2, 2, 1.5);
  scene.add(moon, new AmbientLight(0x5866c4, 0.95));
}

/** A glowing lamp on a prop. The picture is one of the prop's parts; the light stays outside its `VisualRoot`. */
export class Lamp {
  private readonly glass = new SpriteMesh(LAMP).add(new SpriteMesh(HALO));
  private readonly light: PointLight;

  constructor(
    holder: Prop,
    private readonly strength: number,
    reach: number,
  ) {
    this.light = new PointLight(0xffb45e, strength, reach, 0);
    holder.visual.add(this.glass);
    holder.add(this.light);
  }

  /** A light that is dimmed and not hidden costs no new shaders. */
  set on(on: boolean) {
    this.glass.visible = on;
    this.light.intensity = on ? this.strength : 0;
  }

  /** `z` puts the lamp in front of its holder's other parts, or behind them. */
  place(x: number, y: number, z: number): this {
    this.glass.position.set(x, y, z);
    this.light.position.set(x, y / 2, LIGHT_DEPTH);
    return this;
  }

  carry({ facing, height }: Person): void {
    const away = facing === 'up';
    this.place(facing === 'left' || away ? -8 : 8, 6 + height, away ? -0.1 : 0.1);
  }
}
