import { camera, chase, CHEST, circle, HERO, pace } from '../kit.js';
import type { Scenes } from '../scene.js';

export default {
  collisionPush: {
    caption: 'The player orbits past two walls. The camera comes in at once, and goes back out smoothly.',
    cameras: { orbit: camera(...chase(6, -12), { node: 'collisionPush', id: 'push', returnHalfLife: 0.3 }) },
    props: [
      { at: [3.5, 1.5, 0], size: [0.5, 3, 4] },
      { at: [-3, 1.5, 0], size: [0.5, 3, 2] },
    ],
    look: () => [45, 0],
    readouts: ['push.distance'],
    moments: [0.5, 2, 4, 6],
    seenFrom: [0.1, 1.5, 1],
  },
  shoulder: {
    caption: 'Beside the wall the shoulder slides in, and the boom keeps its length.',
    cameras: {
      aim: camera(
        { node: 'follow', target: HERO, offset: [0, 1.6, 0] },
        { node: 'lookInput', yaw: 0, pitch: -8 },
        { node: 'shoulder', id: 'shoulder', offset: 1.2, distance: 4 },
        { node: 'collisionPush' },
      ),
    },
    actors: { hero: pace([-3, 0, 0], [2, 0, 0]) },
    props: [{ at: [2.75, 1.5, 0], size: [0.5, 3, 12] }],
    readouts: ['shoulder.offset'],
    moments: [0.5, 2, 3.5, 4],
  },
  fadeOccluders: {
    caption: 'Each pillar fades while it hides the hero.',
    cameras: { side: camera(...chase(8, -10), { node: 'fadeOccluders', id: 'fade', radius: 0.4 }) },
    actors: { hero: pace([-6, 0, 0], [6, 0, 0]) },
    props: [-4, 0, 4].map((x) => ({ at: [x, 2, 3], size: [1.4, 4, 1] })),
    readouts: ['fade.count'],
    moments: [0.3, 1.2, 2.1, 4],
  },
  groundClearance: {
    caption: 'A low camera is lifted over a mound.',
    cameras: {
      low: camera(
        { node: 'follow', target: HERO, offset: [0, 1, 7] },
        { node: 'groundClearance', id: 'ground', height: 0.8 },
        { node: 'lookAt', target: HERO, offset: CHEST },
      ),
    },
    actors: { hero: pace([-8, 0, 0], [8, 0, 0]) },
    props: [{ at: [0, -3, 7], size: [10, 10, 10], ball: true }],
    readouts: ['ground.lift'],
    moments: [0.5, 1.6, 2, 4],
  },
  confine: {
    caption: 'The camera follows the hero as far as its box allows, and slows near the sides.',
    cameras: {
      boxed: camera(
        { node: 'follow', target: HERO, offset: [0, 3, 9] },
        { node: 'confine', min: [-3, 1, 6], max: [3, 5, 12], softEdge: 1 },
        { node: 'lookAt', target: HERO, offset: CHEST },
      ),
    },
    actors: { hero: circle(6) },
    props: [{ at: [0, 3, 9], size: [6, 4, 6], marker: true }],
  },
  'confine in 2D': {
    caption: "After orthographic, the whole view stays inside the room: it stops at the walls' outer faces.",
    cameras: {
      room: camera(
        { node: 'follow', target: HERO, offset: [0, 1, 8] },
        { node: 'orthographic', height: 6 },
        { node: 'confine', min: [-10, 0, -20], max: [10, 8, 20] },
      ),
    },
    actors: { hero: pace([-8.5, 0.5, 0], [8.5, 0.5, 0]) },
    props: [
      { at: [0, 0.25, 0], size: [20, 0.5, 2] },
      { at: [-9.75, 4, 0], size: [0.5, 8, 2] },
      { at: [9.75, 4, 0], size: [0.5, 8, 2] },
    ],
    moments: [0.2, 1.5, 2.5, 4],
  },
} satisfies Scenes;
