import { HARD } from '../data/Picture.js';
import { Sprite } from '../data/Sprite.js';
import { ELEVATION, MAX_MAPS, SORT_OFFSET, type SpriteStore } from './SpriteStore.js';

const sprite = new Sprite();

/** What holds for all of a batch's sprites, whatever the camera. It only widens as they change, until it is forgotten. */
export class Extent {
  /** How far any sprite reaches from its position. */
  left = 0;
  right = 0;
  bottom = 0;
  top = 0;
  leastOffset = 0;
  mostOffset = 0;
  hardness = HARD;
  smallestTexel = Infinity;
  /** Some frame does not fit its image. */
  hasMisfit = false;
  private isKnown = false;
  /** A sprite that is as soft as `hardness` says. While it stays so, there is no need to look at the rest. */
  private softest = 0;
  private readonly versions = new Int32Array(MAX_MAPS);

  /** `describe` writes a sprite's look, and returns its hardness. */
  constructor(
    private readonly store: SpriteStore,
    private readonly describe: (id: number, sprite: Sprite) => number,
  ) {}

  forget(): void {
    this.isKnown = false;
  }

  /** Counts a texture that has loaded or changed as a change of the store. */
  checkPictures(): void {
    const { store, versions } = this;
    for (let map = 0; map < MAX_MAPS; map++) {
      const version = store.pictures[map]?.refresh().version ?? 0;
      if (version === versions[map]) continue;
      versions[map] = version;
      store.version++;
      this.forget();
    }
  }

  update(): void {
    const { store } = this;
    const isAsSoft =
      this.hardness === HARD || (store.has(this.softest) && this.describe(this.softest, sprite) === this.hardness);
    if (this.isKnown && isAsSoft) return;
    this.isKnown = true;
    this.hasMisfit = false;
    this.hardness = HARD;
    this.smallestTexel = Infinity;
    this.left = this.right = this.bottom = this.top = this.leastOffset = this.mostOffset = 0;
    for (let id = 0; id < store.ids.end; id++) if (store.has(id)) this.include(id);
  }

  /** A sprite's look has changed. */
  include(id: number): void {
    if (!this.isKnown) return;
    const { store } = this;
    const hardness = this.describe(id, sprite);
    const { ux, uy, vx, vy, frame, picture } = sprite;
    if (picture?.width === 0) return;
    this.hasMisfit ||= picture?.holds(frame) === false;
    const x = ux * (0.5 - sprite.anchorX) + vx * (0.5 - sprite.anchorY);
    const y = uy * (0.5 - sprite.anchorX) + vy * (0.5 - sprite.anchorY) + store.getFloat(id, ELEVATION);
    const padding = sprite.effect?.padding ?? 0;
    const [across, up] = [0.5 + padding / frame[2], 0.5 + padding / frame[3]];
    const halfWidth = Math.abs(ux) * across + Math.abs(vx) * up;
    const halfHeight = Math.abs(uy) * across + Math.abs(vy) * up;
    const offset = store.getFloat(id, SORT_OFFSET);
    this.left = Math.min(this.left, x - halfWidth);
    this.right = Math.max(this.right, x + halfWidth);
    this.bottom = Math.min(this.bottom, y - halfHeight);
    this.top = Math.max(this.top, y + halfHeight);
    this.leastOffset = Math.min(this.leastOffset, offset);
    this.mostOffset = Math.max(this.mostOffset, offset);
    const texel = Math.sqrt(Math.min((ux * ux + uy * uy) / frame[2] ** 2, (vx * vx + vy * vy) / frame[3] ** 2));
    if (texel > 0 && texel < this.smallestTexel) this.smallestTexel = texel;
    if (hardness < this.hardness) return;
    this.hardness = hardness;
    this.softest = id;
  }
}
