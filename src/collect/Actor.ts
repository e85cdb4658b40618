import { NONE } from '../data/growth.js';
import { BUILT_IN_SETTINGS, type Settings } from '../objects/actorOptions.js';
import type { SortState } from '../objects/SpriteSort.js';
import type { Bounds } from './Bounds.js';

/** The collector's record of an entry that has an origin: an actor, or a block. Objects are named by their slots. */
export class Actor {
  settings: Settings = BUILT_IN_SETTINGS;
  sort: SortState<Bounds> | null = null;
  visualRoot = NONE;
  target = NONE;
  /** Its `SortOrigin`, or the object given as one. */
  marker = NONE;
  /** Its drawables in tree order, those of overlays included. */
  parts: number[] = [];
  /** The same as objects, since a slot may have passed to another by the time that they are compared. */
  partObjects: object[] = [];
  /** It has something to draw, or a place for something. */
  hasRows = false;
  /** The `LIST` row of the place that the tree gives it, which is where it sorts unless it is a guest. */
  home = NONE;
  /** The object that its `host` named when hosts were last linked. */
  hostObject: unknown = null;
  /** While it is a guest: its host, and the seat there if it has one. */
  host: Actor | null = null;
  seat = NONE;
  /** The guests of all its seats, and its own. */
  guests: Actor[] | null = null;
  /** For an actor with no SpriteSort to keep them on. */
  private ownBounds: Bounds | null = null;
  /** The bounds that its origin was last worked out from. */
  usedBounds: Bounds | null = null;
  /** The next look reads its origin, whatever its update mode. */
  isDue = true;
  /** When it was last checked for a move, in seconds. */
  checkedAt = 0;
  onAdded: (() => void) | null = null;

  constructor(
    readonly slot: number,
    readonly entry: number,
    readonly isBlock: boolean,
  ) {}

  get bounds(): Bounds | null {
    return this.sort ? this.sort.bounds : this.ownBounds;
  }

  set bounds(bounds: Bounds | null) {
    if (this.sort) this.sort.bounds = bounds;
    else this.ownBounds = bounds;
  }
}
