// Where batches join the stages. Nothing here or below knows what a batch is; `batch/` supplies all of it.
import type { Members } from '../list/Members.js';
import type { Scope } from '../list/Scope.js';
import type { Sequence, Spans, SpriteOrigin } from '../list/Sequence.js';
import type { DrawQueue } from './DrawQueue.js';
import type { RunWriter } from './RunWriter.js';

/** After depth: how spans are drawn. */
export interface SpanDraws {
  /** Queues the sprites that need no turn. */
  addMasked(writer: RunWriter, queue: DrawQueue): void;
  /** Whether a span has sprites that do; and queues those. */
  needsTurn(place: number): boolean;
  addInTurn(writer: RunWriter, place: number): void;
  /** If a place is a span, readies its batch to be drawn by three.js. */
  readyPlainForm(place: number): void;
}

/** What needs some sprites sorted one by one. */
export interface SpriteTaker {
  /** It needs those with a key between the first and the second of any two of these. */
  ranges: number[];
  /** And for each sprite at this level or higher, those from its key to `reachOf` its bounds. */
  lowestTop: number;
  reachOf(edges: number[], elevation: number): number;
  /** Whether it needs any of a list, layer and z. */
  isTouched(list: number, layer: number, zIndex: number): boolean;
  /** `start` is the key at which its row begins, `place` an extra one, and `piece` what its member is to have. */
  add(origin: SpriteOrigin, start: number, place: number, piece: number): void;
}

/** All the batches of a draw list, as one camera sees them. */
export interface SpanStage extends Spans, SpanDraws {
  readonly spriteCount: number;
  /** Whether the last sort still holds, as far as the batches go. */
  isCurrent(): boolean;
  /** Finds the sprites in view, and their rows. `maxDepth` bounds the depth that they take. */
  prepare(scope: Scope, maxDepth: number): void;
  /** Takes some sprites out of their rows, to be members by themselves. */
  takeOut(taker: SpriteTaker): void;
  /** After order: puts spans among the members, in place of the batches. */
  interleave(members: Members): Members;
  dispose(): void;
}

/** The state of the object behind a `BATCH` row. */
export interface SpanSource {
  createSpans(sequence: Sequence): SpanStage;
}
