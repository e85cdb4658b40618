import type { Camera } from 'three';
import type { CameraPass } from './CameraPass.js';

/** Passes that are kept, and the sorts after which one that is not used is let go. */
const MOST_PASSES = 8;
const IDLE_SORTS = 600;
/** Renders inside each other past this many share their passes. */
const DEEPEST = 3;

/**
 * A sorter's passes. Each camera has its own. So has an override pass, which draws other things than the camera's main
 * one, and a render inside another, whose draws are still to come.
 */
export class Passes {
  /** The least recently used first. */
  private readonly records = new Map<number, { pass: CameraPass; usedAt: number }>();
  private sorts = 0;
  private most = MOST_PASSES;

  constructor(private readonly create: () => CameraPass) {}

  all(): CameraPass[] {
    return Array.from(this.records.values(), ({ pass }) => pass);
  }

  /** Makes room for an `ArrayCamera`, all of whose views are listed before any is drawn. */
  reserve(views: number): void {
    this.most = Math.max(this.most, MOST_PASSES + views - 1);
  }

  /** A camera's main pass, if it has one. */
  find(camera: Camera): CameraPass | undefined {
    return this.records.get(keyOf(camera, false, 0))?.pass;
  }

  take(camera: Camera, isOverridden = false, depth = 0): CameraPass {
    const { records } = this;
    const key = keyOf(camera, isOverridden, depth);
    let record = records.get(key);
    records.delete(key);
    for (const [other, each] of records) {
      const isIdle = this.sorts - each.usedAt > IDLE_SORTS;
      if (!isIdle && (record || records.size < this.most)) break;
      records.delete(other);
      if (record) each.pass.dispose();
      record ??= each;
    }
    record ??= { pass: this.create(), usedAt: 0 };
    record.usedAt = ++this.sorts;
    records.set(key, record);
    return record.pass;
  }

  clear(): void {
    for (const pass of this.all()) pass.dispose();
    this.records.clear();
  }
}

const keyOf = ({ id }: Camera, isOverridden: boolean, depth: number): number =>
  (id * (DEEPEST + 1) + Math.min(depth, DEEPEST)) * 2 + Number(isOverridden);
