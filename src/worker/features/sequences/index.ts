import { readSequence } from '../../../../shared/directing.js';
import type { Feature } from '../../core/feature.js';
import { directing } from '../directing/index.js';
import { Managers } from '../directing/managers.js';
import { Sequence } from './sequence.js';

/** Sequences, which play timed shots in a context. */
export const sequences: Feature = {
  name: 'sequences',
  needs: [directing],
  start: () => ({
    forView(view) {
      view.find(Managers).factories.playSequence = (spec, reader, path, templates) => {
        const params = templates.map(({ type }) => type.manifest.params);
        return new Sequence(readSequence(spec, reader, path, params), templates, view, path);
      };
      return {};
    },
  }),
};
