import { camera, chase, CHEST, FOE, HERO, pace, stand, tripod } from '../kit.js';
import type { Cue, Scenes } from '../scene.js';

const SLOWLY = { type: 'smooth', duration: 2 };
const thereAndBack = (there: string, back: string): Cue[] => [
  { at: 1, activate: there, transition: SLOWLY },
  { at: 5, activate: back, transition: SLOWLY },
];
const moments = [0.5, 1.8, 2.3, 4];

export default {
  physicalLens: {
    caption: 'From a 24 mm lens to an 85 mm one, and back.',
    cameras: {
      wide: camera(...tripod([3, 1.6, 8]), { node: 'physicalLens', focalLength: 24, aperture: 8 }),
      portrait: camera(...tripod([3, 1.6, 8]), { node: 'physicalLens', focalLength: 85, aperture: 1.8 }),
    },
    cues: thereAndBack('portrait', 'wide'),
    readouts: ['fov', 'aperture'],
    moments,
  },
  'physicalLens with a shift': {
    caption: 'Tilted up, the towers lean together. A level camera with its lens shifted up keeps them upright.',
    cameras: {
      tilted: camera(
        { node: 'fixedPose', position: [0, 1.6, 14], rotation: [0, 20, 0] },
        { node: 'physicalLens', focalLength: 20 },
      ),
      shifted: camera(
        { node: 'fixedPose', position: [0, 1.6, 14], rotation: [0, 0, 0] },
        { node: 'physicalLens', focalLength: 20, shift: [0, 0.65] },
      ),
    },
    props: [-7, 7].map((x) => ({ at: [x, 6, 0], size: [3, 12, 3] })),
    cues: thereAndBack('shifted', 'tilted'),
    readouts: ['lensShift'],
    moments,
  },
  focus: {
    caption: 'The focus distance keeps to the foe, who walks away and back. Blurring by it is up to the game.',
    cameras: { watch: camera(...tripod([1.5, 1.6, 4]), { node: 'focus', target: FOE, offset: CHEST, halfLife: 0.2 }) },
    actors: { hero: stand(), foe: pace([1, 0, 1], [-2, 0, -14]) },
    readouts: ['focusDistance'],
  },
  exposure: {
    caption: 'The second camera is two stops darker.',
    cameras: { day: camera(...chase()), dusk: camera(...chase(), { node: 'exposure', stops: -2 }) },
    cues: thereAndBack('dusk', 'day'),
    readouts: ['exposure'],
    moments,
  },
  channels: {
    caption: 'A channel named "vignette" blends in with the close camera, and the gallery draws it.',
    cameras: { far: camera(...chase(8)), close: camera(...chase(3), { node: 'channels', vignette: 0.9 }) },
    cues: thereAndBack('close', 'far'),
    readouts: ['channels'],
    moments,
  },
  pixelSnap: {
    caption: 'With only two pixels to a metre, the steps show: the hero glides, and the ground moves by whole pixels.',
    cameras: {
      side: camera(
        { node: 'follow', target: HERO, offset: [0, 4, 8] },
        { node: 'fixedPose', rotation: [0, -20, 0] },
        { node: 'orthographic', height: 5 },
        { node: 'pixelSnap', pixelsPerUnit: 2 },
      ),
    },
    actors: { hero: pace([-2, 0, 0], [2, 0, 0]) },
    marks: [[0, 0]],
    readouts: ['snapRemainder'],
  },
  mix: {
    caption:
      'The further the hero is from the foe, the more the high camera outweighs the close one. lookAt holds the aim.',
    cameras: {
      duel: {
        params: { hero: { type: 'target' }, foe: { type: 'target' } },
        nodes: [
          { node: 'distanceBetween', id: 'gap', a: HERO, b: FOE },
          {
            node: 'mix',
            children: [
              { weight: 10, nodes: chase(3, -5) },
              { weight: { from: 'gap.distance' }, nodes: chase(24, -70) },
            ],
          },
          { node: 'lookAt', target: HERO, offset: CHEST },
        ],
      },
    },
    actors: { hero: pace([1, 0, 1], [3, 0, 9]), foe: stand() },
    readouts: ['gap.distance'],
    moments: [0.2, 1.5, 2.5, 4],
  },
} satisfies Scenes;
