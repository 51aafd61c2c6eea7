// The `cylindrical` and `spherical` transitions, which go round a subject rather than straight past it.

import type { BlendStep } from '../../core/authoring/blend-step.js';
import { defineTransition } from '../../core/authoring/define-transition.js';
import { pin, type BoundPins } from '../../core/authoring/pin.js';
import { DEGREES, Quaternion, UNSET, Vector3 } from '../../core/math.js';
import { Angles, headingOf, setFromAngles } from '../../core/pose/angles.js';
import { horizonOf, toHorizon } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import { RotationGap } from '../../core/pose/rotation-gap.js';
import { subjectOf } from '../../core/pose/subject.js';
import { rotate, unrotate } from '../../maths/rotations.js';
import { afterMoving } from '../after-moving.js';
import { keepPace, timingInput } from './route.js';

const inputs = {
  timing: timingInput,
  target: pin.target('What to swing round; else `point`, else what the cameras look at.'),
  point: pin.point(undefined, 'Where to swing round.'),
  way: pin.choice(['shortest', 'anticlockwise', 'clockwise'], 'Which way round, seen from above.'),
};

const state = {
  sourceHasSubject: pin.boolean(),
  targetHasSubject: pin.boolean(),
  sourceOnPivot: pin.boolean(undefined, 'Whether the camera swings round its pivot, and not what it aims at.'),
  targetOnPivot: pin.boolean(),
  depths: pin.vec3(
    undefined,
    'In x and y: metres from each camera to where their lines of sight pass; 0 if they do not.',
  ),
  sourceArm: pin.vec3(undefined, 'From each camera to its subject at the start, in its own axes.'),
  targetArm: pin.vec3(),
  placed: pin.boolean(),
  place: pin.point(undefined, 'Where `target` last was.', { hangsFrom: 'target' }),
  swung: pin.boolean(),
  yaw: pin.number(undefined, 'Degrees from one end to the other. It keeps to its way round as they move.'),
  // These hold the `RotationGap` between what is left of the two rotations.
  restYaw: pin.number(),
  restMeasured: pin.number(),
  restTilt: pin.quaternion(),
};

type Pins = BoundPins<typeof inputs, typeof state>;

/** Radians. Nearer than this to the vertical, an arm has no bearing of its own. */
const VERTICAL = 1e-4;

/** An aim that is further off than this many booms would make a huge swing, so the pivot stands in for it. */
const FAR_AIM = 10;

/** A camera stands by another's subject if it is within this share of that one's distance. */
const BESIDE = 0.25;

/** The ratio of the shorter arm to the longer, below which `cylindrical` becomes more like `spherical`. */
const UNEQUAL_ARMS = 0.05;

/** The cosine of a subject's angle from where it began, and its share of that distance: it is held, and it is lost. */
const HELD = { cosine: 0.94, share: 0.5 };
const LOST = { cosine: 0.3, share: 0 };

/** A camera as an arm from a centre, and what is left of its rotation once it looks back along that arm. */
class End {
  readonly centre = new Vector3();
  readonly angles = new Angles();
  readonly rest = new Quaternion();
  /** The arm's metres over the ground, upward, and in all. */
  level = UNSET;
  height = UNSET;
  length = UNSET;

  /**
   * An end that is itself a blend may have its subject close on it or slip behind it, and an arm to that would flip. So as
   * the subject strays from where it `began` in the end's view, the centre stays there instead.
   */
  centreOn(subject: Vector3, began: Vector3, pose: Pose): void {
    const { x, y, z } = unrotate(arm.subVectors(subject, pose.position), pose.quaternion);
    const first = began.x * began.x + began.y * began.y + began.z * began.z;
    const along = x * began.x + y * began.y + z * began.z;
    const aligned = (along / Math.sqrt(first * (x * x + y * y + z * z)) - LOST.cosine) / (HELD.cosine - LOST.cosine);
    const held = Math.min(aligned, (along / first - LOST.share) / (HELD.share - LOST.share));
    this.centre.copy(subject);
    if (first === 0 || held >= 1) return;
    other.x = other.y = other.z = held > 0 ? held * held * (3 - 2 * held) : 0;
    this.centre.addVectors(pose.position, rotate(arm.sub(began).multiply(other).add(began), pose.quaternion));
  }

  /**
   * For a camera with no subject, takes the other's. One that comes to stand by that, as in first person, would have no
   * steady bearing from it, so its centre slides to a point just ahead.
   */
  borrowCentre(centre: Vector3, owner: Pose, pose: Pose): void {
    const { x, y, z } = arm.subVectors(centre, owner.position);
    const beside = BESIDE * Math.sqrt(x * x + y * y + z * z);
    toHorizon(arm.subVectors(pose.position, centre), owner);
    const share = 2 - (2 * Math.sqrt(arm.x * arm.x + arm.z * arm.z)) / beside;
    this.centre.copy(centre);
    if (!(share > 0)) return;
    arm.x = arm.y = 0;
    arm.z = -beside / 4;
    other.x = other.y = other.z = Math.min(share, 1);
    this.centre.add(rotate(arm, pose.quaternion).add(pose.position).sub(centre).multiply(other));
  }

  /**
   * Measures the arm in the blend's horizon, leant over to this end's up, so that both ends count their bearings from
   * one place.
   */
  measure(pose: Pose, blended: Pose): void {
    const { angles, rest } = this;
    rest.copy(horizonOf(blended));
    if (blended.givenExtras) {
      arm.set(0, 1, 0).applyQuaternion(rest);
      rest.premultiply(turn.setFromUnitVectors(arm, other.set(0, 1, 0).applyQuaternion(horizonOf(pose))));
    }
    rest.conjugate();
    const { x, y, z } = arm.subVectors(pose.position, this.centre).applyQuaternion(rest);
    this.level = Math.sqrt(x * x + z * z);
    this.height = y;
    this.length = Math.sqrt(x * x + y * y + z * z);
    headingOf(rest.multiply(pose.quaternion), angles);
    const upright = this.level <= VERTICAL * this.length + 1e-9;
    angles.yaw = (upright ? 2 * Math.atan2(rest.y, rest.w) : Math.atan2(x, z)) * DEGREES;
    if (this.length > 1e-9) angles.pitch = -Math.atan2(y, this.level) * DEGREES;
    rest.premultiply(setFromAngles(turn, angles).conjugate());
  }
}

const arm = new Vector3();
const other = new Vector3();
const turn = new Quaternion();
const angles = new Angles();
/** The degrees from one end's bearing to the other's. */
const swung = { yaw: UNSET };
const gap = new RotationGap();
const from = new End();
const to = new End();

/** A subject that is before the near plane, or far off to a side, is not in the picture, and gives no steady bearing. */
function showsSubject(pose: Pose): boolean {
  const depth = -unrotate(arm.subVectors(subjectOf(pose), pose.position), pose.quaternion).z;
  return depth > Math.max(pose.near, LOST.cosine * arm.length());
}

const hasBoom = ({ position, pivot }: Pose): boolean => position.distanceToSquared(pivot) > 1e-10;

const aimsFar = (pose: Pose): boolean =>
  hasBoom(pose) && subjectOf(pose).distanceTo(pose.position) > FAR_AIM * pose.pivot.distanceTo(pose.position);

const centreOf = (pose: Pose, onPivot: boolean): Vector3 => (onPivot ? pose.pivot : subjectOf(pose));

/** Notes which cameras have a subject, and where their lines of sight pass each other. */
function start({ state: own }: Pins, { source, target }: BlendStep): void {
  own.sourceHasSubject = showsSubject(source);
  own.targetHasSubject = showsSubject(target);
  const hung = source.anchor !== 0 && source.anchor === target.anchor && hasBoom(source) && hasBoom(target);
  const apart = subjectOf(source).distanceTo(subjectOf(target)) > source.pivot.distanceTo(target.pivot) + 1e-6;
  own.sourceOnPivot = apart && (hung || aimsFar(source));
  own.targetOnPivot = apart && (hung || aimsFar(target));
  unrotate(own.sourceArm.subVectors(centreOf(source, own.sourceOnPivot), source.position), source.quaternion);
  unrotate(own.targetArm.subVectors(centreOf(target, own.targetOnPivot), target.position), target.quaternion);
  arm.set(0, 0, -1).applyQuaternion(source.quaternion);
  other.set(0, 0, -1).applyQuaternion(target.quaternion);
  const between = from.centre.subVectors(target.position, source.position);
  const cosine = arm.dot(other);
  const [along, against] = [between.dot(arm), -between.dot(other)];
  const parallel = 1 - cosine * cosine < 1e-4;
  // Face to face, they meet halfway.
  const first = parallel ? along / 2 : (along + cosine * against) / (1 - cosine * cosine);
  const second = parallel ? against / 2 : (against + cosine * along) / (1 - cosine * cosine);
  if (!(first > 0 && second > 0)) return;
  own.depths.x = first;
  own.depths.y = second;
}

/** Sets the point that each end swings round. */
function findCentres({ target: given, point, given: has, state: own }: Pins, { source, target }: BlendStep): void {
  if (given) own.place.copy(given.position);
  own.placed ||= given !== null;
  if (own.placed || has.point) {
    to.centre.copy(from.centre.copy(own.placed ? own.place : point));
  } else if (own.sourceHasSubject || own.targetHasSubject) {
    from.centreOn(centreOf(source, own.sourceOnPivot), own.sourceArm, source);
    to.centreOn(centreOf(target, own.targetOnPivot), own.targetArm, target);
    if (!own.sourceHasSubject) from.borrowCentre(to.centre, target, source);
    if (!own.targetHasSubject) to.borrowCentre(from.centre, source, target);
  } else {
    from.centre.x = from.centre.y = to.centre.x = to.centre.y = 0;
    from.centre.z = -own.depths.x;
    to.centre.z = -own.depths.y;
    from.centre.applyQuaternion(source.quaternion).add(source.position);
    to.centre.applyQuaternion(target.quaternion).add(target.position);
  }
}

/** Updates the yaw between the ends, keeping to the way round that was chosen in the first frame. */
function trackYaw(pins: Pins): void {
  const own = pins.state;
  // The nudge gives exactly opposite ends one answer, whatever the rounding.
  const change = to.angles.yaw - from.angles.yaw - own.yaw;
  own.yaw += change - 360 * Math.round(change / 360 - 1e-9);
  if (!own.swung && pins.way === 'anticlockwise' && own.yaw < -1e-6) own.yaw += 360;
  if (!own.swung && pins.way === 'clockwise' && own.yaw > 1e-6) own.yaw -= 360;
  own.swung = true;
  swung.yaw = own.yaw;
}

/** Sets the pose's rotation to the blend of what is left of each end's, once its arm is taken out. */
function mixRests({ state: own }: Pins, pose: Pose, step: BlendStep): void {
  gap.yaw = own.restYaw;
  gap.measured = own.restMeasured;
  gap.lastTilt.copy(own.restTilt);
  gap.weight = step.weight;
  gap.track(from.rest, to.rest).apply(from.rest, pose.quaternion);
  own.restYaw = gap.yaw;
  own.restMeasured = gap.measured;
  own.restTilt.copy(gap.lastTilt);
}

function swing(pins: Pins, pose: Pose, step: BlendStep, onSphere: boolean): void {
  keepPace(pins.timing, pose, step);
  findCentres(pins, step);
  from.measure(step.source, pose);
  to.measure(step.target, pose);

  trackYaw(pins);

  const weight = step.weight;
  angles.yaw = from.angles.yaw + swung.yaw * weight;
  angles.pitch = from.angles.pitch + (to.angles.pitch - from.angles.pitch) * weight;
  let length = from.length + (to.length - from.length) * weight;
  if (!onSphere && from.length > 1e-9 && to.length > 1e-9) {
    // Beside a far longer arm, a cylinder's pitch would all come in the first instant. So such a pair goes on a sphere.
    const share = Math.min(Math.min(from.length / to.length, to.length / from.length) / UNEQUAL_ARMS, 1) ** 2;
    const level = from.level + (to.level - from.level) * weight;
    const height = from.height + (to.height - from.height) * weight;
    length += (Math.sqrt(level * level + height * height) - length) * share;
    angles.pitch += (-Math.atan2(height, level) * DEGREES - angles.pitch) * share;
  }
  setFromAngles(turn, angles).premultiply(horizonOf(pose));
  arm.x = arm.y = 0;
  arm.z = length;
  other.x = other.y = other.z = weight;
  pose.position.subVectors(to.centre, from.centre).multiply(other).add(from.centre).add(arm.applyQuaternion(turn));

  mixRests(pins, pose, step);
  pose.quaternion.premultiply(turn);
  afterMoving(pose, step);
}

/**
 * Swings round the point that both cameras look at, and keeps looking at it. The bearing, the height and the distance
 * from the upright axis each change evenly. The point is each camera's aim or pivot, or else where their lines of sight
 * pass; if they never do, the move is straight. Two booms on one target that aim at different things swing round that target.
 */
export const cylindrical = defineTransition({
  inputs,
  state,
  start,
  blend(pins, pose, step) {
    swing(pins, pose, step, false);
  },
});

/** As `cylindrical`, but the elevation and the distance from the point change evenly, so it never cuts in closer. */
export const spherical = defineTransition({
  inputs,
  state,
  start,
  blend(pins, pose, step) {
    swing(pins, pose, step, true);
  },
});
