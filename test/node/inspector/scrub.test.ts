import { expect, test } from 'vitest';
import { PreviewPlayer } from '../../../src/main/inspector/preview/player.js';
import { createScene, DT, degreesBetween, expectPosition, metresBetween } from '../../support/scene.js';

const linear = (duration) => ({ type: 'linear', duration });
const options = {
  contexts: ['gameplay', 'menu'],
  cameras: {
    still: { params: { at: { type: 'point' } }, nodes: [{ node: 'fixedPose', position: { param: 'at' } }] },
    /** Sets off from wherever the picture is. */
    drift: { nodes: [{ node: 'glide', velocity: [0, 0, 3], space: 'world' }] },
    rail: {
      params: { speed: { type: 'number', default: 2 } },
      nodes: [
        {
          node: 'rail',
          path: [
            [0, 5, 0],
            [100, 5, 0],
          ],
          speed: { param: 'speed' },
          face: 'forward',
        },
      ],
    },
  },
};
const at = (x, more = {}) => ({ camera: 'still', params: { at: [x, 0, 0] }, duration: 1, ...more });

async function start(shots) {
  const scene = await createScene({ ...options, sequences: { intro: { context: 'menu', shots } } });
  scene.cameras.activate('still', { params: { at: [-10, 0, 0] } });
  scene.step();
  const player = new PreviewPlayer(scene.cameras, () => {});
  const show = (playing, time?) => player.show({ kind: 'sequence', name: 'intro' }, 0, playing, time);
  return { ...scene, scrub: (time) => (show(false, time), scene.step()), play: () => show(true) };
}

test('a scrub shows the blend from the game, and blends that outlast their shot', async () => {
  const { scrub } = await start([
    at(0, { transition: linear(0.5) }),
    at(8, { transition: linear(4) }),
    at(20, { transition: linear(1) }),
  ]);
  // At 2.5 s the second shot has 1.5 / 4 of its blend, and the third has half of its own.
  expectPosition(scrub(2.5), [(8 * 0.375 + 20) / 2, 0, 0]);
  expectPosition(scrub(0.125), [-7.5, 0, 0]);
  expectPosition(scrub(0), [-10, 0, 0]);
  expect(scrub(1).cut).toBe(true);
});

test('a scrub sums a keyed speed, and starts a camera where the shot before left off', async () => {
  const { scrub, step } = await start([
    {
      camera: 'rail',
      duration: 2,
      keys: {
        speed: [
          [0, 0],
          [2, 10],
        ],
      },
    },
    { camera: 'drift', duration: 2 },
  ]);
  // The speed is 5t, so the place is 2.5t², to within one step's travel.
  for (const time of [3, 1, 4, 1.5]) {
    const place: number[] = time < 2 ? [2.5 * time * time, 5, 0] : [10, 5, 3 * (time - 2)];
    expectPosition(scrub(time), place as never, 10 * DT);
    expectPosition(step(), place as never, 10 * DT);
  }
});

test('a scrub into an inertialized blend shows what playing does, and plays on alike', async () => {
  const shots = [
    { camera: 'rail', duration: 1 },
    at(0, { duration: 2, transition: { type: 'inertialized', duration: 1.5 } }),
  ];
  const played = await start(shots);
  played.play();
  const poses = Array.from({ length: 120 }, () => played.step());
  const { scrub, play, step } = await start(shots);
  const pose = scrub(90 * DT);
  expect(metresBetween(pose.position, poses[89].position)).toBeLessThan(0.05);
  expect(degreesBetween(pose.quaternion, poses[89].quaternion)).toBeLessThan(0.5);
  play();
  for (const later of poses.slice(90)) expect(metresBetween(step().position, later.position)).toBeLessThan(0.05);
});
