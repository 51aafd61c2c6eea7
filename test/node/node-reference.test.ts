import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { nodeReference, REFERENCE_FILE } from '../../scripts/node-reference.js';

test('the reference page matches the declarations', () => {
  expect(readFileSync(REFERENCE_FILE, 'utf8'), 'run: npx tsx scripts/node-reference.ts').toBe(nodeReference());
});
