import { Ids, NONE } from '../data/growth.js';
import type { Picture } from '../data/Picture.js';

/** The textures that rows use, each under a small id. */
export class PictureSet {
  readonly byId: (Picture | null)[] = [];
  private readonly idOf = new Map<Picture, number>();
  private readonly users: number[] = [];
  private readonly versions: number[] = [];
  private readonly ids = new Ids();

  /** Lets go of one id, and returns that of another picture. `NONE` stands for no picture. */
  swap(old: number, picture: Picture | null): number {
    if (picture === (old === NONE ? null : this.byId[old])) return old;
    if (old !== NONE && --this.users[old] === 0) {
      this.idOf.delete(this.byId[old] as Picture);
      this.byId[old] = null;
      this.ids.give(old);
    }
    if (!picture) return NONE;
    let id = this.idOf.get(picture);
    if (id === undefined) {
      id = this.ids.take();
      this.idOf.set(picture, id);
      this.byId[id] = picture;
      this.users[id] = 0;
      this.versions[id] = picture.refresh().version;
    }
    this.users[id]++;
    return id;
  }

  /** The ids of those that have loaded or changed since the last call, if any have. */
  refresh(): Set<number> | null {
    let changed: Set<number> | null = null;
    for (let id = 0; id < this.byId.length; id++) {
      const version = this.byId[id]?.refresh().version ?? this.versions[id];
      if (version === this.versions[id]) continue;
      this.versions[id] = version;
      changed ??= new Set();
      changed.add(id);
    }
    return changed;
  }
}
