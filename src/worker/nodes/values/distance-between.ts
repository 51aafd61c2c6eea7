import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { locatePair, pairInputs, pairState } from './target-pair.js';

/** Outputs the distance between two targets. */
export const distanceBetween = defineNode({
  inputs: { ...pairInputs },
  outputs: { distance: pin.number(undefined, 'Metres.') },
  state: { ...pairState },
  tick(pins) {
    locatePair(pins);
    pins.out.distance = pins.state.a.distanceTo(pins.state.b);
  },
});
