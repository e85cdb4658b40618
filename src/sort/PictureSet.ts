import { Slots } from '../data/growth.js';
import type { Picture } from '../data/Picture.js';
import { MAX_MAPS } from '../data/SpriteStore.js';

interface Use {
  picture: Picture;
  users: number;
  version: number;
  number: number;
}

/** The textures of one sorter's SpriteMeshes. */
export class PictureSet {
  private readonly uses = new Map<Picture | null, Use>();
  private readonly list: (Use | null)[] = [];
  private readonly numbers = new Slots();

  get pageCount(): number {
    return Math.ceil(this.list.length / MAX_MAPS) || 1;
  }

  swap(old: Picture | null, picture: Picture | null): void {
    const left = this.uses.get(old);
    if (left && --left.users === 0) {
      this.uses.delete(old);
      this.list[left.number] = null;
      this.numbers.give(left.number);
    }
    if (!picture) return;
    const use = this.uses.get(picture) ?? {
      picture,
      users: 0,
      version: picture.refresh().version,
      number: this.numbers.take(),
    };
    use.users++;
    this.uses.set(picture, use);
    this.list[use.number] = use;
  }

  /** Textures of one page can be bound in one draw. A solid colour needs none. */
  pageOf(picture: Picture | null): number {
    return this.list.length <= MAX_MAPS ? 0 : ((this.uses.get(picture)?.number ?? 0) / MAX_MAPS) | 0;
  }

  /** Returns whether any has loaded or changed. */
  refresh(): boolean {
    let changed = false;
    for (let i = 0; i < this.list.length; i++) {
      const use = this.list[i];
      if (!use || use.picture.refresh().version === use.version) continue;
      use.version = use.picture.version;
      changed = true;
    }
    return changed;
  }
}
