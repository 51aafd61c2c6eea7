// The `remap` node, which turns one range of numbers into another.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Vector3 } from '../../core/math.js';
import { sampleCurve } from '../../maths/sample-curve.js';

const sample = new Vector3();

/** Turns a number into another, or into a vector, by two ranges or a curve: speed into field of view, say. */
export const remap = defineNode({
  inputs: {
    value: pin.number(undefined, 'The number to turn.', { required: true }),
    inMin: pin.number(0, 'The value that gives `outMin`.'),
    inMax: pin.number(1, 'The value that gives `outMax`. It may be the lower one; if they are equal, it is a step.'),
    outMin: pin.number(0, 'One end of the output.'),
    outMax: pin.number(1, 'The other end.'),
    ends: pin.choice(['clamp', 'smooth', 'extend'], 'At the ends of the range: stop, ease to a stop, or go on.'),
    curve: pin.curve(
      undefined,
      'Replaces `inMin`, `inMax` and `ends`: [[0, 50], [30, 75]] turns 0 to 30 into 50 to 75.',
    ),
    vectorMin: pin.vec3(0, 'The vector that goes with `outMin`.'),
    vectorMax: pin.vec3(1, 'The vector that goes with `outMax`.'),
  },
  outputs: {
    value: pin.number(undefined, 'Between `outMin` and `outMax`. With a curve and neither of those, its height.'),
    vector: pin.vec3(undefined, 'As far between `vectorMin` and `vectorMax`.'),
  },
  tick({ value, inMin, inMax, outMin, outMax, ends, curve, vectorMin, vectorMax, out }) {
    let share = Math.abs(inMax - inMin) > 1e-100 ? (value - inMin) / (inMax - inMin) : value < inMin ? 0 : 1;
    if (ends !== 'extend') share = Math.min(Math.max(share, 0), 1);
    if (ends === 'smooth') share = share * share * (3 - 2 * share);
    if (curve.length > 0) {
      sample.x = value;
      sampleCurve(curve, sample);
      share = sample.y;
    }
    out.value = outMin + (outMax - outMin) * share;
    out.vector.x = vectorMin.x + (vectorMax.x - vectorMin.x) * share;
    out.vector.y = vectorMin.y + (vectorMax.y - vectorMin.y) * share;
    out.vector.z = vectorMin.z + (vectorMax.z - vectorMin.z) * share;
  },
});
