// The `worldUp` node, which carries a horizon toward a new up. The horizon only ever turns by the shortest arc between
// two ups (parallel transport), so no direction is special.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Quaternion, UNSET, Vector3 } from '../../core/math.js';
import { fromHorizon, headingIn } from '../../core/pose/level.js';
import { combine, fromRotationVector, inverseOf, rotate } from '../../maths/rotations.js';
import { damp } from '../../maths/smoothing/damping.js';

/** The part of the node's state that holds the horizon. */
interface HorizonState {
  readonly horizon: Quaternion;
  /** The axis times radians that leads to the horizon from where it is bound. */
  readonly lag: Vector3;
}

/** One frame's settings. `jumped` says that the change of up is a teleport or a start, which is taken at once. */
const settings = { jumped: false, keepLag: true, halfLife: UNSET, dt: UNSET };
const teleportTurn = new Quaternion();
const ownUp = new Vector3();
const arc = new Vector3();
const halfLives = new Vector3();
const turn = new Quaternion();

/**
 * Says which way is up, for planets, loops and worlds whose up is Z. Put it first: later nodes measure their angles,
 * offsets and heights from this horizon. It is carried along without twisting, so nothing flips at a pole or upside down.
 */
export const worldUp = defineNode({
  trails: 'target',
  inputs: {
    up: pin.vec3([0, 1, 0], "The way up: in the world, or in the target's frame if there is one."),
    target: pin.target('What stands upright.'),
    center: pin.point(undefined, 'If given, up leads away from here through the target, or else through the camera.'),
    planet: pin.target('A centre that moves, in place of `center`.'),
    inward: pin.boolean(false, 'Whether up leads toward the centre, as inside a hollow world.'),
    halfLife: pin.number(0, 'Seconds for the horizon to close half the gap.', { min: 0 }),
    keepLag: pin.boolean(true, 'Whether the lag outlasts a teleport: true for a portal, false for a respawn.'),
    enabled: pin.boolean(
      true,
      "While this is false, up is an earlier `worldUp`'s, or else Y: for a car that has rolled over.",
    ),
  },
  outputs: {
    up: pin.vec3(undefined, 'The way up, of length 1.'),
  },
  state: {
    seen: pin.boolean(),
    horizon: pin.quaternion(),
    carried: pin.quaternion(undefined, 'The same, but a teleport turns it.', { hangsFrom: 'target' }),
    lag: pin.vec3(),
  },
  tick({ up, target, center, planet, inward, halfLife, keepLag, enabled, given, state, out }, pose, frame) {
    const { horizon } = state;
    const radial = enabled && (given.center || given.planet);
    const lost = enabled && ((given.target && !target) || (given.planet && !planet));
    if (!enabled) fromHorizon(up.set(0, 1, 0), pose);
    else if (radial) up.subVectors(target ? target.position : pose.position, planet ? planet.position : center);
    else if (target) up.applyQuaternion(target.quaternion);
    if (radial && inward) up.negate();
    // With no direction the horizon stays bound where it is.
    if (lost) state.lag.copy(up.set(0, 0, 0));

    // A horizon that travels has no north of its own, so it takes over the one on screen.
    const onScreen = state.seen ? null : frame.lastPose.givenExtras;
    if (onScreen && (radial || given.target)) state.carried.copy(horizon.copy(onScreen.horizon));
    settings.jumped = frame.teleported || !state.seen;
    settings.keepLag = keepLag;
    settings.halfLife = halfLife;
    settings.dt = frame.dt;
    if (settings.jumped) warpHorizon(state, teleportTurn.copy(horizon).conjugate().premultiply(state.carried));
    turnHorizon(state, up, settings);
    pose.extras.horizon.copy(state.carried.copy(horizon));
    pose.extras.tilts = target && enabled ? 1 : 0;
    out.up.set(0, 1, 0).applyQuaternion(horizon);

    // The first camera of all has no picture to take its heading from, and starts level.
    const blank =
      (!onScreen || onScreen.horizon.w === 1) && pose.quaternion.w === 1 && frame.lastPose.position.lengthSq() === 0;
    if (!state.seen && !blank) headingIn(pose, frame.heading);
    state.seen = true;
  },
});

/** Moves the horizon on by one frame. `up` may have any length; with none, the horizon stays bound where it is. */
function turnHorizon({ horizon, lag }: HorizonState, up: Vector3, step: typeof settings): void {
  combine(horizon, inverseOf(turn, fromRotationVector(turn, lag)), horizon);
  findArc(arc, horizon, up);
  combine(horizon, fromRotationVector(turn, arc), horizon);
  if (step.jumped) {
    rotate(lag, turn);
    arc.set(0, 0, 0);
    if (!step.keepLag) lag.set(0, 0, 0);
  }
  halfLives.x = halfLives.y = halfLives.z = step.halfLife;
  damp(lag, arc, halfLives, step);
  combine(horizon, fromRotationVector(turn, lag), horizon);
}

/** Gives the horizon a teleport's turn, but for its twist about up, which goes to the heading. */
function warpHorizon({ horizon, lag }: HorizonState, warp: Quaternion): void {
  rotate(lag, warp);
  const { x, y, z } = rotate(ownUp.set(0, 1, 0), horizon);
  const along = warp.x * x + warp.y * y + warp.z * z;
  turn.x = x * along;
  turn.y = y * along;
  turn.z = z * along;
  turn.w = -warp.w;
  if (along * along + warp.w * warp.w >= 1e-12) combine(horizon, turn, horizon);
  combine(horizon, warp, horizon);
}

/** Sets `out` to the axis times radians from the horizon's up to a direction. To the very opposite one, it rolls over. */
function findArc(out: Vector3, horizon: Quaternion, to: Vector3): void {
  const size = Math.max(Math.abs(to.x), Math.abs(to.y), Math.abs(to.z), 1e-300);
  const x = to.x / size;
  const y = to.y / size;
  const z = to.z / size;
  const from = rotate(ownUp.set(0, 1, 0), horizon);
  out.x = from.y * z - from.z * y;
  out.y = from.z * x - from.x * z;
  out.z = from.x * y - from.y * x;
  const cosine = from.x * x + from.y * y + from.z * z;
  const sine = Math.sqrt(out.x * out.x + out.y * out.y + out.z * out.z);
  const opposite = sine < -1e-9 * cosine;
  if (opposite) rotate(out.set(0, 0, 1), horizon);
  const scale = opposite ? Math.PI : sine > 0 ? Math.atan2(sine, cosine) / sine : 0;
  out.x *= scale;
  out.y *= scale;
  out.z *= scale;
}
