import type { Feature } from '../../core/feature.js';
import { Reporter } from './reporter.js';

/** Tells an open inspector what the engine is doing. Until one asks, it does nothing. */
export const inspection: Feature = {
  name: 'inspection',
  start(engine) {
    let reporter: Reporter | null = null;
    return {
      control: {
        readState(request) {
          if (request) return (reporter ??= new Reporter(engine)).answer(request);
          reporter?.close();
          return (reporter = null);
        },
      },
      beforeBatch: () => reporter?.begin(),
      afterBatch: () => reporter?.end(),
    };
  },
};
