import { expect, test } from 'vitest';
import { unknownName } from '../../shared/errors.js';

const suggest = (name) => () => unknownName('here', 'no such name', name, ['fov', 'far', 'halfLife', 'x']);

test.for([
  ['fvo', 'fov'],
  ['FOV', 'fov'],
  ['ahlfLfie', 'halfLife'],
  ['thehalfLife', 'halfLife'],
])('%s is taken for %s', ([typed, meant]) => {
  expect(suggest(typed)).toThrow(`here: no such name; did you mean "${meant}"?`);
});

test.for(['', 'y', 'zoom', 'f'.repeat(1000)])('a name that is near to none gets the list: %#', (typed) => {
  expect(suggest(typed)).toThrow('the choices are "fov", "far", "halfLife", "x"');
});
