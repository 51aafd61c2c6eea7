import type { Feature } from '../../core/feature.js';
import { checkRestore, restore } from './restore.js';
import { saveState } from './save.js';
import { Trace } from './trace.js';

/** Snapshots, and so recordings. They store views as the core does for a restart, and add what another service needs. */
export const saving: Feature = {
  name: 'saving',
  start(engine) {
    const trace = new Trace(engine);
    return {
      control: { checkRestore: (plan) => checkRestore(plan, engine), trace: (on) => trace.take(on) },
      calls: {
        save: ({ ticket }) => engine.runtime.emit({ type: 'answer', ticket, answer: saveState(engine) }),
        restore: (plan) => restore(plan, engine),
      },
      forView: (view) => (trace.follow(view), {}),
    };
  },
};
