import { Vector3 } from '../math.js';

/**
 * A bulge on a blend's route, by which a feature steers it. It is made of the two middle terms of a cubic Bézier: one
 * peaks toward the start, and the other toward the end.
 */
export class Bow {
  /** The terms on screen, and those that it is going over to. */
  readonly early: Vector3 = new Vector3();
  readonly late: Vector3 = new Vector3();
  readonly earlyGoal: Vector3 = new Vector3();
  readonly lateGoal: Vector3 = new Vector3();
  /** Whether the route has been checked, and the blend's seconds at which it is next. */
  planned = false;
  nextCheck = 0;
  /** Set when there is no way through. The blend then ends with a cut. */
  abandoned = false;
}
