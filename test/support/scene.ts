import { createCameraService } from 'dollygrip';
import { Euler, MathUtils, Object3D, Quaternion } from 'three';
import { expect, onTestFinished } from 'vitest';

export const DT = 1 / 60;

const EVENTS = ['activated', 'blendFinished', 'popped', 'destroyed', 'warning', 'error'];

/** A service that is disposed with the test, with a log of its events. Inline unless `options` says otherwise. */
export async function createScene(options) {
  const cameras: any = await createCameraService({ transport: 'inline', ...options });
  const events = [];
  for (const type of EVENTS) cameras.on(type, (event) => events.push(event));
  onTestFinished(() => cameras.dispose());
  return {
    cameras,
    events,
    eventsOf: (type) => events.filter((event) => event.type === type),

    /** A tracked `Object3D`. */
    spawn(x = 0, y = 0, z = 0) {
      const object = new Object3D();
      object.position.set(x, y, z);
      return { object, target: cameras.track(object) };
    },

    /** Submits one frame and returns a copy of the pose read. On the inline transport that is the frame's own. */
    step(dt = DT) {
      cameras.submit(dt);
      return copyPose(cameras.read());
    },
  };
}

export function copyPose(pose) {
  const { x, y, z, w } = pose.quaternion;
  return { ...pose, position: { ...pose.position }, quaternion: { x, y, z, w } };
}

export function quaternionOf([yaw, pitch = 0, roll = 0]) {
  const [y, x, z] = [yaw, pitch, roll].map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(x, y, z, 'YXZ'));
}

/** Yaw, pitch and roll, in degrees. */
export function anglesOf({ x, y, z, w }) {
  const euler = new Euler().setFromQuaternion(new Quaternion(x, y, z, w), 'YXZ');
  return [euler.y, euler.x, euler.z].map(MathUtils.radToDeg);
}

export function degreesBetween(a, b) {
  const { x, y, z, w } = new Quaternion(a.x, a.y, a.z, -a.w).multiply(new Quaternion(b.x, b.y, b.z, b.w));
  return MathUtils.radToDeg(2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w)));
}

export function metresBetween(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

export function expectPosition(pose, [x, y, z], metres = 1e-6) {
  const at = pose.position;
  const message = `at (${at.x}, ${at.y}, ${at.z}), not (${x}, ${y}, ${z})`;
  expect(metresBetween(at, { x, y, z }), message).toBeLessThanOrEqual(metres);
}

export function expectRotation(pose, angles, degrees = 1e-6) {
  const message = `turned to (${anglesOf(pose.quaternion).join(', ')}), not (${angles.join(', ')})`;
  expect(degreesBetween(pose.quaternion, quaternionOf(angles)), message).toBeLessThanOrEqual(degrees);
}

/** Numbers from 0 up to 1, the same for the same seed (Mulberry32). */
export function seeded(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), seed | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** The greatest measure of any item, or 0. */
export const worst = (items, measure) => items.reduce((most, each, i) => Math.max(most, measure(each, i)), 0);
