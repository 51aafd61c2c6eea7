import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { fixed, follow, RATES, startRig } from '../../support/rig.js';
import { expectPosition, expectRotation } from '../../support/scene.js';

const glide = (inputs) => ({ node: 'glide', id: 'move', ...inputs });
const ACROSS = { start: [1, 2, 0], end: [13, 2, 0], duration: 3 };

describe.each(Object.entries(RATES))('at %s', (_, dts) => {
  it.each([
    [{}, (t) => Math.min(t / 3, 1)],
    [{ delay: 0.7 }, (t) => Math.min(Math.max(t - 0.7, 0) / 3, 1)],
    [{ repeat: 'loop' }, (t) => ((t + 1e-10) / 3) % 1],
    [{ repeat: 'pingPong' }, (t) => 1 - Math.abs(1 - ((t / 3) % 2))],
    [{ easeIn: 1 }, (t) => Math.min(t / 3, 1) ** 2],
    // A second to reach half the way a second, a second at that speed, and a second to stop.
    [
      { easeIn: 1 / 3, easeOut: 1 / 3 },
      (t) => (t < 1 ? (t * t) / 4 : t < 2 ? t / 2 - 0.25 : 1 - Math.max(3 - t, 0) ** 2 / 4),
    ],
    [{ duration: 0 }, () => 1],
  ])('glides between two points with %j', async (inputs, share) => {
    const rig = await startRig([glide({ ...ACROSS, ...inputs })]);
    for (const pose of rig.play(7, undefined, dts)) expectPosition(pose, [1 + 12 * share(pose.time), 2, 0]);
  });

  it('spirals up and in, looking at a moving pivot', async () => {
    const inputs = { startAngle: 30, angle: -540, radius: 8, endRadius: 2, height: 1, endHeight: 7, duration: 3 };
    const rig = await startRig([follow(), { node: 'spiral', ...inputs }]);
    for (const pose of rig.play(3, (time) => (rig.hero.object.position.x = 4 * time), dts)) {
      const [yaw, radius, height] = [30 - 180 * pose.time, 8 - 2 * pose.time, 1 + 2 * pose.time];
      const angle = (yaw * Math.PI) / 180;
      expectPosition(pose, [4 * pose.time + radius * Math.sin(angle), height, radius * Math.cos(angle)]);
      expectRotation(pose, [yaw, (-Math.atan(height / radius) * 180) / Math.PI]);
    }
  });
});

it('glides on the way that the camera faces', async () => {
  const { step } = await startRig([fixed([0, 1, 0], [90, 0, 0]), glide({ velocity: [0, 0, -3], space: 'camera' })]);
  expectPosition(step(50), [-150, 1, 0]);
});

it('tells its progress, and when it has finished', async () => {
  const { step, handle } = await startRig([glide(ACROSS)]);
  const watches = ['move.progress', 'move.finished'].map((name) => handle.watch(name));
  const after = (seconds) => (step(seconds), watches.map(({ value }) => value));
  expect([after(1.5), after(1.5)]).toEqual([
    [0.5, false],
    [1, true],
  ]);
});

it('starts a spiral from the yaw that the camera has', async () => {
  const { first } = await startRig([fixed([1, 0, 0], [90, -40, 0]), { node: 'spiral' }]);
  expectPosition(first, [6, 2, 0]);
});

describe.each([{ velocity: [0, 0, -4] }, { offset: [0, 0, -160], duration: 40 }])(
  "in the camera's space, %j",
  (move) => {
    const start = () => startRig([fixed([0, 0, 0]), { node: 'lookInput' }, glide({ ...move, space: 'camera' })]);

    it('steers only the travel still to come', async () => {
      const { cameras, step } = await start();
      step(20);
      cameras.look(90, 0);
      expectPosition(step(0), [0, 0, -80]);
      const pose = step(1);
      const { x } = new Vector3(0, 0, -4).applyQuaternion(pose.quaternion);
      expectPosition(pose, [4 * Math.sign(x), 0, -80]);
    });

    it.each(Object.entries(RATES))('goes round a circle under a steady turn at %s', async (_, dts) => {
      const { cameras, play } = await start();
      const { position } = play(6, (_, dt) => cameras.look(30 * dt, 0), dts).at(-1);
      // Half of a circle, 24 m long.
      expect(Math.abs(position.x)).toBeCloseTo(48 / Math.PI, 2);
      expect(position.z).toBeCloseTo(0, 4);
    });
  },
);

it.each(['loop', 'pingPong'])('comes back to its start in a %s, however it was steered', async (repeat) => {
  const move = glide({ offset: [0, 0, -9], space: 'camera', repeat, duration: 1 });
  const { cameras, play } = await startRig([fixed([0, 0, 0]), { node: 'lookInput' }, move]);
  expectPosition(play(2, (_, dt) => cameras.look(70 * dt, 0)).at(-1), [0, 0, 0]);
});
