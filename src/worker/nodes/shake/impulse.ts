// The `impulse` node, by which a camera feels explosions and recoil.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Vector3 } from '../../core/math.js';
import { feelImpulse } from '../../features/shake/feel-impulse.js';
import { shake } from '../../features/shake/index.js';
import { addPush } from '../../features/shake/push-shake.js';

const push = new Vector3();

/**
 * Lets the camera feel the game's `impulse` calls, which add up. A camera without it feels none. Put it after the nodes
 * that place and turn the camera.
 */
export const impulse = defineNode({
  features: [shake],
  inputs: {
    strength: pin.number(1, 'Scales every impulse.', { inMetres: true }),
    tilt: pin.number(8, 'Degrees that the camera turns for each metre that it is pushed.'),
    maxOffset: pin.number(undefined, 'The most metres that all of them together may push by.', { min: 0 }),
    heardAt: pin.choice(['camera', 'pivot'], 'Where distance is measured to. `pivot` suits 2D and top-down games.'),
    layers: pin.number(-1, 'The impulse mask of the impulses that it feels; -1 matches all.'),
  },
  outputs: { amount: pin.number(undefined, 'Metres of push in this frame, before the shake scale: for a rumble pad.') },
  tick(pins, pose, { shaking: { impulses } }) {
    pins.out.amount = 0;
    if (impulses.length === 0) return;
    const ear = pins.heardAt === 'pivot' ? pose.pivot : pose.position;
    push.set(0, 0, 0);
    for (let i = 0; i < impulses.length; i++) {
      if ((impulses[i].spec.layers & pins.layers) !== 0) feelImpulse(impulses[i], ear, pose, push);
    }
    const length = Math.sqrt(push.x * push.x + push.y * push.y + push.z * push.z);
    if (length === 0) return;
    const most = pins.given.maxOffset ? Math.max(pins.maxOffset, 0) : Infinity;
    const amount = (pins.out.amount = Math.min(length * Math.abs(pins.strength), most));
    const scale = (Math.sign(pins.strength) * amount) / length;
    push.x *= scale;
    push.y *= scale;
    push.z *= scale;
    addPush(push, pins, pose);
  },
});
