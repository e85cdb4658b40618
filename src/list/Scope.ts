import { Row } from './DrawList.js';

/** How much of a draw list one sort takes in. */
export interface Scope {
  /** Nothing is out of view. */
  keepsAll: boolean;
  /** Nothing is left out for being hidden either. */
  showsAll: boolean;
  /** Otherwise a row needs one of these flags, and one of these camera layers. */
  presence: number;
  layerMask: number;
}

export const EVERYTHING: Scope = { keepsAll: true, showsAll: true, presence: Row.PRESENT, layerMask: ~0 };
