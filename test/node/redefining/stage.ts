import { createScene } from '../../support/scene.js';

export const at = (x) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }] });
export const box = (from, to) => ({ min: [from, -1, -1], max: [to, 1, 1] });

export const definitions = (): any => ({
  contexts: ['gameplay', 'cutscene'],
  cameras: {
    left: at(-10),
    right: at(10),
    chase: {
      params: { hero: { type: 'target', required: true }, fov: { type: 'number', default: 50 } },
      nodes: [
        { node: 'follow', target: { param: 'hero' }, halfLife: 1 },
        { node: 'lookInput' },
        { node: 'lens', fov: { param: 'fov' } },
      ],
    },
    crane: {
      params: { at: { type: 'point', default: [0, 5, 0] } },
      nodes: [{ node: 'fixedPose', position: { param: 'at' } }],
    },
  },
  patches: {
    lift: {
      params: { by: { type: 'vec3', default: [0, 1, 0] } },
      nodes: [{ node: 'offset', position: { param: 'by' } }],
      fadeIn: 0,
    },
  },
  sequences: {
    intro: {
      context: 'cutscene',
      shots: [
        {
          camera: 'crane',
          duration: 4,
          keys: {
            at: [
              [0, [0, 0, 0]],
              [4, [0, 8, 0]],
            ],
          },
        },
        { camera: 'left', duration: 2 },
      ],
    },
  },
  selections: {
    zones: { rules: [{ camera: 'chase' }, { camera: 'right', volume: box(5, 9) }], hysteresis: 0 },
  },
});

/** Changes a copy of a service's definitions, and applies it. */
export function editOf(cameras) {
  return (change) => {
    const draft = JSON.parse(JSON.stringify(cameras.definitions));
    change(draft);
    return cameras.redefine(draft);
  };
}

export async function createStage(options = {}) {
  const scene = await createScene({ ...definitions(), ...options });
  return { ...scene, edit: editOf(scene.cameras) };
}

export function renameCamera(draft, from, to) {
  const text = JSON.stringify(draft).replaceAll(JSON.stringify(from), JSON.stringify(to));
  Object.assign(draft, JSON.parse(text));
}
