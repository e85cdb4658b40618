import type { CameraPass } from './CameraPass.js';
import type { Collector } from './collect/Collector.js';

/** The counts of the last sort. */
export interface SortStats {
  actors: number;
  parts: number;
  partsInView: number;
  batchSprites: number;
  originReads: number;
  /** Instanced draws in the last render. The user's own meshes are not counted. */
  drawCalls: number;
  /** Batch sprites whose sort values are closer than this may count as level. 0 with no batch in view. */
  rowSize: number;
  /** `depthUsed`, in steps of the depth buffer. */
  steps: number;
  /** World units: the largest offset from a part's own plane, and what is left before the near plane or `maxDepth`. */
  depthUsed: number;
  depthLeft: number;
}

export const noStats = (): SortStats => ({
  actors: 0,
  parts: 0,
  partsInView: 0,
  batchSprites: 0,
  originReads: 0,
  drawCalls: 0,
  rowSize: 0,
  steps: 0,
  depthUsed: 0,
  depthLeft: 0,
});

export function writeStats(
  stats: SortStats,
  collector: Collector,
  { sequence, batches }: CameraPass,
  maxDepth: number,
): void {
  const { view, used, top, inViewCount } = sequence;
  stats.actors = collector.classifier.actorCount;
  stats.parts = collector.classifier.partCount;
  stats.partsInView = inViewCount;
  stats.batchSprites = batches?.spriteCount ?? 0;
  stats.originReads = collector.origins.takeReads();
  stats.rowSize = batches?.rowSize ?? 0;
  stats.steps = Math.round(used / view.step);
  stats.depthUsed = used;
  stats.depthLeft = Math.max(0, Math.min(view.near - top, maxDepth - used));
}
