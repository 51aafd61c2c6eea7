import { expect, it } from 'vitest';
import { follow, HERO, startRig, trail } from '../support/rig.js';
import { DT, expectPosition, expectRotation, quaternionOf } from '../support/scene.js';

it.each([undefined, NaN, -1, -1e-9, Infinity, null, '0.016'])('refuses a dt of %s, and changes nothing', async (dt) => {
  const { cameras, hero, step, first } = await startRig([follow({ halfLife: 0.25 }), { node: 'lookInput' }]);
  hero.object.position.x = 10 * DT;
  cameras.look(25, 0);
  expect(() => cameras.submit(dt)).toThrow(/dt/);
  expect(cameras.read().frame).toBe(first.frame);

  const pose = step();
  expect(pose.frame).toBe(first.frame + 1);
  expectPosition(pose, [10 * DT - trail(10, 0.25, DT), 0, 0]);
  expectRotation(pose, [25]);
});

it.each([
  ['position', 'x', NaN, 1],
  ['position', 'z', -Infinity, 5],
  ['quaternion', 'w', NaN, 3],
])('holds a target whose %s.%s is %d for %d frames, with one warning', async (field, part, value, frames) => {
  const { hero, step, eventsOf } = await startRig([{ node: 'mount', target: HERO }]);
  hero.object.position.set(3, 4, 5);
  step();
  hero.object[field][part] = value;
  for (let i = 0; i < frames; i++) expectPosition(step(), [3, 4, 5]);

  hero.object.position.set(6, 7, 8);
  hero.object.quaternion.copy(quaternionOf([40]));
  const pose = step();
  expectPosition(pose, [6, 7, 8]);
  expectRotation(pose, [40]);
  expect(eventsOf('warning')).toMatchObject([{ code: 'target-not-finite' }]);
  expect(eventsOf('error')).toEqual([]);
});

it('starts settled on a target that was at NaN from the first', async () => {
  const { spawn, activate, step } = await startRig([follow({ halfLife: 1 })]);
  const { object, target } = spawn(NaN);
  activate('camera', { params: { hero: target } });
  expectPosition(step(), [0, 0, 0]);
  object.position.x = 70;
  expectPosition(step(), [70, 0, 0]);
});
