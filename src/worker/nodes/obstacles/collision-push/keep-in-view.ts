// Turns a camera that has been moved off its boom, so that the subject stays on screen.

import { Quaternion, RADIANS, UNSET, Vector3 } from '../../../core/math.js';
import { Angles } from '../../../core/pose/angles.js';
import { headingIn, horizonOf } from '../../../core/pose/level.js';
import type { Pose } from '../../../core/pose/pose.js';
import { fromRotationVector, rotate } from '../../../maths/rotations.js';

/** The subject may drift this share of the way to the screen's edge. The view does not turn for the first half of that. */
const DRIFT = 0.6;
/** Radians. The view never turns further than this from the player's yaw. */
const MOST_YAW = 18 * RADIANS;
const MOST_PITCH = 88 * RADIANS;
/**
 * A subject that is level with the camera, and beside or behind it, counts as ahead by this share of its distance, so the
 * pitch stays calm. One that is below needs no such help, so the same share of its depth is taken off again.
 */
const LEAST_AHEAD = 0.5;
/** Seconds for the turn to go half the way to the one that is needed. */
const HALF_LIFE = 0.04;

const heading = new Angles();
const axis = new Vector3();
const rotation = new Quaternion();

/** One of the two angles, in radians: where the subject would be on screen, where it is, and half the screen. */
const angle = { wanted: UNSET, actual: UNSET, half: UNSET, turn: UNSET };

/** Sets `angle.turn` to the part of the subject's drift that the view takes up. */
function takeUpDrift(): void {
  const drift = angle.actual - angle.wanted;
  const way = drift < 0 ? -1 : 1;
  const half = Math.max(DRIFT * angle.half - way * angle.wanted, angle.half / 20) / 2;
  const excess = Math.max(way * drift - half, 0);
  angle.turn = way * (excess - half * Math.tanh(excess / half));
}

/**
 * @param turn The radians of yaw and pitch that were added in the last frame, in x and y. They are updated.
 * @param wanted The way to the subject from where the camera would be, in the horizon's axes.
 * @param actual The same from where it is.
 * @param frame With `dt` at Infinity the whole turn is made at once.
 */
export function keepInView(
  turn: Vector3,
  wanted: Vector3,
  actual: Vector3,
  pose: Pose,
  frame: { readonly dt: number; readonly aspect: number },
): void {
  headingIn(pose, heading);
  const pitch = heading.pitch * RADIANS;
  const leftX = -Math.cos(heading.yaw * RADIANS);
  const leftZ = Math.sin(heading.yaw * RADIANS);
  const wantedLevel = Math.sqrt(wanted.x * wanted.x + wanted.z * wanted.z);
  const actualLevel = Math.sqrt(actual.x * actual.x + actual.z * actual.z);
  const kept = 2 ** (-frame.dt / HALF_LIFE);

  angle.half = (pose.fov * RADIANS) / 2;
  angle.wanted =
    Math.atan2(
      wanted.y,
      Math.max(wanted.z * leftX - wanted.x * leftZ, LEAST_AHEAD * (wantedLevel - Math.abs(wanted.y))),
    ) - pitch;
  angle.actual =
    Math.atan2(
      actual.y,
      Math.max(actual.z * leftX - actual.x * leftZ, LEAST_AHEAD * (actualLevel - Math.abs(actual.y))),
    ) - pitch;
  takeUpDrift();
  const tilt = Math.min(Math.max(angle.turn, Math.min(-MOST_PITCH - pitch, 0)), Math.max(MOST_PITCH - pitch, 0));
  turn.y = tilt + (turn.y - tilt) * kept;

  angle.half = Math.atan(Math.tan(angle.half) * frame.aspect);
  angle.wanted = Math.asin(
    (wanted.x * leftX + wanted.z * leftZ) / (Math.sqrt(wantedLevel ** 2 + wanted.y ** 2) + 1e-9),
  );
  angle.actual = Math.asin(
    (actual.x * leftX + actual.z * leftZ) / (Math.sqrt(actualLevel ** 2 + actual.y ** 2) + 1e-9),
  );
  takeUpDrift();
  const yaw = Math.min(Math.max(angle.turn, -MOST_YAW), MOST_YAW);
  turn.x = yaw + (turn.x - yaw) * kept;
  if (Math.abs(turn.x) + Math.abs(turn.y) < 1e-7) return void (turn.x = turn.y = 0);

  axis.x = -leftX * turn.y;
  axis.y = 0;
  axis.z = -leftZ * turn.y;
  pose.quaternion.premultiply(fromRotationVector(rotation, rotate(axis, horizonOf(pose))));
  axis.x = axis.z = 0;
  axis.y = turn.x;
  pose.quaternion.premultiply(fromRotationVector(rotation, rotate(axis, horizonOf(pose))));
}
