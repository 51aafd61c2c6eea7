import { Vector3 } from 'three';
import { expect } from 'vitest';
import { createScene, degreesBetween, DT, metresBetween } from './scene.js';

export const HERO = { param: 'hero' };
export const FOE = { param: 'foe' };
/** The hero and the foe, as a list. */
export const GROUP = { param: 'group' };

/** Frame times that repeat. Each pattern ends a frame on every half second. */
export const RATES = {
  '30 fps': [1 / 30],
  '60 fps': [1 / 60],
  '144 fps': [1 / 144],
  'uneven frames': [0.004, 0.05, 0, 0.016, 0.03],
};

export const fixed = (position, rotation = [0, 0, 0]) => ({ node: 'fixedPose', position, rotation });
export const follow = (inputs = {}) => ({ node: 'follow', target: HERO, ...inputs });
export const vectorOf = ({ x, y, z }) => new Vector3(x, y, z);

/** A scene with two targets, `hero` and `foe`, which every camera gets. A camera may be just a list of nodes. */
export async function createRig(definitions: Record<string, any>) {
  const targets = { hero: { type: 'target' }, foe: { type: 'target' }, group: { type: 'targets' } };
  const entries = Object.entries(definitions).map(([name, value]) => {
    const camera = Array.isArray(value) ? { nodes: value } : value;
    return [name, { ...camera, params: { ...targets, ...camera.params } }];
  });
  const scene = await createScene({ contexts: ['gameplay', 'cutscene'], cameras: Object.fromEntries(entries) });
  const hero = scene.spawn();
  const foe = scene.spawn(0, 0, -10);
  let time = 0;
  return {
    ...scene,
    hero,
    foe,

    activate(name, options: any = {}) {
      const group = JSON.stringify(definitions[name])?.includes('"group"') ? [hero.target, foe.target] : undefined;
      const params = { hero: hero.target, foe: foe.target, ...(group && { group }), ...options.params };
      return scene.cameras.activate(name, { ...options, params });
    },

    /** Plays for `seconds`, calling `move(time, dt)` before each frame. Returns the poses, each with its `time`. */
    play(seconds, move = (_time, _dt) => {}, dts = [DT]) {
      const poses = [];
      for (const end = time + seconds; time < end - 1e-9;) {
        const dt = dts[poses.length % dts.length];
        move((time += dt), dt);
        poses.push({ ...scene.step(dt), time, dt });
      }
      return poses;
    },
  };
}

/** A rig whose one camera has had a first frame of no length. */
export async function startRig(camera, options = {}) {
  const rig = await createRig({ camera });
  const handle = rig.activate('camera', options);
  return { ...rig, handle, first: rig.step(0) };
}

export function expectSamePose(pose, expected, metres = 1e-6, degrees = 1e-6) {
  expect(metresBetween(pose.position, expected.position), 'metres apart').toBeLessThanOrEqual(metres);
  expect(degreesBetween(pose.quaternion, expected.quaternion), 'degrees apart').toBeLessThanOrEqual(degrees);
}

/** How far a damped value trails a goal that has moved at `speed` for `time`, from rest. */
export function trail(speed, halfLife, time = Infinity) {
  return ((speed * halfLife) / Math.LN2) * (1 - 2 ** (-time / halfLife));
}
