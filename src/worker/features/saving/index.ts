import type { Feature } from '../../core/feature.js';
import { checkRestore, restore } from './restore.js';
import { saveState } from './save.js';

/** Snapshots, and so recordings. They store views as the core does for a restart, and add what another service needs. */
export const saving: Feature = {
  name: 'saving',
  start: (engine) => ({
    control: { checkRestore: (plan) => checkRestore(plan, engine) },
    calls: {
      save: ({ ticket }) => engine.runtime.emit({ type: 'answer', ticket, answer: saveState(engine) }),
      restore: (plan) => restore(plan, engine),
    },
  }),
};
