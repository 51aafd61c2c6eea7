import { describe, expect, test } from 'vitest';
import { createScene, DT } from '../support/scene.js';
import { THREADED } from './support/game.js';

const fixedAt = (x) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }] });
const cameras = { left: fixedAt(-1), right: fixedAt(1) };

test.for([...THREADED, 'inline'])(
  'on %s, an earlier read leaves the cut on the pose that is drawn',
  async (transport) => {
    const scene = await createScene({ transport, cameras });
    let [x, cuts] = [0, 0];
    for (let i = 0; i < 122; i++) {
      await scene.cameras.settled();
      scene.cameras.read(10_000);
      if (i % 4 === 0 && i < 120) scene.cameras.activate(i % 8 === 0 ? 'left' : 'right');
      scene.cameras.submit(DT);
      const { position, cut } = scene.cameras.read(10_000);
      expect(cut, `frame ${i + 1}`).toBe(position.x !== x);
      x = position.x;
      cuts += +cut;
    }
    expect(cuts).toBe(30);
  },
);

describe('on message', () => {
  test('a game that draws first gets every pose, and no warning', async () => {
    const [game, twin] = [await createScene({ transport: 'message', cameras }), await createScene({ cameras })];
    for (let i = 0; i < 20; i++) {
      expect(game.cameras.read()).toEqual(twin.cameras.read());
      for (const each of [game.cameras, twin.cameras]) {
        each.activate(i % 2 ? 'left' : 'right', { transition: i % 5 ? { type: 'smooth', duration: 0.1 } : 'cut' });
        each.submit(DT);
      }
      await game.cameras.settled();
    }
    expect([game.cameras.read().frame, game.cameras.stats.lateFrames, game.eventsOf('warning')]).toEqual([20, 0, []]);
  });

  test.for([0, 30])('a game that reads right after submit, from frame %i on, is warned once', async (from) => {
    const scene = await createScene({ transport: 'message', cameras });
    for (let i = 0; i < from + 10; i++) {
      scene.cameras.submit(DT);
      if (i >= from) expect(scene.cameras.read(600_000).frame).toBe(i);
      await scene.cameras.settled();
    }
    expect(scene.eventsOf('warning')).toMatchObject([
      { code: 'read-late', message: expect.stringMatching(/draw first/) },
    ]);
  });

  test('an answer that is only slow, or read(0), brings no warning', async () => {
    const scene = await createScene({ transport: 'message', cameras });
    for (let i = 0; i < 10; i++) {
      scene.cameras.submit(DT);
      scene.cameras.read(0);
      await Promise.resolve();
      expect(scene.cameras.read().frame).toBe(0);
    }
    expect(scene.eventsOf('warning')).toEqual([]);
  });
});
