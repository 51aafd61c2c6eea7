// Carries a horizon toward a new up, for the `worldUp` node. The horizon only ever turns by the shortest arc between two
// ups (parallel transport), so no direction is special.

import { Quaternion, Vector3 } from '../../core/math.js';
import { combine, fromRotationVector, inverseOf, rotate } from '../../core/pose/turns.js';
import { damp } from '../../maths/smoothing/damping.js';

/** The part of the node's state that holds the horizon. */
export interface HorizonState {
  readonly horizon: Quaternion;
  /** The axis times radians that leads to the horizon from where it is bound. */
  readonly lag: Vector3;
}

export interface HorizonStep {
  /** Whether the change of up is a teleport or a start, which is taken at once. */
  readonly jumped: boolean;
  /** Whether the lag outlasts such a jump. */
  readonly keepLag: boolean;
  readonly halfLife: number;
  readonly dt: number;
}

const ownUp = new Vector3();
const arc = new Vector3();
const halfLives = new Vector3();
const turn = new Quaternion();

/** Moves the horizon on by one frame. `up` may have any length; with none, the horizon stays bound where it is. */
export function turnHorizon({ horizon, lag }: HorizonState, up: Vector3, step: HorizonStep): void {
  combine(horizon, inverseOf(turn, fromRotationVector(turn, lag)), horizon);
  findArc(arc, horizon, up);
  combine(horizon, fromRotationVector(turn, arc), horizon);
  if (step.jumped) {
    rotate(lag, turn);
    arc.set(0, 0, 0);
    if (!step.keepLag) lag.set(0, 0, 0);
  }
  halfLives.x = halfLives.y = halfLives.z = step.halfLife;
  damp(lag, arc, halfLives, step);
  combine(horizon, fromRotationVector(turn, lag), horizon);
}

/** Gives the horizon a teleport's turn, but for its twist about up, which goes to the heading. */
export function warpHorizon({ horizon, lag }: HorizonState, warp: Quaternion): void {
  rotate(lag, warp);
  const { x, y, z } = rotate(ownUp.set(0, 1, 0), horizon);
  const along = warp.x * x + warp.y * y + warp.z * z;
  turn.x = x * along;
  turn.y = y * along;
  turn.z = z * along;
  turn.w = -warp.w;
  if (along * along + warp.w * warp.w >= 1e-12) combine(horizon, turn, horizon);
  combine(horizon, warp, horizon);
}

/** Sets `out` to the axis times radians from the horizon's up to a direction. To the very opposite one, it rolls over. */
function findArc(out: Vector3, horizon: Quaternion, to: Vector3): void {
  const size = Math.max(Math.abs(to.x), Math.abs(to.y), Math.abs(to.z), 1e-300);
  const x = to.x / size;
  const y = to.y / size;
  const z = to.z / size;
  const from = rotate(ownUp.set(0, 1, 0), horizon);
  out.x = from.y * z - from.z * y;
  out.y = from.z * x - from.x * z;
  out.z = from.x * y - from.y * x;
  const cosine = from.x * x + from.y * y + from.z * z;
  const sine = Math.sqrt(out.x * out.x + out.y * out.y + out.z * out.z);
  const opposite = sine < -1e-9 * cosine;
  if (opposite) rotate(out.set(0, 0, 1), horizon);
  const scale = opposite ? Math.PI : sine > 0 ? Math.atan2(sine, cosine) / sine : 0;
  out.x *= scale;
  out.y *= scale;
  out.z *= scale;
}
