import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { locatePair, pairInputs, pairState } from './target-pair.js';

/** Outputs a point on the line through two targets. */
export const pointBetween = defineNode({
  inputs: { ...pairInputs, weight: pin.number(0.5, '0 is at `a`, and 1 is at `b`.') },
  outputs: { point: pin.point() },
  state: { ...pairState },
  tick(pins) {
    locatePair(pins);
    pins.out.point.lerpVectors(pins.state.a, pins.state.b, pins.weight);
  },
});
