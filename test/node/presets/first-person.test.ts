import { firstPerson } from 'dollygrip/presets';
import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { metresOff, worst } from '../../support/late/twins.js';
import { degreesBetween, expectPosition, expectRotation } from '../../support/scene.js';
import { playLate, startHero, wallAt } from './character.js';

it("rides at the eyes, and turns by the player's input alone", async () => {
  const { cameras, hero, step } = await startHero({ eyes: firstPerson() });
  hero.position.set(3, 1, -2);
  hero.rotation.y = 1;
  cameras.look(40, -120);
  const pose = step();
  expectPosition(pose, [3, 2.65, -2]);
  expectRotation(pose, [40, -89, 0]);
});

it('eases a crouch, and never trails sideways', async () => {
  const { hero, handle, play, step } = await startHero({ eyes: firstPerson({ height: 1.8, halfLife: 0.1 }) });
  handle.set('height', 1);
  step(0);
  expectPosition(play(0.1, (dt) => (hero.position.x += 10 * dt)).at(-1), [1, 1.4, 0]);
});

it('keeps the near plane out of a wall that the face is pressed to', async () => {
  const { first } = await startHero({ eyes: firstPerson({ yaw: -60 }) }, [wallAt(0.05)]);
  const half = first.near * Math.tan((35 * Math.PI) / 180);
  const corner = new Vector3(half * first.aspect, half, -first.near).applyQuaternion(first.quaternion);
  expect(corner.x + first.position.x).toBeLessThanOrEqual(0.05);
});

it('is exact with late poses', async () => {
  const move = ({ hero, look }, time) => {
    hero.position.set(9 * Math.sin(time), Math.floor(3 * time) * 0.2, -7 * time);
    look(5 * Math.sin(11 * time), 2 * Math.cos(6 * time));
  };
  const { frames } = await playLate({ eyes: firstPerson({ halfLife: 0.05 }) }, { move, subject: 9 });
  expect(worst(frames, metresOff)).toBeLessThan(1e-6);
  expect(worst(frames, ({ pose, truth }) => degreesBetween(pose.quaternion, truth.quaternion))).toBeLessThan(1e-6);
});
