import { Object3D, Plane, Raycaster, Vector2, Vector3 } from 'three';
import { expect, onTestFinished } from 'vitest';
import { createLateService } from '../../support/late/late-service.js';
import { copyPose, createScene, DT, metresBetween, seeded } from '../../support/scene.js';
import { cameraOf } from '../framing/screen.js';

/** Runs a preset inline, and on a twin whose poses are 0 to 2 frames late. Every frame, the two must draw the same. */
export async function startPreset(camera, [width, height] = [1600, 900], params = {}) {
  const inline = await createScene({ cameras: { camera } });
  const late = await createLateService('stand-in', { contexts: ['gameplay'], cameras: { camera } });
  onTestFinished(() => late.cameras.dispose());
  const [hero, friend] = [new Object3D(), new Object3D()];
  const twins = [inline.cameras, late.cameras].map((cameras) => {
    cameras.setViewport(width, height);
    const [target, partner] = [cameras.track(hero), cameras.track(friend)];
    return { cameras, target, partner, handle: cameras.activate('camera', { params: { target, ...params } }) };
  });
  const random = seeded(width);
  let called = true;

  async function step(dt = DT) {
    for (const { cameras } of twins) cameras.submit(dt);
    // A call shows only with its own pose.
    await late.deliver(called ? 0 : Math.floor(random() * 3));
    called = false;
    const [pose, corrected] = twins.map(({ cameras }) => copyPose(cameras.read()));
    expect(metresBetween(pose.position, corrected.position), 'metres off when late').toBeLessThan(1e-6);
    expect(corrected.orthoHeight).toBeCloseTo(pose.orthoHeight, 6);
    expect(inline.events.filter(({ type }) => type === 'error')).toEqual([]);
    return { ...corrected, hero: hero.position.clone(), friend: friend.position.clone() };
  }

  function call(each) {
    called = true;
    twins.forEach(each);
  }

  return {
    hero: hero.position,
    friend: friend.position,
    step,
    call,
    join: () => call(({ handle, partner }) => handle.set('partners', [partner])),

    /** Plays for `seconds`, with the hero and the friend at these velocities. */
    async run(seconds, [x, y, z] = [0, 0, 0], [u, v, w] = [0, 0, 0]) {
      const poses = [];
      for (let i = 0; i < Math.round(seconds / DT); i++) {
        hero.position.addScaledVector(new Vector3(x, y, z), DT);
        friend.position.addScaledVector(new Vector3(u, v, w), DT);
        poses.push(await step());
      }
      return poses;
    },
  };
}

/** The point of the ground that is drawn at a place on the screen. */
export function groundAt(pose, x, y) {
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2(x, y), cameraOf(pose));
  return caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3());
}
