import { worldToScreen } from 'dollygrip';
import { Object3D, Quaternion, Vector3 } from 'three';
import { createScene, DT } from '../../support/scene.js';

/** A hero at the origin among `colliders`, and the first of `cameras` started on it. */
export async function startHero(cameras, colliders = [], params = {}) {
  const scene = await createScene({ cameras });
  for (const collider of colliders) await scene.cameras.addCollider(collider);
  const hero = new Object3D();
  const target = scene.cameras.track(hero, { key: 'hero' });
  const activate = (name, more = {}, call = {}) =>
    scene.cameras.activate(name, { ...call, params: { target, ...more } });
  const handle = activate(Object.keys(cameras)[0], params);
  /** Calls `move` before each frame, and returns the poses. */
  const play = (seconds, move?, dt = DT) =>
    Array.from({ length: Math.round(seconds / dt) }, (_, i) => (move?.(dt, i), scene.step(dt)));
  return { ...scene, hero, target, handle, activate, play, first: scene.step(0) };
}

/** A slab whose near face is `gap` from the origin, toward +x turned left by `yaw` degrees. */
export function wallAt(gap, yaw = 0) {
  const quaternion = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), (yaw * Math.PI) / 180);
  const position = new Vector3(gap + 0.5, 0, 0).applyQuaternion(quaternion);
  return { type: 'box', size: [1, 200, 200], position, quaternion };
}

export const screenOf = (pose, point) => {
  const out = new Vector3();
  worldToScreen(pose, point, out);
  return out;
};

/** Pixels from the crosshair to a point, at 1920 by 1080. */
export function pixelsFromMiddle(pose, point) {
  const { x, y } = screenOf(pose, point);
  return Math.hypot(x * 960, y * 540);
}
