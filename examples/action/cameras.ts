// The action game's cameras, effects and cut-scene, as data.
import type { CameraService, NodeDefinition, SequenceOptions, TargetHandle } from 'dollygrip';
import { lockOn, shoulderAim, thirdPerson } from 'dollygrip/presets';

/** Collider layers. Walls push the camera; the crosshair also finds enemies. */
export const [WALLS, ENEMIES] = [1, 2];

const params = { target: { type: 'target', required: true }, fov: { type: 'number', default: 45 } } as const;
const lens = { node: 'lens', fov: { param: 'fov' } };
const fromFront = { node: 'turnWith', target: { param: 'target' }, offset: [170, 0, 0] };
const circle = (spiral: object, ...start: NodeDefinition[]): NodeDefinition[] => [
  lens,
  { node: 'follow', target: { param: 'target' }, offset: [0, 1.2, 0] },
  ...start,
  { node: 'spiral', ...spiral },
  { node: 'collisionPush', layers: WALLS },
];

export const SETUP = {
  contexts: ['gameplay', 'cutscene', 'menu'],
  clocks: { menu: 'real' },
  cameras: {
    orbit: thirdPerson({ distance: 4.5, halfLife: 0.05, minPitch: -55, layers: WALLS }),
    lock: lockOn({ enemyHeight: 0, offset: 1.1, layers: WALLS }),
    aim: shoulderAim({ fov: 50, layers: WALLS }),
    crane: { params, nodes: [lens, { node: 'mount', target: { param: 'target' } }] },
    closeUp: { params, nodes: circle({ angle: -110, radius: 3.4, height: 0.1, duration: 3 }, fromFront) },
    menu: { params, nodes: circle({ radius: 4, height: 0.8, duration: 40, repeat: 'loop' }) },
  },
  patches: {
    recoil: { nodes: [{ node: 'offset', position: [0, 0, 0.08], rotation: [0, 1.2, 0] }] },
  },
} as const;

export type Cameras = CameraService<typeof SETUP.cameras>;

export const SPRINT = { node: 'lens', tags: ['thirdPerson'], inputs: { fov: 68 }, duration: 0.4 };
export const RECOIL = { fadeIn: 0.03, duration: 0.05, fadeOut: 0.2 };
export const HIT = { strength: 0.18, duration: 0.45 };
export const SWING = { type: 'cylindrical', duration: 0.7 };

/** `crane` is the glTF file's camera, which flies for `seconds`. */
export const cutscene = (hero: TargetHandle, crane: TargetHandle, fov: number, seconds: number): SequenceOptions => ({
  context: 'cutscene',
  shots: [
    { camera: 'crane', params: { target: crane, fov }, duration: seconds },
    {
      camera: 'closeUp',
      params: { target: hero },
      duration: 2,
      keys: {
        fov: [
          [0, 50],
          [2, 38, 'smooth'],
        ],
      },
    },
  ],
  exit: SWING,
});
