import { pack } from '../art/atlas';
import { drawHen } from '../art/people';
import type { Floor } from '../game/Obstacles';
import { Walker } from '../game/Walker';

const upright = pack(drawHen(false));
const pecking = pack(drawHen(true));

export class Hen extends Walker {
  override speed = 14;

  constructor(floor: Floor, x: number, y: number) {
    super({ name: 'hen', art: upright, shadow: 10 }, floor, x, y);
  }

  protected animate(): void {
    this.sprite.frame = (this.strides > 0 ? upright : pecking).frame;
    this.sprite.position.y = Math.floor(this.strides / 2) % 2;
  }
}
