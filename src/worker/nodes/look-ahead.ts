import { advanceLead } from '../../../shared/framing/lead.js';
import { LEAD as L, STEP_LEAD } from '../../../shared/framing/records.js';
import { get, put } from '../../../shared/triple.js';
import { defineNode } from '../authoring/define-node.js';
import { pin } from '../authoring/pin.js';
import { putSight, putTurn, tell } from '../framing/record.js';
import { Vector3 } from '../math.js';
import { horizonOf } from '../pose/level.js';

const record = new Float64Array(L.size);
const stride = new Vector3();
const moment = { dt: 0.5, carried: false };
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
    clocks: pin.vec2(),
    course: pin.direction(undefined, 'The last move.', CARRIED),
    lead: pin.direction(undefined, 'From the pivot to the point ahead.', CARRIED),
    rate: pin.direction(undefined, "The lead's velocity.", CARRIED),
  },
  durable: true,
  tick(pins, pose, frame) {
    const { pivot, target, given, state, out } = pins;
    const { place, clocks, course, lead, rate } = state;
    const { late, pivotLag } = frame;
    state.anchored ||= pose.anchor !== 0;
    const live = given.target ? target !== null : pose.anchor !== 0 || !state.anchored;
    stride.copy(place);
    if (target) place.copy(target.position);
    else place.subVectors(pivot, pivotLag);
    moment.dt = frame.dt;
    moment.carried = !state.seen || frame.teleported;
    state.seen = live;

    record[L.live] = live ? 1 : 0;
    record[L.time] = pins.time;
    record[L.halfLife] = pins.halfLife;
    record[L.minTime] = pins.minTime;
    record[L.minSpeed] = pins.minSpeed;
    record[L.maxLead] = given.maxLead ? Math.max(pins.maxLead, 0) : Infinity;
    record[L.holds] = pins.hold ? 1 : 0;
    record[L.clocks] = clocks.x;
    record[L.clocks + 1] = clocks.y;
    put(pins.axes, record, L.axes);
    putTurn(horizonOf(pose), record, L.horizon);
    put(course, record, L.course);
    put(lead, record, L.lead);
    put(rate, record, L.rate);
    advanceLead(record, 0, stride.subVectors(place, stride), moment);
    clocks.x = record[L.clocks];
    clocks.y = record[L.clocks + 1];
    get(course, record, L.course);
    get(lead, record, L.lead);
    get(rate, record, L.rate);

    if (late) {
      putSight(target, record, L.sight);
      record[L.movesWith] = late.movesWith(pivot, pose);
      put(target ? stride.set(0, 0, 0) : stride.copy(pivotLag).negate(), record, L.place);
      put(lead, record, L.result);
      tell(late, STEP_LEAD, record, L.size);
    }
    pose.position.add(lead);
    out.pivot.copy(pose.pivot.addVectors(pivot, lead));
    // So that `collisionPush` keeps the lead out of walls, as it does a lag.
    pivotLag.add(lead);
  },
});
