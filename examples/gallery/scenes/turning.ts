import { camera, chase, CHEST, circle, HERO, route } from '../kit.js';
import type { Motion, Scenes, Triple } from '../scene.js';

const HEAD = { node: 'follow', target: HERO, offset: CHEST };
const BOOM = { node: 'boom', offset: [0, 0, 6] };
const CENTER: Triple = [0, 13, 0];
const CRATES = [-6, 0, 6].flatMap((x) => [-5, 4].map((z) => ({ at: [x, 0.5, z] as const, size: [1, 1, 1] as const })));

/** A lap of the planet over both poles. */
const orbit: Motion = (time) => {
  const angle = (Math.PI * time) / 4;
  return [0, CENTER[1] + 6 * Math.cos(angle), -6 * Math.sin(angle), 0, -45 * time];
};

export default {
  setRotation: {
    caption: 'The player turns the camera, but its pitch is fixed and it leans by 10°.',
    cameras: {
      leaning: camera(HEAD, { node: 'lookInput' }, { node: 'setRotation', pitch: -30, roll: 10 }, BOOM),
    },
    look: (time) => [45, 40 * Math.cos(time * 2)],
  },
  turnWith: {
    caption: 'The camera swings round behind the hero, a little late.',
    cameras: { behind: camera(HEAD, { node: 'turnWith', target: HERO, offset: [0, -15, 0], halfLife: 0.3 }, BOOM) },
    actors: { hero: circle(5) },
  },
  recenter: {
    caption: 'The player looks aside and lets go. After a second the camera drifts back behind the hero.',
    cameras: { behind: camera({ node: 'recenter', target: HERO, pitch: -15, delay: 1 }, ...chase(6, -15, -90)) },
    actors: { hero: route([0, -8, 0, 0], [8.1, 8, 0, 0]) },
    look: (time) => (time > 1 && time < 2 ? [120, -20] : [0, 0]),
    moments: [0.5, 2.5, 3.7, 6],
  },
  limitRotation: {
    caption: "The player looks from side to side, but never more than 40° from the hero's heading.",
    cameras: {
      glance: camera(
        HEAD,
        { node: 'lookInput', yaw: -90, pitch: -15 },
        { node: 'limitRotation', target: HERO, minYaw: -40, maxYaw: 40, softEdge: 10 },
        BOOM,
      ),
    },
    actors: { hero: route([0, -8, 0, 0], [8.1, 8, 0, 0]) },
    look: (time) => [120 * Math.cos((Math.PI * time) / 2), 0],
    moments: [0.1, 1, 3, 5],
  },
  worldUp: {
    caption: 'The hero walks round a planet, and stays upright on screen.',
    cameras: { planet: camera({ node: 'worldUp', target: HERO, center: CENTER }, ...chase(5, -20, 30)) },
    actors: { hero: orbit },
    props: [{ at: CENTER, size: [12, 12, 12], ball: true }],
    seenFrom: [1, 0.2, 0.2],
  },
  zoomBoom: {
    caption: 'The player zooms in, slides the hero aside, and zooms out.',
    cameras: {
      viewer: camera(HEAD, { node: 'lookInput', pitch: -20 }, { node: 'zoomBoom', id: 'boom', distance: 8, maxPan: 2 }),
    },
    props: CRATES,
    eachFrame({ cameras }, time, dt) {
      if (time > 1 && time < 2) cameras.zoom(2 ** dt);
      if (time > 3 && time < 4) cameras.pan(0.5 * dt, 0);
      if (time > 5 && time < 6.5) cameras.zoom(2 ** -dt);
    },
    readouts: ['boom.distance'],
    moments: [0.5, 2.5, 4.5, 7.5],
  },
  pan: {
    caption: 'The player zooms toward the lower cross, drags that spot to the upper one, flicks, and zooms out.',
    cameras: {
      map: camera({ node: 'setRotation', rotation: [20, -50, 0] }, { node: 'pan', id: 'pan', distance: 18 }),
    },
    props: CRATES,
    marks: [
      [0.4, -0.3],
      [-0.4, 0.3],
    ],
    eachFrame({ cameras }, time, dt) {
      const along = Math.min(Math.max(time - 2.5, 0) / 1.5, 1);
      cameras.setCursor(0.4 - 0.8 * along, 0.6 * along - 0.3, time > 2.4 && time < 4);
      if (time > 1 && time < 2) cameras.zoom(2 ** dt);
      if (time > 5.5 && time < 6.5) cameras.zoom(2 ** -dt);
    },
    readouts: ['pan.cursor', 'pan.magnification'],
    moments: [0.5, 2.3, 3.95, 7.5],
  },
} satisfies Scenes;
