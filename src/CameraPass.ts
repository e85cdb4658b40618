import type { Camera, Layers, Object3D } from 'three';
import { NONE } from './data/growth.js';
import { report } from './data/problems.js';
import { checkSequence } from './debug/sceneChecks.js';
import { FEW, giveLevels } from './depth/giveLevels.js';
import { Drawing } from './draw/Drawing.js';
import type { Shading } from './draw/Run.js';
import type { SpanSource, SpanStage } from './draw/spans.js';
import { type DrawList, Entry, Row } from './list/DrawList.js';
import { Members } from './list/Members.js';
import type { RuleOptions } from './list/Rules.js';
import type { Scope } from './list/Scope.js';
import { Sequence } from './list/Sequence.js';
import { GUESSED_SURFACE } from './list/View.js';
import { giveRenderOrder } from './objects/renderOrder.js';
import { stateOf } from './objects/State.js';
import { sortByBand } from './order/bands.js';
import { Candidates } from './order/Candidates.js';
import { Flattener } from './order/Flattener.js';
import { project } from './order/project.js';
import { drawSilhouettes } from './silhouettes/drawSilhouettes.js';
import { hasSolid, Solids } from './solids/Solids.js';

export interface SorterValues extends RuleOptions {
  maxDepth?: number;
}

/**
 * The order, depth and draw stages for one camera. Each camera has its own, so that a minimap costs the main view
 * nothing, and a render inside another leaves the outer one's draws as they are.
 */
export class CameraPass {
  readonly sequence: Sequence;
  readonly drawing: Drawing;
  batches: SpanStage | null = null;
  /** What the camera last drew to. */
  surface = GUESSED_SURFACE;
  private readonly candidates: Candidates;
  private readonly flattener: Flattener;
  private readonly members = new Members();
  private solids: Solids | null = null;
  /** The version of the list that was sorted, and whether the draws are those of that sort. */
  private version = -1;
  private isDrawn = false;

  constructor(
    private readonly list: DrawList,
    private readonly sorter: Object3D,
    private readonly values: SorterValues,
    shading: Shading,
  ) {
    this.sequence = new Sequence(list);
    this.candidates = new Candidates(this.sequence);
    this.flattener = new Flattener(this.sequence);
    this.drawing = new Drawing(this.sequence, sorter, shading);
  }

  /** Takes in the camera, which is all that sort values need. */
  aim(camera: Camera): Sequence {
    const { view, rules } = this.sequence;
    view.update(camera, this.surface);
    rules.resolve(view, this.values);
    this.version = -1;
    return this.sequence;
  }

  /** Sorts, unless nothing has changed since the last time. `partCount` is that of the whole list. */
  sort(camera: Camera, partCount: number, isGuess: boolean): void {
    const { list, sequence, surface } = this;
    const isCurrent = this.batches?.isCurrent() !== false;
    if (isCurrent && this.version === list.version && sequence.view.matches(camera, surface)) return;
    // In a small scene everything keeps its step, in view or not. So does what an override pass hides for a moment,
    // since such a pass is compared with another.
    const keepsAll = partCount <= FEW;
    this.aim(camera);
    const fits = this.order({
      keepsAll: keepsAll || sequence.view.perspective,
      showsAll: false,
      presence: Row.PRESENT | (surface.overridden ? Row.SELF_HIDDEN : 0),
      layerMask: keepsAll || surface.overridden ? ~0 : sequence.view.layerMask,
    });
    if (!fits) report('depth-exhausted', this.sorter);
    if (sequence.rowFlags & Row.RANKED) this.giveRenderOrders();
    checkSequence(sequence, this.sorter, isGuess ? null : camera);
    this.version = list.version;
  }

  /** Fills the sequence for the view that it has. Returns false if depth ran out. */
  order(scope: Scope): boolean {
    const { list, sequence } = this;
    const maxDepth = this.values.maxDepth ?? Infinity;
    let { members } = this;
    this.isDrawn = false;
    sequence.clear();
    this.candidates.gather(members, scope.keepsAll);
    if (list.batches.length > 0) {
      this.batches ??= stateOf<SpanSource>(list.rows.objects[list.batches.items[0]] as Object3D).createSpans(sequence);
      this.batches.prepare(scope, maxDepth);
    } else if (this.batches) {
      this.batches.dispose();
      this.batches = null;
    }
    sequence.spans = this.batches;
    const hasSolids = list.hasSolids && !sequence.view.perspective && hasSolid(sequence, members);
    if (hasSolids) this.solids ??= new Solids(sequence);
    const solids = hasSolids ? this.solids : null;
    sequence.surfaces = solids?.surfaces.solidOf ?? null;
    if (solids) {
      // Their rules need to know what overlaps, and so where everything is.
      this.flattener.run(members, scope);
      project(sequence, scope.keepsAll);
      members = solids.order(members, this.batches);
    }
    members = this.batches?.interleave(members) ?? members;
    this.flattener.run(members, scope);
    if (sequence.rowFlags & Row.BANDED) sortByBand(sequence);
    solids?.surfaces.lay(sequence);
    project(sequence, scope.keepsAll);
    return giveLevels(sequence, maxDepth);
  }

  /**
   * An override pass of a few layers is compared with the camera's main pass, to find where those layers show. So it
   * takes that one's levels.
   */
  followLevels({ sequence: main, version }: CameraPass): void {
    const { list, sequence } = this;
    const { view, row, level, drawnAt } = sequence;
    const isSameView = view.toWorld.equals(main.view.toWorld) && view.projection.equals(main.view.projection);
    if (version !== this.version || !isSameView || view.layerMask === main.view.layerMask) return;
    for (let place = 0; place < sequence.count; place++) {
      const twin = main.placeOf(row[place]);
      if (twin === NONE || sequence.flags[place] & Row.BATCH) continue;
      level[place] = main.level[twin];
      drawnAt[place] = main.drawnAt[twin];
    }
    this.isDrawn = false;
    if (!list.isSelectedFrom) list.touchAll();
    list.isSelectedFrom = true;
  }

  /** What the renderer is to list for the last sort. What is not sorted is listed once, so only `withLoose`. */
  draw(gate: Layers | null = null, withLoose = true): Object3D[] {
    const { sequence, drawing } = this;
    if (!this.isDrawn || gate || drawing.queue.gate || drawing.dependsOnOutside || this.surface.perObject) {
      sequence.dropExtras(sequence.count);
      drawing.queue.gate = gate;
      drawing.build(this.batches, withLoose);
      if (sequence.entryFlags & Entry.SILHOUETTE) drawSilhouettes(sequence, drawing);
      drawing.finish();
    }
    this.isDrawn = true;
    drawing.refresh();
    return drawing.queue.root.objects;
  }

  dispose(): void {
    this.sequence.clear();
    this.drawing.dispose();
    this.batches?.dispose();
  }

  private giveRenderOrders(): void {
    const { count, row } = this.sequence;
    const { flags, objects } = this.list.rows;
    for (let place = 0; place < count; place++) {
      if (flags[row[place]] & Row.RANKED) giveRenderOrder(objects[row[place]] as Object3D, place + 1);
    }
  }
}
