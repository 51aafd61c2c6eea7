// What the `compose` node asks of its two solvers, `compose-by-moving.ts` and `compose-by-turning.ts`.

import type { Vec2 } from '../../../../../shared/definition.js';
import { UNSET, Vector3 } from '../../../core/math.js';
import { Lens } from '../../../maths/framing/lens.js';

/** One frame's request. Places and zones are in screen units. */
export class Composition {
  readonly lens: Lens = new Lens();
  /** Where the subject belongs. */
  readonly screen: Vec2 = { x: UNSET, y: UNSET };
  /** Half the size of each zone. The soft zone is infinite if none was given. */
  readonly deadZone: Vec2 = { x: UNSET, y: UNSET };
  readonly softZone: Vec2 = { x: UNSET, y: UNSET };
  /** Seconds: across, up and in depth. */
  readonly halfLife: Vector3 = new Vector3();
  /** Whether to keep the subject `distance` metres along the view axis. */
  keepsDistance = false;
  distance: number = UNSET;
  /** Whether the subject is still tracked. If not, the lag holds. */
  live = false;
  /** Whether the change since the last frame is a teleport or a start, and so no motion to trail. */
  jumped = false;
  dt: number = UNSET;
}

/** The part of the node's state that the solvers keep. Each says what it means by them. */
export interface CompositionState {
  readonly goal: Vector3;
  readonly lag: Vector3;
  readonly shown: Vector3;
}
