import { SpriteMesh } from 'three-sprite-sort';
import { type Art, pack } from '../art/atlas';
import type { Pixels } from '../art/Pixels';
import { drawHat, drawPerson, type Look, type Pose, type View } from '../art/people';
import type { Floor } from './Obstacles';
import { type Facing, Walker } from './Walker';

type Frames = Record<View, Record<Pose, Art>>;

export const VIEWS: Record<Facing, View> = { down: 'front', up: 'back', left: 'side', right: 'side' };
export const WALK_CYCLE: readonly Pose[] = ['leftStep', 'stand', 'rightStep', 'stand'];
/** World units walked in each pose of the cycle. */
const STEP_LENGTH = 6;

function packFrames(draw: (view: View, pose: Pose) => Pixels): Frames {
  const poses = (view: View) => ({
    stand: pack(draw(view, 'stand')),
    leftStep: pack(draw(view, 'leftStep')),
    rightStep: pack(draw(view, 'rightStep')),
    sit: pack(draw(view, 'sit')),
  });
  return { front: poses('front'), back: poses('back'), side: poses('side') };
}

const wardrobe = new Map<Look, Frames[]>();

/** The frames of each layer of a look: the body, then any hat. */
export function outfit(look: Look): Frames[] {
  const { hat } = look;
  const layers = wardrobe.get(look) ?? [
    packFrames((view, pose) => drawPerson(look, view, pose)),
    ...(hat ? [packFrames((view, pose) => drawHat(hat, view, pose))] : []),
  ];
  wardrobe.set(look, layers);
  return layers;
}

/** A walker made of outfit layers, which sorting keeps together. */
export class Person extends Walker {
  /** A pose to hold, in place of the walk cycle. */
  pose: Pose | null = null;
  private readonly worn: { sprite: SpriteMesh; frames: Frames }[];

  constructor(name: string, look: Look, floor: Floor, x: number, y: number) {
    const [body, ...clothes] = outfit(look);
    super({ name, art: body.front.stand, shadow: 14 }, floor, x, y);
    const extras = clothes.map((frames) => ({ sprite: new SpriteMesh(frames.front.stand), frames }));
    for (const { sprite } of extras) this.sprite.add(sprite);
    this.worn = [{ sprite: this.sprite, frames: body }, ...extras];
  }

  protected animate(): void {
    const walking = WALK_CYCLE[Math.floor(this.strides / STEP_LENGTH) % WALK_CYCLE.length];
    const pose = this.pose ?? (this.height > 0 ? 'leftStep' : this.strides > 0 ? walking : 'stand');
    for (const { sprite, frames } of this.worn) {
      sprite.frame = frames[VIEWS[this.facing]][pose].frame;
      sprite.flipX = this.sprite.flipX;
    }
  }
}
