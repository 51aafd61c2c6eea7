// The `collisionPush` node, which keeps the camera out of walls. `pushIn` shortens the boom.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Probe } from '../../core/authoring/world.js';
import { Vector3 } from '../../core/math.js';
import { collisionWorld } from '../../features/collision/index.js';
import { measureNearPlane } from '../../features/collision/near-plane.js';
import { aimProbe, pushIn } from '../../features/collision/push-in.js';
import { aimAtColliders, colliderInputs } from './collider-inputs.js';

const probe = new Probe();
const ZERO = new Vector3();

/**
 * Sweeps a sphere from the pivot to the camera, and stops at first contact: in at once, out smoothly. It also keeps the
 * final pose clear, through later nodes and through blends with other cameras that collide.
 */
export const collisionPush = defineNode({
  world: collisionWorld,
  inputs: {
    pivot: pin.point(undefined, 'Where the sweep starts; else where the boom is hinged.'),
    radius: pin.number(0.2, 'Metres. It grows to what the near plane needs.', { min: 0 }),
    minOcclusionTime: pin.number(0, 'Seconds for which something that only blocks the view is let pass.', { min: 0 }),
    returnHalfLife: pin.number(0.2, 'Seconds to go half the way back out.', { min: 0 }),
    ...colliderInputs,
  },
  outputs: {
    distance: pin.number(undefined, 'Metres from the pivot to the camera.'),
    position: pin.point(undefined, 'Where the camera is left: the pivot for a second boom.'),
  },
  // `PushState` says what each of these holds.
  state: {
    seen: pin.boolean(),
    place: pin.point(),
    limit: pin.number(),
    shortfall: pin.number(),
    lag: pin.number(),
    blockedFor: pin.number(-1),
  },
  tick(pins, pose, frame) {
    const { state, out } = pins;
    const { world, pivotLag, pivotReach } = frame;
    aimAtColliders(probe, pins, pose);
    pose.clearance = Math.max(pins.radius, measureNearPlane(pose, frame).radius);
    pose.layers = probe.layers;
    pose.ignored = probe.ignore || probe.alsoIgnore;
    pose.alsoIgnored = probe.alsoIgnore || probe.ignore;
    pose.minOcclusionTime = pins.minOcclusionTime;
    pose.returnHalfLife = pins.returnHalfLife;

    // A damped pivot cuts corners, and may be in a wall that its target has walked round.
    const trailing = !pins.given.pivot || pins.pivot.equals(pose.pivot);
    if (!trailing) pose.pivot.copy(pins.pivot);
    let reaching = trailing && !pivotReach.equals(ZERO);
    if (reaching && pose.position.equals(pose.pivot)) {
      // With no boom, the level part of the pivot's offset is one.
      pose.pivot.sub(pivotReach);
      reaching = false;
    }
    if (reaching) pivotLag.add(pivotReach);
    if (trailing && !pivotLag.equals(ZERO)) {
      probe.from.subVectors(probe.to.copy(pose.pivot), pivotLag);
      if (world.sweep(aimProbe(probe, pose))) {
        // A shoulder that meets a wall takes its boom along.
        if (reaching) pose.position.add(probe.position).sub(pose.pivot);
        pose.pivot.copy(probe.position);
      }
    }
    pivotLag.copy(pivotReach.copy(ZERO));

    if (frame.teleported) state.seen = false;
    pushIn(state, pose, world, frame);
    out.position.copy(pose.cleared.copy(pose.position));
    out.distance = state.limit + state.lag;
  },
});
