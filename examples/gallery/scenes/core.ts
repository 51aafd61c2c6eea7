import { camera, chase, CHEST, circle, FOE, HERO, pace, route, stand, tripod } from '../kit.js';
import type { Scenes } from '../scene.js';

export default {
  fixedPose: {
    caption: 'The camera stands where it is put, whatever the hero does.',
    cameras: { still: camera({ node: 'fixedPose', position: [6, 4, 8], rotation: [37, -18, 0] }) },
    actors: { hero: circle(3) },
  },
  mount: {
    caption: 'Fixed behind the hero, the camera banks as the hero does.',
    cameras: { rider: camera({ node: 'mount', target: HERO, offset: [0, 2.2, 4], rotation: [0, -12, 0] }) },
    actors: { hero: (time) => [...circle(6)(time), 45 * time - 90, 0, 15 * Math.sin((Math.PI * time) / 2)] },
  },
  offset: {
    caption: 'The chase camera is moved to the right, tilted and widened, all in its own frame.',
    cameras: {
      lean: camera(...chase(5, -10), { node: 'offset', position: [1.2, 0, 0], rotation: [0, 0, -8], fov: 10 }),
    },
    actors: { hero: circle(6) },
  },
  follow: {
    caption: 'The hero dashes and stops. The camera trails, and closes half the gap every 0.3 s.',
    cameras: { side: camera({ node: 'follow', target: HERO, offset: [0, 1.5, 8], halfLife: 0.3 }) },
    actors: { hero: route([0.5, -6, 0, 0], [2, 6, 0, 0], [4.5, 6, 0, 0], [6, -6, 0, 0]) },
    moments: [0.4, 1.8, 4, 5.8],
  },
  lookInput: {
    caption: 'The player looks left and right, and up and down. The view stops at the limits.',
    cameras: {
      turret: camera(
        { node: 'fixedPose', position: [0, 2, 6] },
        { node: 'lookInput', yaw: 0, pitch: 0, minYaw: -35, maxYaw: 35, minPitch: -20, maxPitch: 10, halfLife: 0.1 },
      ),
    },
    look: (time) => [60 * Math.cos((Math.PI * time) / 4), -20 * Math.sin((Math.PI * time) / 2)],
  },
  boom: {
    caption: 'The player orbits. The arm grows as the camera looks down.',
    cameras: {
      orbit: camera(...chase(5, -5).slice(0, 2), {
        node: 'boom',
        offset: [0, 0, 5],
        scaleByPitch: [
          [-60, 1.6],
          [0, 0.8],
        ],
      }),
    },
    look: (time) => [45, -20 * Math.sin((Math.PI * time) / 4)],
  },
  lookAt: {
    caption: 'The camera stands still, and turns after the hero with a little lag.',
    cameras: {
      trackside: camera(
        { node: 'fixedPose', position: [0, 3, 9] },
        { node: 'lookAt', target: HERO, offset: CHEST, halfLife: 0.15 },
      ),
    },
    actors: { hero: circle(5) },
    marks: [[0, 0]],
  },
  lens: {
    caption: 'Two cameras in one place, with a wide lens and a long one.',
    cameras: {
      wide: camera(...tripod([0, 2, 8]), { node: 'lens', fov: 80 }),
      long: camera(...tripod([0, 2, 8]), { node: 'lens', fov: 20 }),
    },
    cues: [
      { at: 2, activate: 'long', transition: { type: 'smooth', duration: 2 } },
      { at: 6, activate: 'wide', transition: { type: 'smooth', duration: 2 } },
    ],
    readouts: ['fov'],
  },
  orthographic: {
    caption: 'Parallel lines stay parallel, and far things are no smaller.',
    cameras: { isometric: camera(...chase(14, -35, 45), { node: 'orthographic', height: 9 }) },
    actors: { hero: circle(4) },
    props: [-6, 0, 6].map((x) => ({ at: [x, 1, 0], size: [2, 2, 2] })),
    seenFrom: [-0.5, 0.7, 1],
  },
  distanceBetween: {
    caption: 'The distance between the two is wired into the height of an orthographic view.',
    cameras: {
      duel: camera(
        { node: 'fixedPose', position: [0, 6, 9], rotation: [0, -30, 0] },
        { node: 'distanceBetween', id: 'gap', a: HERO, b: FOE },
        { node: 'orthographic', height: { from: 'gap.distance' } },
      ),
    },
    actors: { hero: pace([-2, 0, 0], [-6, 0, 0]), foe: pace([2, 0, 0], [6, 0, 0]) },
    readouts: ['gap.distance'],
    moments: [0.5, 2, 4, 7],
  },
  pointBetween: {
    caption: 'The camera aims at the point halfway between the two.',
    cameras: {
      referee: camera(
        { node: 'fixedPose', position: [0, 4, 12] },
        { node: 'pointBetween', id: 'middle', a: HERO, b: FOE },
        { node: 'lookAt', point: { from: 'middle.point' }, offset: CHEST },
      ),
    },
    actors: { hero: pace([0, 0, 0], [-9, 0, 0]), foe: stand(2, 0, 90) },
    marks: [[0, 0]],
  },
} satisfies Scenes;
