import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Vector3 } from '../../core/math.js';
import { horizonOf } from '../../core/pose/level.js';
import { rotate, unrotate } from '../../core/pose/turns.js';
import { advanceLead, LeadSettings } from './lead.js';

const settings = new LeadSettings();
const stride = new Vector3();
const CARRIED = { hangsFrom: 'target' };

/** Moves the pivot, and the camera with it, ahead by its smoothed velocity. A quick tap leads nowhere. */
export const lookAhead = defineNode({
  inputs: {
    pivot: pin.point(undefined, 'The point to lead.', { required: true }),
    target: pin.target("Whose velocity to go by; else the pivot's, undamped. Its teleports also turn the lead."),
    time: pin.number(0.4, 'Seconds of travel to lead by.', { min: 0 }),
    halfLife: pin.number(0.35, 'Seconds for the lead to grow half way. It starts and ends gently.', { min: 0 }),
    minTime: pin.number(0.2, 'Seconds that a move must last, without turning back, before it counts.', { min: 0 }),
    minSpeed: pin.number(0.1, 'Metres a second under which it counts as standing still.', { min: 0 }),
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
      rotate(unrotate(stride.subVectors(place, stride), horizon).multiply(pins.axes), horizon);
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
