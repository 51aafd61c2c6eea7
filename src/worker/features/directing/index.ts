import type { Feature } from '../../core/feature.js';
import { Managers } from './managers.js';

/** What selections and sequences share. It comes with either of those features. */
export const directing: Feature = {
  name: 'directing',
  start: () => ({ forView: (view) => new Managers(view) }),
};
