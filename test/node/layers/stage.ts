import { createScene, DT } from '../../support/scene.js';

/** 3t² - 2t³, level beyond its ends. */
export const smooth = (t) => (t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t));

const params = { hero: { type: 'target' } };
const body = { node: 'follow', target: { param: 'hero' } };

export const orbit = (offset = [0, 0, 4], more = [], look = {}) => ({
  params,
  tags: ['play'],
  nodes: [{ node: 'lens', fov: 50 }, body, { node: 'lookInput', ...look }, { node: 'boom', offset }, ...more],
});

export const fixedAt = (position, fov = 50, rest = {}) => ({
  params,
  nodes: [
    { node: 'lens', fov },
    { node: 'fixedPose', position, rotation: [0, 0, 0] },
  ],
  ...rest,
});

export const linear = (duration) => ({ type: 'linear', duration });

/** A service with a hero at the origin, whose first camera has had a frame of no length. `menu` is on real time. */
export async function createStage(definitions, patches = {}) {
  const contexts = ['gameplay', 'cutscene', 'menu'];
  const scene = await createScene({ cameras: definitions, patches, contexts, clocks: { menu: 'real' } });
  const hero = scene.spawn();
  const activate = (name, options = {}, view = scene.cameras) =>
    view.activate(name, { ...options, ...(definitions[name].params?.hero && { params: { hero: hero.target } }) });
  const handle = activate(Object.keys(definitions)[0]);
  scene.step(0);
  return {
    ...scene,
    hero,
    handle,
    activate,
    /** The poses of the next `seconds`, each with its `time` since this call. */
    play(seconds, dts = [DT], before = (_time) => {}) {
      const poses = [];
      for (let time = 0; time < seconds - 1e-9;) {
        const dt = dts[poses.length % dts.length];
        before((time += dt));
        poses.push({ ...scene.step(dt), time });
      }
      return poses;
    },
  };
}
