import { Object3D, Plane, Raycaster, Vector2, Vector3 } from 'three';
import { expect } from 'vitest';
import { createScene, DT } from '../../support/scene.js';
import { cameraOf } from '../framing/screen.js';

/** Runs a preset on a hero, with a friend who may join. No frame may report an error. */
export async function startPreset(camera, [width, height] = [1600, 900], params = {}) {
  const scene = await createScene({ cameras: { camera } });
  const { cameras } = scene;
  const [hero, friend] = [new Object3D(), new Object3D()];
  cameras.setViewport(width, height);
  const [target, partner] = [cameras.track(hero), cameras.track(friend)];
  const handle = cameras.activate('camera', { params: { target, ...params } });

  function step(dt = DT) {
    const pose = scene.step(dt);
    expect(scene.eventsOf('error')).toEqual([]);
    return { ...pose, hero: hero.position.clone(), friend: friend.position.clone() };
  }

  return {
    hero: hero.position,
    friend: friend.position,
    step,
    target,
    partner,
    join: () => handle.set('partners', [partner]),

    /** Plays for `seconds`, with the hero and the friend at these velocities. */
    run(seconds, [x, y, z] = [0, 0, 0], [u, v, w] = [0, 0, 0]) {
      const poses = [];
      for (let i = 0; i < Math.round(seconds / DT); i++) {
        hero.position.addScaledVector(new Vector3(x, y, z), DT);
        friend.position.addScaledVector(new Vector3(u, v, w), DT);
        poses.push(step());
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
