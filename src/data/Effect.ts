import type { EventDispatcher, JSONMeta } from 'three';

/** What the stages know of a `SpriteEffect`. The rest of it is in `effects/`, which a game with none does not ship. */
export interface Effect extends EventDispatcher<{ dispose: object }> {
  readonly isSpriteEffect: true;
  readonly id: number;
  readonly uuid: string;
  readonly name: string;
  /** Pixels of the frame that a corner may move. */
  readonly padding: number;
  readonly fragment: unknown;
  /** @internal */
  readonly hasFailed: boolean;
  toJSON(meta?: JSONMeta): object;
  /** @internal */
  fail(reason: string): void;
}
