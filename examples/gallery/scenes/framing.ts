import { blendScene, camera, CHEST, circle, FOE, GROUP, HERO, pace, route, stand } from '../kit.js';
import type { Scenes, Triple } from '../scene.js';

const DASH = route([0.5, -8, 0, 0], [0.7, -7, 0, 0], [1.5, -7, 0, 0], [4, 8, 0, 0], [5, 8, 0, 0], [7.5, -8, 0, 0]);
const CROWD = { hero: pace([-1, 0, 0], [-9, 0, 3]), foe: circle(4), friend: pace([2, 0, -1], [7, 0, -6]) };
const HEAD = [0, 1.55, 0];

const corners = (x: number, y: number, across: number, up: number): [number, number][] =>
  [-across, across].flatMap((dx) => [-up, up].map((dy): [number, number] => [x + dx, y + dy]));

const composed = (position: Triple, screen: readonly [number, number]): ReturnType<typeof camera> =>
  camera({ node: 'fixedPose', position }, { node: 'compose', target: HERO, offset: CHEST, screen });

export default {
  compose: {
    caption: 'The camera stands still, and turns to hold the hero on the cross.',
    cameras: { tripod: composed([0, 3, 10], [-0.33, -0.2]) },
    actors: { hero: circle(5) },
    marks: [[-0.33, -0.2]],
  },
  'compose by moving': {
    caption: 'A side-scroller. The camera keeps still until the hero leaves the dead zone between the crosses.',
    cameras: {
      side: camera(
        { node: 'fixedPose', rotation: [0, -10, 0] },
        {
          node: 'compose',
          target: HERO,
          offset: CHEST,
          by: 'moving',
          distance: 9,
          screen: [0, -0.2],
          deadZone: [0.25, 0.25],
          softZone: [0.6, 0.6],
          halfLife: 0.15,
        },
      ),
    },
    actors: { hero: DASH },
    marks: corners(0, -0.2, 0.25, 0.25),
    moments: [1.2, 3.5, 4.9, 7],
  },
  frameGroup: {
    caption: 'The camera backs off and closes in, so that all three just fit.',
    cameras: {
      arena: camera(
        { node: 'fixedPose', rotation: [0, -25, 0] },
        { node: 'frameGroup', targets: GROUP, offset: [0, 0.9, 0], radius: 1, padding: 0.05, halfLife: 0.1 },
      ),
    },
    actors: CROWD,
  },
  'frameGroup by zoom': {
    caption: 'The camera keeps its distance, and the lens fits the three.',
    cameras: {
      stand: camera(
        { node: 'fixedPose', position: [0, 8, 18], rotation: [0, -22, 0] },
        { node: 'frameGroup', targets: GROUP, offset: [0, 0.9, 0], radius: 1, by: 'zoom' },
      ),
    },
    actors: CROWD,
    readouts: ['fov'],
  },
  shot: {
    caption: "Over the hero's shoulder: both heads stay on their crosses as the foe walks round.",
    cameras: {
      dialogue: camera({
        node: 'shot',
        target: HERO,
        offset: HEAD,
        screen: [-0.45, -0.1],
        other: FOE,
        otherOffset: HEAD,
        otherScreen: [0.25, 0.25],
        distance: 2,
      }),
    },
    actors: { hero: stand(), foe: circle(4) },
    marks: [
      [-0.45, -0.1],
      [0.25, 0.25],
    ],
  },
  lookAhead: {
    caption: 'A tap changes nothing. In a run the camera moves ahead, and shows what is coming.',
    cameras: {
      side: camera(
        { node: 'follow', target: HERO, offset: CHEST },
        { node: 'lookAhead', target: HERO, time: 0.5 },
        { node: 'fixedPose', rotation: [0, -10, 0] },
        { node: 'boom', offset: [0, 0, 9] },
      ),
    },
    actors: { hero: DASH },
    marks: [[0, 0]],
    moments: [0.9, 3.5, 4.9, 7],
  },
  lockOn: {
    caption: 'The foe circles, then leaps over the hero. Both stay in view, and the camera does not spin.',
    cameras: {
      duel: camera({ node: 'follow', target: HERO, offset: CHEST }, { node: 'lockOn', target: FOE, offset: CHEST }),
    },
    actors: {
      hero: stand(),
      foe: route([0, -6, 0, -4], [2.5, 3, 0, -6], [4, 0, 6, 0], [5, 0, 6, 0.2], [6, -3, 0, 4], [8, -6, 0, -4]),
    },
    moments: [2, 3.5, 4.8, 6.8],
  },
  dollyZoom: {
    caption: 'The camera backs away with the foe as the lens closes in. The hero keeps its size, and the world looms.',
    cameras: {
      vertigo: camera(
        { node: 'follow', target: FOE, offset: [0, 1.2, -1] },
        { node: 'lens', fov: 70 },
        { node: 'dollyZoom', target: HERO },
      ),
    },
    actors: { hero: stand(), foe: pace([0, 0, 4], [0, 0, 18]), friend: stand(-2, -5) },
    readouts: ['fov'],
    moments: [0.1, 1, 2, 4],
  },
  keepComposition: blendScene(
    'The camera passes close by the hero, who goes straight from one cross to the other.',
    { type: 'keepComposition', duration: 2 },
    {
      cameras: { far: composed([-12, 5, 6], [-0.5, -0.2]), near: composed([5, 1.6, 2], [0.4, -0.2]) },
      marks: [
        [-0.5, -0.2],
        [0.4, -0.2],
      ],
    },
  ),
} satisfies Scenes;
