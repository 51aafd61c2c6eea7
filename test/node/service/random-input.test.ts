import { test } from 'vitest';
import { playAtRandom } from '../../support/random-input.js';

test.for([1, 2, 3, 4, 5, 6])('random definitions and calls give a pose or a clear error (seed %i)', (seed) =>
  playAtRandom('inline', seed),
);
