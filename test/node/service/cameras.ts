import { createScene } from '../../support/scene.js';

export const LINEAR = { type: 'linear', duration: 1 };

export const fixedAt = (x) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }] });

const hero = { type: 'target', required: true };

const CAMERAS = {
  left: fixedAt(-4),
  right: fixedAt(6),
  seat: { params: { hero }, nodes: [{ node: 'mount', target: { param: 'hero' } }] },
  chase: {
    params: {
      hero,
      fov: { type: 'number', default: 40 },
      offset: { type: 'vec3', default: [0, 0, 0] },
      space: { type: 'choice', options: ['world', 'target'], default: 'world' },
      halfLife: { type: 'number', default: 0 },
    },
    variables: { last: { type: 'point' }, zoom: { type: 'number', default: 2 } },
    nodes: [
      { node: 'lens', fov: { param: 'fov' } },
      {
        node: 'follow',
        id: 'body',
        target: { param: 'hero' },
        offset: { param: 'offset' },
        space: { param: 'space' },
        halfLife: { param: 'halfLife' },
      },
      { set: 'last', from: 'body.pivot' },
      { node: 'lookInput' },
    ],
  },
};

/** The scene that the service's tests share. */
export const createStage = (options = {}) =>
  createScene({ contexts: ['gameplay', 'cutscene'], cameras: CAMERAS, ...options });

/** A stage whose `chase` camera has drawn one frame of a hero at (1, 2, 3). */
export async function createChase(params = {}) {
  const stage = await createStage();
  const { object, target } = stage.spawn(1, 2, 3);
  const handle = stage.cameras.activate('chase', { params: { hero: target, ...params } });
  stage.step(0);
  return { ...stage, object, hero: target, handle };
}
