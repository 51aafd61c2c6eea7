import type { ImpulseOptions } from 'dollygrip';
import { camera, chase, CHEST, HERO, pace, route, tripod } from '../kit.js';
import type { Cue, Scenes } from '../scene.js';
import { print } from '../source-text.js';

const impulse = (at: number, options: ImpulseOptions): Cue => ({
  at,
  label: `cameras.impulse(${print(options)})`,
  run: ({ cameras }) => cameras.impulse(options),
});

const sprint = route([0, -10, 0, 0], [2, -7, 0, 0], [4, 11, 0, 0], [4, -10, 0, 0], [8, -4, 0, 0]);

export default {
  noise: {
    caption: 'A hand-held camera. For the last two seconds the player has turned shake off.',
    cameras: { handHeld: camera(...tripod([2, 1.6, 5]), { node: 'noise', seed: 3, strength: 4 }) },
    cues: [{ at: 6, label: 'cameras.setShakeScale(0)', run: ({ cameras }) => cameras.setShakeScale(0) }],
    marks: [[0, 0]],
  },
  impulse: {
    caption: 'An explosion to the left, a recoil, a bump and a rumble.',
    cameras: { shaken: camera(...chase(5), { node: 'impulse', id: 'ear' }) },
    props: [{ at: [-3, 1, 3], size: [1, 1, 1], ball: true, marker: true }],
    cues: [
      impulse(0.5, { position: [-3, 1, 3], strength: 0.6, duration: 1 }),
      impulse(2.5, { shape: 'recoil', direction: [0, 0, 1], space: 'camera', strength: 0.5 }),
      impulse(4, { shape: 'bump', strength: 0.5, duration: 0.4 }),
      impulse(5.5, { shape: 'rumble', strength: 0.25, duration: 2 }),
    ],
    readouts: ['ear.amount'],
    marks: [[0, 0]],
    moments: [0.53, 2.57, 4.2, 5.9],
  },
  forceField: {
    caption: 'The camera passes through an updraught. It is lifted, and swings back on its spring.',
    cameras: {
      side: camera(
        { node: 'follow', target: HERO, offset: [0, 1.5, 7] },
        {
          node: 'forceField',
          id: 'wind',
          center: [0, 2, 7],
          size: [5, 4, 4],
          softEdge: 0.5,
          direction: [0, 1, 0],
          strength: 1.2,
          dampingRatio: 0.3,
        },
      ),
    },
    actors: { hero: route([0, -8, 0, 0], [6, 10, 0, 0]) },
    props: [{ at: [0, 2, 7], size: [5, 4, 4], marker: true }],
    readouts: ['wind.weight'],
    seconds: 6,
    moments: [1, 2.4, 3.9, 5.8],
    seenFrom: [0.15, 0.3, 1],
  },
  speedOf: {
    caption: "The hero's speed widens the lens. A teleport at 4 s does not count as speed.",
    cameras: {
      sprint: camera(
        ...chase(5, -12, -90),
        { node: 'speedOf', id: 'pace', target: HERO, halfLife: 0.2 },
        { node: 'remap', id: 'zoom', value: { from: 'pace.speed' }, inMax: 10, outMin: 45, outMax: 80 },
        { node: 'lens', fov: { from: 'zoom.value' } },
      ),
    },
    actors: { hero: (time) => [...sprint(time), -90] },
    cues: [{ at: 4, label: 'hero.warp()', run: ({ targets }) => targets.hero!.warp() }],
    readouts: ['pace.speed', 'fov'],
    moments: [1.5, 3.8, 4.1, 7],
  },
  remap: {
    caption: 'The faster the hero runs, the further up and back the camera is held.',
    cameras: {
      pullBack: camera(
        { node: 'speedOf', id: 'pace', target: HERO, halfLife: 0.3 },
        {
          node: 'remap',
          id: 'arm',
          value: { from: 'pace.speed' },
          inMin: 1,
          inMax: 6,
          ends: 'smooth',
          vectorMin: [0, 1.5, 4],
          vectorMax: [0, 5, 10],
        },
        { node: 'follow', target: HERO, offset: { from: 'arm.vector' } },
        { node: 'lookAt', target: HERO, offset: CHEST },
      ),
    },
    actors: { hero: pace([-8, 0, 0], [8, 0, 0]) },
    readouts: ['pace.speed', 'arm.value'],
    moments: [0.3, 1.3, 2.3, 4.3],
  },
  filter: {
    caption: 'The pivot hangs on a loose spring, so the camera overshoots when the hero stops.',
    cameras: {
      springy: camera(
        { node: 'follow', id: 'body', target: HERO, offset: CHEST },
        {
          node: 'filter',
          id: 'soft',
          point: { from: 'body.pivot' },
          target: HERO,
          by: 'spring',
          frequency: 0.7,
          dampingRatio: 0.35,
        },
        { node: 'boom', pivot: { from: 'soft.point' }, offset: [0, 0.5, 8] },
      ),
    },
    actors: { hero: route([0.5, -5, 0, 0], [1.7, 5, 0, 0], [4.5, 5, 0, 0], [5.7, -5, 0, 0]) },
    marks: [[0, 0]],
    moments: [0.4, 1, 2.2, 4.3],
  },
} satisfies Scenes;
