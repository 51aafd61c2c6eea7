// Converts between the world's axes and those of a pose's horizon, the frame whose Y is up. Only `worldUp` tilts a
// horizon, so for most poses these functions do nothing.

import { Quaternion, type Vector3 } from '../math.js';
import { headingOf, setFromAngles, type Angles, type Heading } from './angles.js';
import type { Pose } from './pose.js';

const LEVEL = new Quaternion();
const inverse = new Quaternion();

export function horizonOf({ givenExtras }: Pose): Quaternion {
  return givenExtras ? givenExtras.horizon : LEVEL;
}

/** Turns a vector from the world's axes to the horizon's, in which Y is up. */
export function toHorizon(vector: Vector3, { givenExtras }: Pose): Vector3 {
  return givenExtras ? vector.applyQuaternion(inverse.copy(givenExtras.horizon).conjugate()) : vector;
}

/** The reverse of `toHorizon`. */
export function fromHorizon(vector: Vector3, { givenExtras }: Pose): Vector3 {
  return givenExtras ? vector.applyQuaternion(givenExtras.horizon) : vector;
}

/** The pose's yaw and pitch, measured in its horizon. */
export function headingIn({ quaternion, givenExtras }: Pose, out: Heading): void {
  headingOf(givenExtras ? inverse.copy(givenExtras.horizon).conjugate().multiply(quaternion) : quaternion, out);
}

/** Sets the pose's rotation from angles that are measured in its horizon. */
export function turnTo({ quaternion, givenExtras }: Pose, angles: Readonly<Angles>): void {
  setFromAngles(quaternion, angles);
  if (givenExtras) quaternion.premultiply(givenExtras.horizon);
}
