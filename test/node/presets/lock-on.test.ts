import { lockOn, thirdPerson } from 'dollygrip/presets';
import { BoxGeometry, Mesh, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { anglesOf, degreesBetween, expectPosition, expectRotation, worst } from '../../support/scene.js';
import { screenOf, startHero } from './character.js';

const above = ({ position }, height) => new Vector3(0, height, 0).add(position);
const offScreen = (pose, point) => {
  const { x, y, z } = screenOf(pose, point);
  return z > 0 ? Math.max(Math.abs(x), Math.abs(y)) : Infinity;
};
const fastestTurn = (poses) => worst(poses.slice(1), (pose, i) => degreesBetween(pose.quaternion, poses[i].quaternion));

async function lockOnTo(...position) {
  const scene = await startHero({ orbit: thirdPerson({ pitch: -15 }), lock: lockOn() });
  const { object: foe, target: enemy } = scene.spawn(...position);
  return { ...scene, foe, enemy, handle: scene.activate('lock', { enemy }) };
}

it('keeps both in view as the player circles the enemy, whatever the mouse does', async () => {
  const { cameras, hero, foe, play, step } = await lockOnTo(0, 0, -4);
  play(0.5);
  for (let frame = 0; frame < 300; frame++) {
    hero.position.set(4 * Math.sin(frame / 45), 0, 4 * Math.cos(frame / 45) - 4);
    cameras.look(8, 3);
    const pose = step();
    expect(Math.max(offScreen(pose, above(hero, 1.5)), offScreen(pose, above(foe, 1)))).toBeLessThan(0.6);
  }
});

it.each([30, 100, 175])('swings round the player to an enemy %d° off', async (bearing) => {
  const angle = (bearing * Math.PI) / 180;
  const { hero, play } = await lockOnTo(-9 * Math.sin(angle), 0, -9 * Math.cos(angle));
  const poses = play(1);
  expect(anglesOf(poses.at(-1).quaternion)[0]).toBeCloseTo(bearing, 3);
  for (const pose of poses) {
    expect(above(hero, 1.5).distanceTo(pose.position)).toBeGreaterThan(4);
    expect(offScreen(pose, above(hero, 1.5))).toBeLessThan(0.7);
  }
});

it('switches enemy at no more than 240° a second, and hands over to the player when there is none', async () => {
  const { cameras, handle, spawn, play } = await lockOnTo(0, 0, -9);
  const poses = play(1);
  handle.set('enemy', spawn(9, 0, 0).target);
  poses.push(...play(3));
  expect(fastestTurn(poses)).toBeLessThan(4.01);
  const [yaw, pitch] = anglesOf(poses.at(-1).quaternion);
  expect(yaw).toBeCloseTo(-90, 3);
  expect(poses.slice(1).some(({ cut }) => cut)).toBe(false);
  handle.set('enemy', null);
  cameras.look(20, 0);
  expectRotation(play(0.1).at(-1), [yaw + 20, pitch, 0], 1e-3);
});

it.each([30, 60, 144])('starts a switch from rest, at %d fps', async (rate) => {
  const { handle, spawn, play } = await lockOnTo(0, 0, -9);
  play(1);
  handle.set('enemy', spawn(-9, 0, 8).target);
  // It gains 240° a second evenly over 0.15 s, and then keeps that.
  expect(anglesOf(play(1 / 6, undefined, 1 / rate).at(-1).quaternion)[0]).toBeCloseTo(240 * (1 / 6 - 0.075), 6);
});

it("works with no enemy, and is not pushed by the enemy's own body", async () => {
  const { cameras, first, handle, play } = await startHero({ lock: lockOn({ offset: 1, distance: 4 }) });
  expectPosition(first, [1, 1.8, 4]);
  const giant = new Mesh(new BoxGeometry(20, 20, 0.2).translate(0, 0, 7));
  giant.position.z = -5;
  await cameras.addCollider(giant);
  handle.set('enemy', cameras.track(giant));
  expect(play(1).at(-1).position.z).toBeGreaterThan(3.5);
});
