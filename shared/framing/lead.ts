import type { Vec3 } from '../definition.js';
import { put, rotate } from '../triple.js';
import type { Moment } from './projection.js';
import { LEAD as L } from './records.js';

/** A critically damped spring from rest has closed half its gap when its rate times the time is this. */
const HALF_WAY = 1.6783469900166605;
/** Seconds without a move that end a run. A game with a fixed time step stands still on some frames of every run. */
const PAUSE = 0.05;

/**
 * Moves the lead of the `LEAD` record at `words[at]` on by one frame, exactly for a steady velocity.
 *
 * @param stride The subject's move in this frame. It is used as scratch.
 */
export function advanceLead(words: Float64Array, at: number, stride: Vec3, moment: Moment): void {
  const dt = moment.dt;
  if (dt < 1e-9 || moment.carried || words[at + L.live] === 0) return;
  rotate(stride, words, at + L.horizon, -1);
  stride.x *= words[at + L.axes];
  stride.y *= words[at + L.axes + 1];
  stride.z *= words[at + L.axes + 2];
  rotate(stride, words, at + L.horizon, 1);
  const { x, y, z } = stride;
  const length = Math.sqrt(x * x + y * y + z * z);
  const moving = length > words[at + L.minSpeed] * dt && length > 0;
  const course = at + L.course;
  const reversed = moving && x * words[course] + y * words[course + 1] + z * words[course + 2] < 0;
  const holding = words[at + L.holds] !== 0;
  // Frames in which a lead was held count toward the time that the next move took.
  const took = holding && words[at + L.clocks + 1] < PAUSE ? dt + words[at + L.clocks + 1] : dt;
  const still = (words[at + L.clocks + 1] = moving ? 0 : words[at + L.clocks + 1] + dt);
  const before = reversed ? 0 : words[at + L.clocks];
  words[at + L.clocks] = moving || (before > 0 && still < PAUSE) ? before + dt : 0;
  if (moving) put(stride, words, course);

  // The goal is nothing until the run has lasted, which may be part of the way through the step.
  const wait = Math.min(Math.max(words[at + L.minTime] - before, 0), dt);
  const scale = moving ? Math.min(words[at + L.time] / took, words[at + L.maxLead] / length) : 0;
  const k = HALF_WAY / Math.max(words[at + L.halfLife], 1e-9);
  for (let part = 0; part < 2; part++) {
    const time = part ? dt - wait : wait;
    const kept = Math.exp(-k * time);
    const holds = holding && (part === 0 || !moving);
    for (let i = 0; i < 3 && time > 0; i++) {
      // A lead that is held coasts to a stop.
      const rest = words[at + L.lead + i] + words[at + L.rate + i] / k;
      const goal = holds ? rest : part * scale * (i === 0 ? x : i === 1 ? y : z);
      const gap = words[at + L.lead + i] - goal;
      const push = (words[at + L.rate + i] + k * gap) * (time * kept);
      words[at + L.lead + i] = goal + gap * kept + push;
      words[at + L.rate + i] = words[at + L.rate + i] * kept - k * push;
    }
  }
}
