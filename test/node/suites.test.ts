import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SLOW_IN_BROWSER, SLOW_IN_NODE } from '../../scripts/suites.js';

// A slow file that is renamed would otherwise join `npm test` unnoticed.
test.each([...SLOW_IN_NODE, ...SLOW_IN_BROWSER])('%s, which is listed as slow, exists', (path) => {
  expect(existsSync(new URL(`../../${path}`, import.meta.url))).toBe(true);
});
