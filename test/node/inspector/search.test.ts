import { expect, test } from 'vitest';
import { search } from '../../../src/main/inspector/common/search.js';

const entries = [
  { name: 'pan', description: 'Looks at a free pivot.', keywords: 'zoom' },
  { name: 'zoomBoom', description: 'A boom that zooms.' },
  { name: 'boom', description: 'Holds the camera at an offset.', purpose: 'position' },
  { name: 'lookAt', description: 'Aims at the target.' },
];
const names = (query) => search(entries, query).map(({ name }) => name);

test('a name outranks a description, and every word must be there', () => {
  expect(names('')).toEqual(['pan', 'zoomBoom', 'boom', 'lookAt']);
  expect(names('BOOM')).toEqual(['boom', 'zoomBoom']);
  expect(names(' look at ')).toEqual(['lookAt', 'pan']);
  expect(names('zoom')).toEqual(['zoomBoom', 'pan']);
  expect(names('position offset')).toEqual(['boom']);
  expect(names('boom (')).toEqual([]);
});
