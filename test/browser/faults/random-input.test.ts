import { test } from 'vitest';
import { playAtRandom } from '../../support/random-input.js';
import { THREADED } from '../support/game.js';

test.for(THREADED.flatMap((transport, i) => [7, 8, 9].map((seed) => ({ transport, seed: seed + 3 * i }))))(
  'random definitions and calls neither fail the worker nor make a pose NaN on $transport (seed $seed)',
  ({ transport, seed }) => playAtRandom(transport, seed),
);
