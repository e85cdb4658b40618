import type { Object3D, Vector3 } from 'three';
import { FrameList } from '../data/growth.js';
import { type Problem, type ProblemCode, report } from '../debug/problems.js';
import type { ActorSettings } from '../objects/actorOptions.js';
import type { Silhouette } from '../objects/optionTypes.js';
import type { Actor } from './Actor.js';
import type { Batch } from './Batch.js';
import type { Node } from './Node.js';
import type { Part } from './Part.js';
import { PartTable } from './PartTable.js';
import { PictureSet } from './PictureSet.js';
import type { Poses } from './Poses.js';
import { type RuleOptions, Rules } from './Rules.js';
import { Slides } from './Slides.js';
import { View } from './View.js';

/** An actor's options, with the sorter's defaults and the built-in ones filled in. */
export interface Settings extends Omit<ActorSettings, keyof RuleOptions>, RuleOptions {
  sortOffset: Vector3;
  boundsBaseAxis: Vector3 | null;
  footprint: Vector3[] | null;
  silhouette: Silhouette | null;
}

/** What every stage of one sorter shares. */
export class Context {
  readonly view = new View();
  table = new PartTable(this.view);
  slides = new Slides(this);
  readonly pictures = new PictureSet();
  /** The sorter's own options, as given and as worked out. */
  options: RuleOptions = {};
  readonly rules = new Rules();
  defaults = {} as Settings;
  /** Rises when something changes that every actor depends on. */
  epoch = 1;
  /** Actors keep their last sort keys. */
  frozen = false;
  /** The scene has an `overrideMaterial`. */
  overridden = false;
  /** Seconds, read at most once a sort; NaN until then. */
  time = NaN;
  originReads = 0;
  /** Added to the offset for each rank, so that raycasts find the order where parts share a step. */
  tieStep = 0.5;
  /** The actors that name a host. */
  readonly guests = new Set<Actor>();
  readonly batches: Batch[] = [];
  /** SpriteMeshes whose look has changed, or may change without a word. */
  readonly retouched = new FrameList<Part>();
  /** While `validate()` runs, where the problems go. */
  problems: Problem[] | null = null;

  constructor(readonly poses: Poses) {}

  complain(code: ProblemCode, about: Node | Object3D): void {
    const object = 'mirror' in about ? about.object : about;
    const problem = report(code, object);
    if (!this.problems?.some((other) => other.code === code && other.object === object)) this.problems?.push(problem);
  }
}
