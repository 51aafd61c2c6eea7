import { expect, it } from 'vitest';
import { boom, head, look } from '../../support/late/scenes.js';
import { metresOff, playTwins, worst } from '../../support/late/twins.js';

const DOLLY = [
  { node: 'fixedPose', position: [0, 2, 9] },
  { node: 'glide', velocity: [6, 0, 0] },
  { node: 'lookAt', target: { param: 'hero' } },
];

it('a late pose of a shot is where the shot has got to, and holds still while its sequence is paused', async () => {
  const sequences = [];
  const { frames } = await playTwins({
    cameras: { chase: [head(0.05), look(), boom(3)], dolly: DOLLY },
    seconds: 2,
    move(stage) {
      const shots = [{ camera: 'dolly', duration: 5 }];
      if (stage.at(0.1))
        stage.each((service, { hero }) =>
          sequences.push(service.playSequence({ context: 'cutscene', params: { hero }, shots })),
        );
      if (stage.at(1)) for (const sequence of sequences) sequence.pause();
    },
  });
  // The start and the pause show when their own poses do.
  const steady = frames.filter(({ time }) => (time > 0.2 && time < 0.99) || time > 1.1);
  expect(steady.some(({ late }) => late === 2)).toBe(true);
  expect(worst(steady, metresOff)).toBeLessThan(1e-6);
  expect(frames.at(-1).pose.position.x).toBeCloseTo(6 * 0.9, 6);
});
