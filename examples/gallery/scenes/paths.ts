import { blendScene, camera, CHEST, HERO, pace, tripod } from '../kit.js';
import type { Scenes, Triple } from '../scene.js';

const AT_HERO = { node: 'lookAt', target: HERO, offset: CHEST };

const LAP: Triple[] = [
  [0, 2, 9],
  [9, 5, 4],
  [7, 2, -7],
  [-2, 7, -9],
  [-9, 2, 0],
];
const ASIDE: Triple[] = [
  [-10, 2, 4],
  [-4, 2, 7],
  [3, 3, 4],
  [10, 2, 6],
];

const facing = { front: camera(...tripod([-2, 1.6, 4])), behind: camera(...tripod([3, 7, -7])) };
const apart = { left: camera(...tripod([-7, 2, 6])), right: camera(...tripod([7, 2, 6])) };

export default {
  rail: {
    caption: 'A closed B-spline at constant speed, looking along it, and banked.',
    cameras: {
      ride: camera({
        node: 'rail',
        path: { kind: 'bSpline', points: LAP, closed: true },
        duration: 8,
        face: 'forward',
        lookAhead: 6,
        roll: [
          [0, 5],
          [0.5, 20],
          [1, 5],
        ],
      }),
    },
  },
  'rail abreast of a target': {
    caption: 'The camera keeps to the place on the rail that is nearest to the hero.',
    cameras: { trackside: camera({ node: 'rail', path: ASIDE, by: 'nearest', target: HERO, halfLife: 0.2 }, AT_HERO) },
    actors: { hero: pace([-9, 0, 0], [9, 0, 0]) },
  },
  glide: {
    caption: 'A crane shot between two points, eased at both ends.',
    cameras: {
      crane: camera(
        {
          node: 'glide',
          start: [-8, 7, 9],
          end: [2, 1.5, 3],
          duration: 4,
          easeIn: 0.3,
          easeOut: 0.5,
          repeat: 'pingPong',
        },
        AT_HERO,
      ),
    },
    moments: [0.2, 1.5, 2.5, 4],
  },
  spiral: {
    caption: 'One and a half turns, down and in.',
    cameras: {
      reveal: camera(
        { node: 'follow', target: HERO, offset: CHEST },
        {
          node: 'spiral',
          angle: 540,
          startAngle: 180,
          radius: 9,
          endRadius: 3,
          height: 7,
          endHeight: 0.3,
          easeOut: 0.4,
        },
      ),
    },
  },
  curve: blendScene('It draws back first, and overshoots at the end.', {
    type: 'curve',
    duration: 2,
    leave: [0.5, -0.4],
    arrive: [0.4, 1.3],
  }),
  cylindrical: blendScene('Round the hero, rising evenly.', { type: 'cylindrical', duration: 2 }, { cameras: facing }),
  spherical: blendScene('Round the hero, tilting evenly.', { type: 'spherical', duration: 2 }, { cameras: facing }),
  spline: blendScene(
    'Along an arc of a circle, while keepComposition holds the hero on screen.',
    { type: 'keepComposition', inner: { type: 'spline', duration: 2 } },
    { cameras: apart },
  ),
  path: blendScene(
    'It joins the rail, rides it, and leaves.',
    {
      type: 'path',
      duration: 2,
      path: [
        [-9, 3, 9],
        [-3, 2, 12],
        [3, 4, 9],
        [9, 3, 10],
      ],
    },
    { cameras: apart },
  ),
  avoidObstacles: blendScene(
    'The straight way is through the pillar.',
    { type: 'avoidObstacles', duration: 2 },
    { cameras: apart, props: [{ at: [0, 3, 6.3], size: [2, 6, 2] }] },
  ),
  'smooth between projections': blendScene(
    'The hero keeps one size as the projection switches, halfway.',
    { type: 'smooth', duration: 2 },
    {
      cameras: {
        near: camera(...tripod([2, 1.6, 4])),
        isometric: camera(...tripod([9, 9, 9]), { node: 'orthographic', height: 12 }),
      },
      moments: [1, 1.97, 2.03, 3],
    },
  ),
} satisfies Scenes;
