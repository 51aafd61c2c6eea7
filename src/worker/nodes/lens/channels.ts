import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';

/**
 * Sets named numbers that blend with the pose: `{ node: 'channels', vignette: 0.4, grade: { param: 'grade' } }`. The game
 * reads them from `pose.channels`. A camera that does not set one has 0 there. A service can have 16 names.
 */
export const channels = defineNode({
  parts: {
    kind: 'channels',
    inputs: { value: pin.number(undefined, 'The value of the channel with this name.') },
  },
  tick({ parts }, pose) {
    const values = pose.extras.channels;
    for (let i = 0; i < parts.length; i++) if (parts[i].given.value) values[parts[i].channel] = parts[i].value;
  },
});
