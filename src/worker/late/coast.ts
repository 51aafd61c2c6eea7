import type { Frame } from '../authoring/define-node.js';
import { pin, type ValuesOf } from '../authoring/pin.js';
import { Quaternion, TIME_EPSILON, Vector3 } from '../math.js';

/** What `coast` remembers. Spread it into the node's `state`. */
export const coastState = {
  coastSeen: pin.boolean(),
  coastOffset: pin.vec3(),
  coastTurn: pin.quaternion(),
  coastVelocity: pin.vec3(),
  coastSpin: pin.vec3(),
};

const step = new Quaternion();
const rate = new Vector3();

/**
 * For the part of a node's work that no other hint describes: a late pose carries on with it at its last rate.
 * It runs on every transport, so that all of them keep the same state.
 *
 * @param offset How far the node has moved the camera, beyond what its other hints account for.
 * @param turn The same for its rotation, in world axes.
 * @param axes If given, `offset` and `turn` are measured in this frame, whose own turning other hints account for.
 */
export function coast(
  state: ValuesOf<typeof coastState>,
  offset: Vector3 | null,
  turn: Quaternion | null,
  frame: Frame,
  axes: Quaternion | null = null,
): void {
  const { coastOffset, coastTurn, coastVelocity, coastSpin } = state;
  const timed = state.coastSeen && !frame.teleported && frame.dt > TIME_EPSILON;
  if (frame.teleported) coastVelocity.copy(coastSpin.set(0, 0, 0));
  state.coastSeen = true;
  if (offset) {
    rate.x = rate.y = rate.z = 1 / frame.dt;
    if (timed) coastVelocity.subVectors(offset, coastOffset).multiply(rate);
    coastOffset.copy(offset);
    frame.late?.drift(axes ? rate.copy(coastVelocity).applyQuaternion(axes) : coastVelocity);
  }
  if (!turn) return;
  if (timed) {
    const { x, y, z, w } = step.copy(coastTurn).conjugate().premultiply(turn);
    const sine = Math.sqrt(x * x + y * y + z * z);
    const scale = sine > 1e-12 ? (2 * Math.atan(sine / w)) / sine / frame.dt : 0;
    coastSpin.x = x * scale;
    coastSpin.y = y * scale;
    coastSpin.z = z * scale;
  }
  coastTurn.copy(turn);
  frame.late?.spin(axes ? rate.copy(coastSpin).applyQuaternion(axes) : coastSpin);
}
