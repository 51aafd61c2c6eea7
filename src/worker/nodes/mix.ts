import { defineNode, type Frame, type Part } from '../authoring/define-node.js';
import { pin } from '../authoring/pin.js';
import { Vector3 } from '../math.js';
import { mixPoses } from '../pose/mix-poses.js';
import { Pose } from '../pose/pose.js';
import { RotationGap } from '../pose/rotation-gap.js';

const children = {
  kind: 'children',
  inputs: {
    weight: pin.number(1, "Its share is this over the sum of the children's weights. Below 0 counts as 0."),
  },
  state: {
    // A child keeps its own heading and free pivot as offsets from the camera's, so that nodes outside still steer it.
    yaw: pin.number(),
    pitch: pin.number(),
    freePivot: pin.vec3(),
    // What it left in this tick.
    leftYaw: pin.number(),
    leftPitch: pin.number(),
    pivotLag: pin.vec3(),
    // The way round that its rotation has kept to, from the mix of the children before it.
    tracked: pin.boolean(),
    gapYaw: pin.number(),
    gapMeasured: pin.number(),
    gapTilt: pin.quaternion(),
  },
} as const;

type Child = Part<typeof children>;

const gap = new RotationGap();
const blended = new Pose();
const vector = new Vector3();
const share = new Vector3();

/**
 * A weighted mix of child cameras. Each runs on a copy of the pose so far, whatever its weight, and they are blended as a
 * transition would. With no weight above 0 the pose is left as it was. Each child keeps a heading of its own, as two
 * cameras would; to share one, put `lookInput` before the mix. Position and rotation are mixed apart, so unlike children may
 * lose the subject between them: a `lookAt` after the mix holds it.
 */
export const mix = defineNode({
  parts: children,
  outputs: {
    pivot: pin.point(undefined, 'The mixed pivot.'),
  },
  durable: true,
  tick({ parts, out }, pose, frame) {
    const { heading, freePivot, pivotLag, late } = frame;
    const { yaw, pitch } = heading;
    const { x, y, z } = freePivot;
    const { x: lagX, y: lagY, z: lagZ } = pivotLag;
    // Mixes nest, so nothing is kept in this module's scratch while a child runs.
    let mixed: Pose | null = null;
    let lead: Child | null = null;
    let anchor = 0;
    let turns = false;
    let steered = false;
    let total = 0;
    late?.fork();
    for (let i = 0; i < parts.length; i++) {
      const child = parts[i];
      const { state } = child;
      const weight = Math.min(child.weight, 1e300);
      heading.yaw = yaw + state.yaw;
      heading.pitch = pitch + state.pitch;
      freePivot.x = x + state.freePivot.x;
      freePivot.y = y + state.freePivot.y;
      freePivot.z = z + state.freePivot.z;
      let own: Pose;
      try {
        own = child.evaluate(pose, frame);
        state.leftYaw = heading.yaw;
        state.leftPitch = heading.pitch;
      } finally {
        // The heading outlasts a tick that fails.
        heading.yaw = yaw;
        heading.pitch = pitch;
      }
      state.freePivot.copy(freePivot);
      state.pivotLag.copy(pivotLag);
      pivotLag.x = lagX;
      pivotLag.y = lagY;
      pivotLag.z = lagZ;
      gap.weight = weight;
      late?.join(own, gap);
      if (weight <= 0 || !mixed) state.tracked = false;
      if (weight <= 0) continue;

      if (!lead || (own.steered === steered ? weight > lead.weight : own.steered)) {
        lead = child;
        anchor = own.anchor;
        turns = own.turnsWithAnchor;
        steered = own.steered;
      }
      gap.weight = weight / (total += weight);
      if (mixed) blendIn(mixed, own, child);
      mixed ??= own;
    }

    if (mixed) {
      // A teleport carries the camera's heading as it would that of the heaviest child, a steered one first.
      pose.copy(mixed).anchor = anchor;
      pose.turnsWithAnchor = turns;
      pose.steered = steered;
      mixLags(parts, frame);
    }
    if (parts.length > 0) follow(lead ?? parts[0], parts, frame);
    out.pivot.copy(pose.pivot);
    late?.merge(pose);
  },
});

/** Takes `mixed` toward a child's pose by `gap.weight`. */
function blendIn(mixed: Pose, own: Pose, { state }: Child): void {
  gap.reset();
  if (state.tracked) {
    gap.yaw = state.gapYaw;
    gap.measured = state.gapMeasured;
    gap.lastTilt.copy(state.gapTilt);
  }
  gap.track(mixed.quaternion, own.quaternion);
  state.tracked = true;
  state.gapYaw = gap.yaw;
  state.gapMeasured = gap.measured;
  state.gapTilt.copy(gap.lastTilt);
  mixPoses(blended, mixed, own, gap);
  mixed.copy(blended);
}

function mixLags(parts: readonly Child[], { pivotLag }: Frame): void {
  for (let i = 0, total = 0; i < parts.length; i++) {
    const weight = Math.min(parts[i].weight, 1e300);
    if (weight <= 0) continue;
    share.x = share.y = share.z = weight / (total += weight);
    pivotLag.add(vector.subVectors(parts[i].state.pivotLag, pivotLag).multiply(share));
  }
}

/** Gives the camera one child's heading and free pivot, and turns every child's back into offsets. */
function follow(lead: Child, parts: readonly Child[], { heading, freePivot }: Frame): void {
  heading.yaw = lead.state.leftYaw;
  heading.pitch = lead.state.leftPitch;
  freePivot.copy(lead.state.freePivot);
  for (let i = 0; i < parts.length; i++) {
    const { state } = parts[i];
    state.yaw = state.leftYaw - heading.yaw;
    state.pitch = state.leftPitch - heading.pitch;
    state.freePivot.sub(freePivot);
  }
}
