// The `lookAhead` node, which leads a moving subject. The lead hangs on a critically damped spring.

import type { Vec2 } from '../../../../shared/definition.js';
import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { UNSET, Vector3 } from '../../core/math.js';
import { horizonOf } from '../../core/pose/level.js';
import { rotate, unrotate } from '../../maths/rotations.js';
import { evenOut, paceState } from '../../maths/smoothing/pace.js';

/** A critically damped spring from rest has closed half its gap when its rate times the time is this. */
const HALF_WAY = 1.6783469900166605;
/** Seconds without a move that end a run. */
const PAUSE = 0.05;

/** The node's inputs of the same names. `maxLead` is infinite if none was given. */
class LeadSettings {
  time: number = UNSET;
  halfLife: number = UNSET;
  minTime: number = UNSET;
  minSpeed: number = UNSET;
  maxLead: number = UNSET;
  hold = false;
}

/** The part of the node's state that holds the lead. */
interface LeadState {
  /** Seconds since the run began in x, and since its last move in y. */
  readonly clocks: Vec2;
  /** The last move. */
  readonly course: Vector3;
  readonly lead: Vector3;
  /** The lead's velocity. */
  readonly rate: Vector3;
}

const NO_LEAD = new Vector3();
const goal = new Vector3();
const rest = new Vector3();
/** A stretch of the frame with one goal: the spring's rate in 1/s, and the stretch's seconds. */
const stretch = { stiffness: UNSET, time: UNSET };

const settings = new LeadSettings();
const stride = new Vector3();
const CARRIED = { hangsFrom: 'target' };

/** Moves the pivot, and the camera with it, ahead by its smoothed velocity. A quick tap leads nowhere. */
export const lookAhead = defineNode({
  trails: 'pivot',
  inputs: {
    pivot: pin.point(undefined, 'The point to lead.', { required: true }),
    target: pin.target("Whose velocity to go by; else the pivot's, undamped. Its teleports also turn the lead."),
    time: pin.number(0.4, 'Seconds of travel to lead by.', { min: 0 }),
    halfLife: pin.number(0.35, 'Seconds for the lead to grow half way. It starts and ends gently.', { min: 0 }),
    minTime: pin.number(0.2, 'Seconds that a move must last, without turning back, before it counts.', { min: 0 }),
    minSpeed: pin.number(0.1, 'Metres a second under which it counts as standing still.', { inMetres: true, min: 0 }),
    maxLead: pin.number(undefined, 'The most metres to lead by.', { min: 0 }),
    hold: pin.boolean(false, 'Whether the lead stays when the move ends, so that the camera does not swing back.'),
    axes: pin.vec3([1, 0, 1], 'The share of the velocity to use along x, up and z. By default a jump leads nowhere.'),
  },
  outputs: {
    pivot: pin.point(undefined, 'The point ahead.'),
  },
  state: {
    seen: pin.boolean(),
    anchored: pin.boolean(undefined, 'Whether the pivot has ever hung from a target.'),
    place: pin.point(undefined, 'Where the motion was last read.', CARRIED),
    clocks: pin.vec2(undefined, 'Seconds since the run began, and since its last move.'),
    course: pin.direction(undefined, 'The last move.', CARRIED),
    lead: pin.direction(undefined, 'From the pivot to the point ahead.', CARRIED),
    rate: pin.direction(undefined, "The lead's velocity.", CARRIED),
    ...paceState,
  },
  tick(pins, pose, frame) {
    const { pivot, target, given, state, out } = pins;
    const { place, lead } = state;
    const { pivotLag } = frame;
    state.anchored ||= pose.anchor !== 0;
    const live = given.target ? target !== null : pose.anchor !== 0 || !state.anchored;
    stride.copy(place);
    if (target) place.copy(target.position);
    else place.subVectors(pivot, pivotLag);
    const measured = live && state.seen && !frame.teleported && frame.dt >= 1e-9;
    state.seen = live;

    if (measured) {
      const horizon = horizonOf(pose);
      evenOut(stride.subVectors(place, stride), state, frame);
      rotate(unrotate(stride, horizon).multiply(pins.axes), horizon);
      settings.time = pins.time;
      settings.halfLife = pins.halfLife;
      settings.minTime = pins.minTime;
      settings.minSpeed = pins.minSpeed;
      settings.maxLead = given.maxLead ? Math.max(pins.maxLead, 0) : Infinity;
      settings.hold = pins.hold;
      advanceLead(state, stride, settings, frame);
    }
    pose.position.add(lead);
    out.pivot.copy(pose.pivot.addVectors(pivot, lead));
    // `collisionPush` then keeps the lead out of walls, as it does a lag.
    pivotLag.add(lead);
  },
});

/**
 * Moves the lead on by one frame, exactly for a steady velocity.
 *
 * @param stride The part of the subject's move in this frame that counts.
 * @param step Its `dt` must be above 0.
 */
function advanceLead(state: LeadState, stride: Vector3, settings: LeadSettings, step: { readonly dt: number }): void {
  const { clocks, course } = state;
  const { dt } = step;
  const { hold } = settings;
  const { x, y, z } = stride;
  const length = Math.sqrt(x * x + y * y + z * z);
  const moving = length > settings.minSpeed * dt && length > 0;
  const reversed = moving && x * course.x + y * course.y + z * course.z < 0;
  const before = reversed ? 0 : clocks.x;
  clocks.y = moving ? 0 : clocks.y + dt;
  clocks.x = moving || (before > 0 && clocks.y < PAUSE) ? before + dt : 0;
  if (moving) course.copy(stride);

  const scale = moving ? Math.min(settings.time / dt, settings.maxLead / length) : 0;
  goal.x = scale * x;
  goal.y = scale * y;
  goal.z = scale * z;

  // The goal counts only once the run has lasted, which may be part of the way through the frame.
  const wait = Math.min(Math.max(settings.minTime - before, 0), dt);
  stretch.stiffness = HALF_WAY / Math.max(settings.halfLife, 1e-9);
  stretch.time = wait;
  pull(state, hold ? null : NO_LEAD, stretch);
  stretch.time = dt - wait;
  pull(state, hold && !moving ? null : goal, stretch);
}

/** Runs the spring toward a goal. With no goal, the lead glides to a stop. */
function pull({ lead, rate }: LeadState, toward: Vector3 | null, { stiffness, time }: typeof stretch): void {
  if (!(time > 0)) return;
  rest.x = lead.x + rate.x / stiffness;
  rest.y = lead.y + rate.y / stiffness;
  rest.z = lead.z + rate.z / stiffness;
  const end = toward ?? rest;
  const kept = Math.exp(-stiffness * time);
  const { x, y, z } = lead.sub(end);
  const pushX = (rate.x + stiffness * x) * (time * kept);
  const pushY = (rate.y + stiffness * y) * (time * kept);
  const pushZ = (rate.z + stiffness * z) * (time * kept);
  lead.x = end.x + x * kept + pushX;
  lead.y = end.y + y * kept + pushY;
  lead.z = end.z + z * kept + pushZ;
  rate.x = rate.x * kept - stiffness * pushX;
  rate.y = rate.y * kept - stiffness * pushY;
  rate.z = rate.z * kept - stiffness * pushZ;
}
