// The `mix` node, which blends child cameras by weight.

import { defineNode, type Frame, type Part } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Vector3 } from '../../core/math.js';
import { mixPoses } from '../../core/pose/mix-poses.js';
import { Pose } from '../../core/pose/pose.js';
import { RotationGap } from '../../core/pose/rotation-gap.js';

const children = {
  kind: 'children',
  inputs: {
    weight: pin.number(1, "Its share is this over the sum of the children's weights. Below 0 counts as 0."),
  },
  state: {
    // A child keeps its own heading (yaw in x, pitch in y) and free pivot as offsets from the camera's, so that nodes
    // outside still steer it. While the mix ticks they are whole.
    heading: pin.vec3(),
    freePivot: pin.vec3(),
    pivotLag: pin.vec3(),
    // These keep the `RotationGap` from the mix of the earlier children to this one, so that it holds its way round.
    tracked: pin.boolean(),
    twist: pin.vec2(),
    tilt: pin.quaternion(),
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
  state: {
    // These are the frame's shared values as the mix found them. Mixes nest, so scratch cannot hold them while a child runs.
    heading: pin.vec3(),
    freePivot: pin.vec3(),
    pivotLag: pin.vec3(),
  },
  tick({ parts, state, out }, pose, frame) {
    let mixed: Pose | null = null;
    let lead = 0;
    let heaviest = 0;
    let total = 0;
    let anchor = 0;
    let turns = false;
    let steered = false;
    readShared(state, frame);
    for (let i = 0; i < parts.length; i++) {
      const child = parts[i];
      const own = evaluate(child, state, pose, frame);
      weigh(child);
      const weight = gap.weight;
      if (weight <= 0 || !mixed) child.state.tracked = false;
      if (weight <= 0) continue;

      if (!mixed || (own.steered === steered ? weight > heaviest : own.steered)) {
        lead = i;
        heaviest = weight;
        anchor = own.anchor;
        turns = own.turnsWithAnchor;
        steered = own.steered;
      }
      gap.weight = weight / (total += weight);
      if (mixed) blendIn(mixed, own, child);
      mixed ??= own;
    }

    if (parts.length > 0) adoptHeading(parts, lead, frame);
    if (mixed) {
      // A teleport carries the camera's heading as it would that of the heaviest child, a steered one first.
      pose.copy(mixed).anchor = anchor;
      pose.turnsWithAnchor = turns;
      pose.steered = steered;
      mixLags(parts, frame);
    }
    out.pivot.copy(pose.pivot);
  },
});

/** A copy of the values that a camera's nodes share through their `Frame`. */
interface Shared {
  readonly heading: Vector3;
  readonly freePivot: Vector3;
  readonly pivotLag: Vector3;
}

function readShared(into: Shared, { heading, freePivot, pivotLag }: Frame): void {
  into.heading.x = heading.yaw;
  into.heading.y = heading.pitch;
  into.freePivot.copy(freePivot);
  into.pivotLag.copy(pivotLag);
}

function writeShared(from: Shared, { heading, freePivot, pivotLag }: Frame): void {
  heading.yaw = from.heading.x;
  heading.pitch = from.heading.y;
  freePivot.copy(from.freePivot);
  pivotLag.copy(from.pivotLag);
}

/** Runs a child with its own heading and free pivot. It leaves the frame as it was, even if the child fails. */
function evaluate(child: Child, camera: Shared, pose: Pose, frame: Frame): Pose {
  const { state } = child;
  state.heading.add(camera.heading);
  state.freePivot.add(camera.freePivot);
  state.pivotLag.copy(camera.pivotLag);
  writeShared(state, frame);
  try {
    return child.evaluate(pose, frame);
  } finally {
    readShared(state, frame);
    writeShared(camera, frame);
  }
}

/** Puts a child's weight in `gap`, bounded so that the sum of them all is finite. */
function weigh(child: Child): void {
  gap.weight = Math.min(child.weight, 1e300);
}

/** Takes `mixed` toward a child's pose by `gap.weight`. */
function blendIn(mixed: Pose, own: Pose, { state }: Child): void {
  const { twist, tilt } = state;
  gap.reset();
  if (state.tracked) {
    gap.yaw = twist.x;
    gap.measured = twist.y;
    gap.lastTilt.copy(tilt);
  }
  gap.between(mixed, own).track(mixed.quaternion, own.quaternion);
  state.tracked = true;
  twist.x = gap.yaw;
  twist.y = gap.measured;
  tilt.copy(gap.lastTilt);
  mixPoses(blended, mixed, own, gap);
  mixed.copy(blended);
}

/** Gives the camera one child's heading and free pivot, and turns every child's back into offsets. */
function adoptHeading(parts: readonly Child[], lead: number, frame: Frame): void {
  const { heading, freePivot } = parts[lead].state;
  frame.heading.yaw = heading.x;
  frame.heading.pitch = heading.y;
  frame.freePivot.copy(freePivot);
  vector.copy(heading);
  for (let i = 0; i < parts.length; i++) {
    parts[i].state.heading.sub(vector);
    parts[i].state.freePivot.sub(frame.freePivot);
  }
}

/** Gives the frame the weighted mean of the children's pivot lags. */
function mixLags(parts: readonly Child[], { pivotLag, pivotReach }: Frame): void {
  pivotReach.set(0, 0, 0);
  for (let i = 0, total = 0; i < parts.length; i++) {
    weigh(parts[i]);
    if (gap.weight <= 0) continue;
    share.x = share.y = share.z = gap.weight / (total += gap.weight);
    pivotLag.add(vector.subVectors(parts[i].state.pivotLag, pivotLag).multiply(share));
  }
}
