// Where batches join the stages. Nothing here or below knows what a batch is; `batch/` supplies all of it.
import type { Members } from '../list/Members.js';
import type { Scope } from '../list/Scope.js';
import type { Sequence, Spans } from '../list/Sequence.js';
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

/** All the batches of a draw list, as one camera sees them. */
export interface SpanStage extends Spans, SpanDraws {
  readonly spriteCount: number;
  /** Whether the last sort still holds, as far as the batches go. */
  isCurrent(): boolean;
  /** After order: puts spans among the members, in place of the batches. `maxDepth` bounds the depth that they take. */
  interleave(members: Members, scope: Scope, maxDepth: number): Members;
  dispose(): void;
}

/** The state of the object behind a `BATCH` row. */
export interface SpanSource {
  createSpans(sequence: Sequence): SpanStage;
}
