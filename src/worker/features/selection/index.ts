import { readSelection } from '../../../../shared/directing.js';
import type { Feature } from '../../core/feature.js';
import { directing } from '../directing/index.js';
import { Managers } from '../directing/managers.js';
import { Selection } from './selection.js';

/** Selections, in which rules choose a context's camera. */
export const selection: Feature = {
  name: 'selection',
  needs: [directing],
  start: () => ({
    forView(view) {
      view.find(Managers).factories.select = (spec, reader, path, templates) =>
        new Selection(readSelection(spec, reader, path), templates, view, path);
      return {};
    },
  }),
};
