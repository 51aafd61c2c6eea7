import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EDITOR_DOCS_FILE, editorDocs, nodeReference, REFERENCE_FILE } from '../../scripts/node-reference.js';

test('the reference page matches the declarations', () => {
  expect(readFileSync(REFERENCE_FILE, 'utf8'), 'run: npx tsx scripts/node-reference.ts').toBe(nodeReference());
});

test("the editor's descriptions match the declarations", () => {
  expect(readFileSync(EDITOR_DOCS_FILE, 'utf8'), 'run: npx tsx scripts/node-reference.ts').toBe(editorDocs());
});
