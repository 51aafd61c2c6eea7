// The `collisionPush` node, which keeps the camera out of walls. `pushIn` shortens a bare boom, and `anticipate` one
// that has a subject.

import { defineNode } from '../../../core/authoring/define-node.js';
import { pin } from '../../../core/authoring/pin.js';
import { Probe } from '../../../core/authoring/world.js';
import { Vector3 } from '../../../core/math.js';
import { collisionWorld } from '../../../features/collision/index.js';
import { measureNearPlane } from '../../../features/collision/near-plane.js';
import { aimProbe, pushIn } from '../../../features/collision/push-in.js';
import { anticipate, anticipationState } from './anticipate.js';
import { aimAtColliders, colliderInputs } from '../collider-inputs.js';

const probe = new Probe();
const ZERO = new Vector3();

/**
 * Sweeps a sphere from the pivot to the camera, and stops at first contact: in at once, out smoothly. It also keeps the
 * final pose clear, through later nodes and through blends. Given a `subject`, it sees obstacles coming: it closes in
 * before they arrive, ducks under ceilings, lets thin things pass, stays out of the subject, and never jumps.
 */
export const collisionPush = defineNode({
  world: collisionWorld,
  trails: 'pivot',
  inputs: {
    pivot: pin.point(undefined, 'Where the sweep starts; else where the boom is hinged.'),
    subject: pin.target('The character or vehicle that the boom hangs over. Its origin should be at its feet.'),
    subjectRadius: pin.number(0.4, 'Metres round the subject, from its feet to the pivot, to stay out of.', {
      inMetres: true,
      min: 0,
    }),
    aiming: pin.boolean(false, 'Never turns the view to keep the subject on screen, nor closes in ahead of a turn.'),
    radius: pin.number(0.2, 'Metres. It grows to what the near plane needs.', { inMetres: true, min: 0 }),
    minOcclusionTime: pin.number(
      0,
      'Seconds for which something that only blocks the view is let pass. With a subject, this counts only in blends.',
      { min: 0 },
    ),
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
    ...anticipationState,
  },
  tick(pins, pose, frame) {
    const { state, out, subject } = pins;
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
    if (subject) {
      if (!trailing) pivotLag.copy(ZERO);
      anticipate(pins, subject, pose, frame);
      pivotLag.copy(pivotReach.copy(ZERO));
      const { x, y, z } = out.position.subVectors(pose.position, pose.pivot);
      // If the subject is released, `pushIn` goes on from here.
      state.seen = true;
      state.limit = out.distance = Math.sqrt(x * x + y * y + z * z);
      state.shortfall = state.reach.x;
      state.lag = 0;
      out.position.copy(pose.cleared.copy(pose.position));
      return;
    }
    state.anticipating = false;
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
