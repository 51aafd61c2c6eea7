import type { Frame } from '../authoring/define-node.js';
import { pin, type ValuesOf } from '../authoring/pin.js';
import { coast, coastState } from '../late/coast.js';
import { Quaternion, Vector3 } from '../math.js';
import type { Pose } from '../pose/pose.js';
import { toUnitTurn } from './unit.js';

/** What `swing` remembers. Spread it into the node's `state`. */
export const swingState = { ...coastState, swingArm: pin.vec3(), swingRest: pin.quaternion() };

const offset = new Vector3();
const turn = new Quaternion();
const unhinted = new Quaternion();

/**
 * Puts the camera, already turned, at the end of `arm`, which is in its own axes. A late pose keeps the hinge at its
 * place on screen, and coasts on with the arm's growth and with the turn beyond `hinted`, which other hints account for.
 */
export function swing(
  state: ValuesOf<typeof swingState>,
  hinge: Vector3,
  arm: Vector3,
  hinted: Quaternion,
  pose: Pose,
  frame: Frame,
): void {
  offset.subVectors(arm, state.swingArm).applyQuaternion(pose.quaternion).add(state.coastOffset);
  turn.multiplyQuaternions(hinted, state.swingRest).conjugate().premultiply(pose.quaternion);
  toUnitTurn(unhinted.multiplyQuaternions(turn, state.coastTurn));
  state.swingRest.copy(hinted).conjugate().multiply(pose.quaternion);
  coast(state, offset, unhinted, frame);
  offset.copy(state.swingArm.copy(arm)).applyQuaternion(pose.quaternion);
  frame.late?.boom(hinge, offset, pose);
  pose.position.addVectors(pose.pivot.copy(hinge), offset);
}
