import { firstPerson } from 'dollygrip/presets';
import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { expectPosition, expectRotation } from '../../support/scene.js';
import { startHero, wallAt } from './character.js';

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
