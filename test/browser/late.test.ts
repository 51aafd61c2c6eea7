import { describe, expect, it } from 'vitest';
import { testLateFrames } from '../support/late/suite.js';
import { createScene, expectRotation } from '../support/scene.js';
import { THREADED } from './support/game.js';

describe.each(THREADED)('late poses on %s', (transport) => testLateFrames(transport, [1]));

it('turns the picture at once on message, where no pose is on time', async () => {
  const scene = await createScene({ transport: 'message', cameras: { eye: { nodes: [{ node: 'lookInput' }] } } });
  const { cameras, step } = scene;
  cameras.activate('eye');
  cameras.submit(0);
  for (let frame = 1; frame <= 10; frame++) {
    await cameras.settled();
    cameras.look(13, -4);
    const pose = step();
    expect(pose.frame).toBe(frame);
    expectRotation(pose, [13 * frame, -4 * frame]);
  }
  expect(cameras.stats.lateFrames).toBe(10);
});
