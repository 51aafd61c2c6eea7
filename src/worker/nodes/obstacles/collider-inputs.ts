// The inputs by which a node that avoids obstacles chooses its colliders.

import { pin, type BoundPins } from '../../core/authoring/pin.js';
import type { Probe } from '../../core/authoring/world.js';
import type { Pose } from '../../core/pose/pose.js';

export const colliderInputs = {
  layers: pin.number(-1, 'The collision mask of the colliders that count; -1 matches all.'),
  ignoreFollowed: pin.boolean(true, 'Leaves out the meshes of the target that the camera follows or rides.'),
  ignore: pin.target('Another target whose meshes are left out.'),
};

/** Sets a probe's filter from those inputs. */
export function aimAtColliders(
  probe: Probe,
  pins: Omit<BoundPins<typeof colliderInputs, {}>, 'state' | 'given'>,
  pose: Pose,
): Probe {
  probe.layers = pins.layers | 0;
  probe.ignore = pins.ignoreFollowed ? pose.anchor : 0;
  probe.alsoIgnore = pins.ignore?.id ?? 0;
  return probe;
}
