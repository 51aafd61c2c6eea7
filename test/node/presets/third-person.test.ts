import { thirdPerson } from 'dollygrip/presets';
import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { anglesOf, createScene, expectPosition, expectRotation } from '../../support/scene.js';
import { startHero, wallAt } from './character.js';

it('orbits the head, and stops short of a wall', async () => {
  const { cameras, first, step, events } = await startHero({ orbit: thirdPerson() }, [wallAt(4)]);
  expectPosition(first, [0, 1.5, 5]);
  cameras.look(90, 0);
  expectPosition(step(), [3.8, 1.5, 0], 1e-3);
  expect(events.map(({ type }) => type)).toEqual(['activated']);
});

it('takes options, and then parameters', async () => {
  const orbit = thirdPerson({ distance: 8, height: 2, fov: 40, yaw: 90, maxPitch: 30, collision: false, halfLife: 0 });
  const { cameras, handle, first, step } = await startHero({ orbit }, [wallAt(4)]);
  expectPosition(first, [8, 2, 0]);
  expect(first.fov).toBe(40);
  handle.set('distance', 2);
  handle.set('height', 3);
  cameras.look(0, 80);
  expectPosition(step(), [Math.sqrt(3), 2, 0]);
});

it.each([
  [{}, 5, 5],
  [{ minDistance: 2 }, 2, 5],
  [{ minDistance: 3, maxDistance: 9 }, 3, 9],
])('with %o, zooms from %d m to %d m', async (options, near, far) => {
  const { cameras, step } = await startHero({ orbit: thirdPerson(options) });
  cameras.zoom(10);
  step();
  expectPosition(step(5), [0, 1.5, near]);
  cameras.zoom(0.01);
  step();
  expectPosition(step(5), [0, 1.5, far]);
});

it('names an option that it does not have', () => {
  expect(() => thirdPerson({ distnace: 3 } as any)).toThrow(/thirdPerson: options.distnace.*"distance"/);
});

const run = (hero, yaw) => (dt) =>
  hero.position.add(new Vector3(0, 0, -5 * dt).applyAxisAngle(new Vector3(0, 1, 0), (yaw * Math.PI) / 180));

it('drifts behind a run by its half-life, once the player has let go', async () => {
  const { hero, play } = await startHero({ orbit: thirdPerson({ pitch: -20 }) });
  expectRotation(play(1.5, run(hero, 60)).at(-1), [0, -20, 0]);
  // The pull eases in over 0.5 s, which loses 0.25 s.
  expectRotation(play(0.25 + 1.2, run(hero, 60)).at(-1), [30, -20, 0], 0.01);
});

it.each([
  ['stands still', {}, undefined],
  ['runs at the camera', {}, 175],
  ['runs at it aslant', {}, -135],
  ['runs with recentring off', { recenter: false }, 60],
])('keeps its yaw while the hero %s', async (_, params, yaw) => {
  const { hero, play } = await startHero({ orbit: thirdPerson() }, [], params);
  expect(anglesOf(play(5, yaw && run(hero, yaw)).at(-1).quaternion)[0]).toBeCloseTo(0, 9);
});

it('waits with recentring while the game turns the camera', async () => {
  const { cameras, hero, play } = await startHero({ orbit: thirdPerson({ pitch: -12 }) });
  play(3, run(hero, 0));
  cameras.turnTo({ by: [40, 0] }, { duration: 0.5 });
  expectRotation(play(1.5, run(hero, 0)).at(-1), [40, -12, 0], 1e-3);
});

it.each([{}, { minDistance: 2 }])('a shoulder offset stands to the side of the same view, with %j', async (options) => {
  const scene = await createScene({
    cameras: { camera: thirdPerson({ ...options, offset: -0.7, yaw: 90, pitch: 0 }) },
  });
  scene.cameras.activate('camera', { params: { target: scene.spawn().target } });
  const pose = scene.step();
  expectPosition(pose, [5, 1.5, 0.7]);
  expectRotation(pose, [90, 0, 0]);
});
