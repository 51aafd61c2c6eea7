// The `keepComposition` transition, which corrects another so that a subject stays on screen.

import type { BlendStep } from '../../core/authoring/blend-step.js';
import { defineTransition } from '../../core/authoring/define-transition.js';
import { pin } from '../../core/authoring/pin.js';
import { Quaternion, RADIANS, UNSET, Vector3 } from '../../core/math.js';
import { fromHorizon, horizonOf } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import { subjectOf } from '../../core/pose/subject.js';
import { Lens } from '../../maths/framing/lens.js';
import { setTurn, solveTurn } from '../../maths/framing/solve-turn.js';
import { toUnit, toUnitTurn } from '../../maths/rotations.js';

/** Screen units from the middle. A subject beyond the first at either end is held less, and at the second not at all. */
const HELD = 1.5;
const LET_GO = 3;
/** Sines of the slope. Between these the camera stops keeping its roll, which near the vertical would spin it. */
const LEVEL = 0.8;
const STEEP = 0.95;
/** The cosine of half the angle between two rotations that are nearly opposite. */
const NEAR_HALF_TURN = 0.4;

const lens = new Lens();
const subject = new Vector3();
/** The subject's place on the source's screen, and its depth. */
const onSource = new Vector3();
/** The same on the target's screen. It then becomes the way to the subject's wanted place, in the camera's axes. */
const ray = new Vector3();
/** From the blended camera to the subject. */
const line = new Vector3();
/** The rotation that holds the subject. */
const held = new Quaternion();
/** How much of the correction is made, from 0 to 1. */
const grip = { share: UNSET };
const scale = new Vector3();
const turn = new Quaternion();

/**
 * Reads a pose's lens, and sets `out` to the subject in its axes. A pose that is a blend of the two projections is taken
 * for a perspective one of the mean width at the subject, so that nothing changes when its projection switches.
 */
function readLens(pose: Pose, step: BlendStep, out: Vector3): void {
  const flatness = pose.givenExtras?.flatness ?? 0;
  lens.read(pose, step);
  out.subVectors(subject, pose.position).applyQuaternion(turn.copy(pose.quaternion).conjugate());
  if (!(flatness > 0 && flatness < 1)) return;
  // A subject that is off to the side has hardly any depth, so its distance counts too.
  const { x, y, z } = out;
  const depth = Math.max(-z, Math.sqrt((x * x + y * y + z * z) / 2), pose.near);
  lens.flat = false;
  lens.half = Math.tan((pose.fov * RADIANS) / 2) ** (1 - flatness) * (pose.orthoHeight / 2 / depth) ** flatness;
}

/** Sets `out` to the subject's place on that pose's screen, and loosens the grip if it is far off. */
function locate(pose: Pose, step: BlendStep, out: Vector3): void {
  readLens(pose, step, out);
  lens.toScreen(out);
  const off = (LET_GO - Math.max(Math.abs(out.x), Math.abs(out.y))) / (LET_GO - HELD);
  const share = Math.min(Math.max(Math.min(off, out.z / pose.near - 1), 0), 1);
  grip.share *= share * share * (3 - 2 * share);
}

/** Takes `rotation` toward `to` by the share in `by`, the short way. Near a half turn, where that way flips, it holds back. */
function approach(rotation: Quaternion, to: Quaternion, by: { readonly share: number }): void {
  const { x, y, z, w } = rotation;
  const cosine = x * to.x + y * to.y + z * to.z + w * to.w;
  const share = by.share * (by.share < 1 ? Math.min(Math.max(cosine / NEAR_HALF_TURN, -1), 1) : 1);
  rotation.x = x * (1 - by.share) + to.x * share;
  rotation.y = y * (1 - by.share) + to.y * share;
  rotation.z = z * (1 - by.share) + to.z * share;
  rotation.w = w * (1 - by.share) + to.w * share;
  toUnitTurn(rotation);
}

/** How much the pose's roll is kept, from 0 to 1. */
const levelness = { share: UNSET };
const localLine = new Vector3();
const axis = new Vector3();
const angles = new Vector3();
const roll = new Quaternion();

/** Sets `out` to the rotation that shows `line` along `ray`, both of unit length, with the pose's own roll. */
function aimAt(out: Quaternion, line: Vector3, ray: Vector3, pose: Pose): void {
  const horizon = horizonOf(pose);
  out.copy(pose.quaternion);
  roll.copy(horizon).conjugate();
  localLine.copy(line).applyQuaternion(roll);
  const { x, y, z } = axis.set(0, 0, 1).applyQuaternion(roll.multiply(out));
  // A subject at the side of the picture needs a steeper pitch than its own slope.
  const needed = Math.abs(localLine.y) / Math.sqrt(ray.y * ray.y + ray.z * ray.z);
  levelness.share = Math.min((STEEP - Math.max(Math.abs(y), needed)) / (STEEP - LEVEL), 1);
  if (levelness.share > 0) {
    // The roll is what is left of the rotation without its yaw and pitch. It is put back after solving for those two.
    angles.x = Math.atan2(x, z);
    angles.y = Math.asin(-y);
    angles.z = Math.PI;
    setTurn(turn, angles);
    roll.premultiply(turn.conjugate());
    solveTurn(localLine, axis.copy(ray).applyQuaternion(roll), angles);
    setTurn(turn, angles);
    approach(out, turn.multiply(roll).premultiply(horizon), levelness);
  }
  // The shortest turn does the rest. There is none between opposites.
  axis.copy(ray).applyQuaternion(out);
  turn.w = 1 + axis.x * line.x + axis.y * line.y + axis.z * line.z;
  axis.cross(line);
  turn.x = axis.x;
  turn.y = axis.y;
  turn.z = axis.z;
  if (turn.w > 1e-9) out.premultiply(toUnitTurn(turn));
}

/**
 * Wraps another transition, and takes a subject straight from its place on the first camera's screen to its place on the
 * second's. A subject that is behind either camera, or far off its screen, is let go.
 */
export const keepComposition = defineTransition({
  inputs: {
    inner: pin.transition({ type: 'smooth' }, 'The transition to wrap.'),
    target: pin.target('The subject; else what the second camera aims at, or hangs from.'),
    offset: pin.vec3([0, 0, 0], 'Metres added to the subject, in world axes or those of `worldUp`.'),
    by: pin.choice(['turning', 'moving'], 'Keep the path and change the rotation, or the reverse.'),
  },
  state: {
    seen: pin.boolean(),
    place: pin.point(undefined, 'Where the subject last was.', { hangsFrom: 'target' }),
  },
  blend({ inner, target, offset, by, state }, pose, step) {
    inner.blend(pose, step);
    if (target) state.place.copy(target.position);
    state.seen ||= target !== null;
    subject.addVectors(state.seen ? state.place : subjectOf(step.target), fromHorizon(offset, pose));

    grip.share = 1;
    locate(step.source, step, onSource);
    locate(step.target, step, ray);
    scale.x = scale.y = scale.z = step.weight;
    ray.sub(onSource).multiply(scale).add(onSource);
    const { x, y, z } = line.subVectors(subject, pose.position);
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (!(grip.share > 0 && distance > 1e-6)) return;
    readLens(pose, step, onSource);

    if (by === 'turning') {
      ray.z = distance;
      lens.fromScreen(ray);
      toUnit(ray);
      toUnit(line);
      aimAt(held, line, ray, pose);
      approach(pose.quaternion, held, grip);
      return;
    }
    // The depth is blended too, since a straight path may cut close past the subject, or through it.
    const depth = Math.max(ray.z, pose.near);
    ray.z = 1;
    lens.fromScreen(ray);
    scale.x = scale.y = lens.flat ? 1 : depth / -ray.z;
    ray.multiply(scale).z = -depth;
    scale.x = scale.y = scale.z = grip.share;
    pose.position.add(line.sub(ray.applyQuaternion(pose.quaternion)).multiply(scale));
  },
});
