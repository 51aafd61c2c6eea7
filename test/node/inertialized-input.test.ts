import { describe, it } from 'vitest';
import { createRig, follow } from '../support/rig.js';
import { expectPosition, expectRotation, seeded } from '../support/scene.js';

const transition = { type: 'inertialized', duration: 0.7 };
const chase = [follow(), { node: 'lookInput', minPitch: -40, maxPitch: 40 }, { node: 'boom', offset: [0, 0, 4] }];

describe('look input round an inertialized blend between like cameras', () => {
  it.each([1, 2, 7])('shows whole on its own frame, with a blend every %d frames', async (period) => {
    const rig = await createRig({ chase });
    const random = seeded(period);
    rig.activate('chase');
    rig.step(0);
    let [yaw, pitch] = [0, 0];
    for (let frame = 1; frame <= 120; frame++) {
      const [left, up] = random() < 0.4 ? [0, 0] : [50 * random() - 15, 30 * random() - 10];
      yaw += left;
      pitch = Math.min(Math.max(pitch + up, -40), 40);
      rig.cameras.look(left, up);
      if (frame % period === 0) rig.activate('chase', { transition });
      const pose = rig.step();
      const [y, p] = [yaw, pitch].map((degrees) => (degrees * Math.PI) / 180);
      expectRotation(pose, [yaw, pitch], 0.01);
      expectPosition(pose, [4 * Math.sin(y) * Math.cos(p), -4 * Math.sin(p), 4 * Math.cos(y) * Math.cos(p)], 1e-3);
    }
  });
});
