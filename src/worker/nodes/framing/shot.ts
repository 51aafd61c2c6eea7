// The `shot` node, which solves for the pose that shows one or two anchors at given places on the screen.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin, type BoundPins } from '../../core/authoring/pin.js';
import { DEGREES, Quaternion, RADIANS, Vector3 } from '../../core/math.js';
import { Angles, setFromAngles } from '../../core/pose/angles.js';
import { LENS_BOUNDS } from '../../core/pose/lens-bounds.js';
import { fromHorizon, headingIn, horizonOf } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import { Lens } from '../../maths/framing/lens.js';
import { setTurn, solveTurn } from '../../maths/framing/solve-turn.js';
import { damp } from '../../maths/smoothing/damping.js';

/** The most of the gap between the anchors that may lie across the view. Near all of it, the pitch could be anything. */
const ACROSS = 0.9;

/** Degrees. The lens that `size` asks for is no wider than this. */
const WIDEST_FOV = 170;

const inputs = {
  target: pin.target('The first anchor: the shoulder, in a shot over one.', { required: true }),
  offset: pin.vec3([0, 0, 0], 'Metres added to it, in world axes or those of `worldUp`.'),
  screen: pin.vec2([0, 0], 'Its place on the screen.'),
  other: pin.target('The second anchor, further away. With none, the camera keeps its rotation.'),
  otherOffset: pin.vec3([0, 0, 0], 'Metres added to it, in world axes or those of `worldUp`.'),
  otherScreen: pin.vec2([0, 0], 'Its place on the screen.'),
  distance: pin.number(3, 'Metres from the first anchor; fewer if the two are too close to span their places.', {
    inMetres: true,
    min: 0,
  }),
  minDistance: pin.number(0.5, 'The nearest that it comes for their sake. Then only the first keeps its place.', {
    min: 0,
  }),
  size: pin.number(
    undefined,
    "The share of the screen's height for the first anchor to span. It sets the distance, or if that is given, the lens.",
    { min: 0.001 },
  ),
  radius: pin.number(0.9, "Half the first anchor's height in metres, for `size`.", { inMetres: true, min: 0.001 }),
  roll: pin.number(0, 'Degrees of roll. The anchors keep their places.'),
  maxPitch: pin.number(75, 'The steepest view, up or down. Past it only the first anchor keeps its place.', {
    min: 0,
    max: 90,
  }),
  focus: pin.choice(['none', 'target', 'other'], 'Which anchor to set the focus distance to.'),
  halfLife: pin.number(0, 'Seconds for the camera to swing half way round after the second anchor.', { min: 0 }),
};

const memory = {
  seen: pin.boolean(),
  paired: pin.boolean(),
  place: pin.point(undefined, 'Where the first anchor last was.', { hangsFrom: 'target' }),
  otherPlace: pin.point(undefined, 'Where the second anchor last was.', { hangsFrom: 'other' }),
  line: pin.vec3(undefined, 'From the first anchor to the second.'),
  lag: pin.direction(undefined, 'From the second anchor to the point shown in its place.', { hangsFrom: 'other' }),
  solved: pin.vec3(undefined, "The camera's yaw and pitch, in radians."),
};

type Pins = BoundPins<typeof inputs, typeof memory>;

const lens = new Lens();
/** The two anchors, in the camera's axes. */
const firstAnchor = new Vector3();
const secondAnchor = new Vector3();
const line = new Vector3();
const move = new Vector3();
const scale = new Vector3();
const halfLives = new Vector3();
const tilt = new Angles();
const roll = new Quaternion();
const turn = new Quaternion();
const heading = new Angles();

/** Sets `first` to the first anchor's place in the camera's axes. It also sets the lens, if `size` calls for that. */
function placeFirst(first: Vector3, { screen, distance, size, radius, given }: Pins, pose: Pose): void {
  const { flat } = lens;
  const x = (screen.x + lens.shiftX) * lens.aspect;
  const y = screen.y + lens.shiftY;
  const span = Math.max(radius, 0.001) / Math.max(size, 0.001);
  if (given.size && flat) {
    pose.orthoHeight = 2 * (lens.half = Math.max(span, LENS_BOUNDS.orthoHeight.min));
  } else if (given.size && given.distance) {
    const depth = Math.sqrt(Math.max(distance * distance - (x * x + y * y) * span * span, 0));
    pose.fov = Math.min(Math.max(2 * Math.atan2(span, depth) * DEGREES, LENS_BOUNDS.fov.min), WIDEST_FOV);
    lens.half = Math.tan((pose.fov * RADIANS) / 2);
  }
  first.x = screen.x;
  first.y = screen.y;
  first.z = Math.max(distance, 0);
  if (given.size && !given.distance && !flat) first.z = span * Math.sqrt(x * x + y * y + lens.half ** -2);
  lens.fromScreen(first);
  // Distance changes nothing in an orthographic picture, so there it is simply depth.
  if (flat) first.z = -distance;
}

/**
 * Sets `second` to the further point on its line of sight that is as far from `first` as `between` is long. If the
 * anchors are too close to span their places, it draws `first` nearer.
 */
function placeSecond(second: Vector3, first: Vector3, between: Vector3, { otherScreen, minDistance }: Pins): void {
  const gap = between.x * between.x + between.y * between.y + between.z * between.z;
  second.x = otherScreen.x;
  second.y = otherScreen.y;
  second.z = 1;
  lens.fromScreen(second);
  if (lens.flat) {
    const across = (second.x - first.x) ** 2 + (second.y - first.y) ** 2;
    second.z = first.z - Math.sqrt(Math.max(gap - across, across * (1 / ACROSS ** 2 - 1), 1e-12));
    return;
  }
  const { x, y, z } = move.crossVectors(first, second);
  const across = x * x + y * y + z * z;
  const distance = Math.sqrt(first.x * first.x + first.y * first.y + first.z * first.z);
  const least = distance > minDistance ? Math.max(minDistance, 0) / (distance + 1e-300) : 1;
  const kept = across > ACROSS ** 2 * gap ? Math.max(ACROSS * Math.sqrt(gap / across), least) : 1;
  const aside = across * kept * kept;
  scale.x = scale.y = scale.z = kept;
  first.multiply(scale);
  const along = first.x * second.x + first.y * second.y + first.z * second.z;
  scale.x = scale.y = scale.z = along + Math.sqrt(Math.max(gap, aside / ACROSS ** 2) - aside);
  second.multiply(scale);
}

/**
 * Declares a composition and solves it: one anchor or two, each at its own place on the screen, from a distance or at a
 * size. With two it is a shot over the shoulder, whose side comes from the two places.
 */
export const shot = defineNode({
  trails: 'target',
  inputs,
  outputs: { pivot: pin.point(undefined, 'The first anchor.') },
  state: memory,
  tick(pins, pose, frame) {
    const { target, other, halfLife, state, out } = pins;
    const { lag, solved } = state;
    if (target) state.place.copy(target.position);
    else if (!state.seen) return void out.pivot.copy(pose.pivot);
    if (other) state.otherPlace.copy(other.position);
    state.seen = true;
    pose.aim.copy(out.pivot.copy(pose.position.addVectors(state.place, fromHorizon(pins.offset, pose))));
    lens.read(pose, frame);
    placeFirst(firstAnchor, pins, pose);
    tilt.roll = pins.roll;
    setFromAngles(roll, tilt);

    if (other || state.paired) {
      const horizon = horizonOf(pose);
      line.addVectors(state.otherPlace, fromHorizon(pins.otherOffset, pose)).sub(pose.position);
      if (!state.paired) {
        headingIn(pose, heading);
        solved.set(heading.yaw * RADIANS, heading.pitch * RADIANS, 0);
      } else if (other || target) {
        halfLives.x = halfLives.y = halfLives.z = halfLife;
        damp(lag, move.subVectors(line, frame.teleported ? line : state.line), halfLives, frame);
      }
      state.paired = pose.turnsWithAnchor = true;
      pose.aim.add(line.copy(state.line.copy(line)).add(lag));
      placeSecond(secondAnchor, firstAnchor, line, pins);
      line.applyQuaternion(turn.copy(horizon).conjugate());

      solved.z = pins.maxPitch * RADIANS;
      solveTurn(line, move.subVectors(secondAnchor, firstAnchor).applyQuaternion(roll), solved);
      setTurn(turn, solved);
      pose.quaternion.multiplyQuaternions(horizon, turn).multiply(roll);
    } else {
      pose.quaternion.multiply(roll);
      secondAnchor.copy(firstAnchor);
    }

    if (pins.focus !== 'none')
      pose.extras.focusDistance = Math.max(-(pins.focus === 'other' ? secondAnchor : firstAnchor).z, 0);
    pose.pivot.copy(pose.position);
    pose.position.add(firstAnchor.negate().applyQuaternion(pose.quaternion));
    pose.aimed = true;
    pose.anchor = target ? target.id : 0;
    frame.pivotReach.copy(frame.pivotLag.set(0, 0, 0));
  },
});
