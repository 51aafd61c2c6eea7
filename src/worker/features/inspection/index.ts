import type { Feature } from '../../core/feature.js';
import { directing } from '../directing/index.js';
import { Preview } from './preview.js';
import { Reporter } from './reporter.js';
import { Trace } from './trace.js';

/** Tells an open inspector what the engine is doing, and plays its previews. Until one asks, it does nothing. */
export const inspection: Feature = {
  name: 'inspection',
  needs: [directing],
  start(engine) {
    const trace = new Trace(engine);
    let reporter: Reporter | null = null;
    return {
      control: {
        trace: (on) => trace.take(on),
        readState(request) {
          if (request) return (reporter ??= new Reporter(engine)).answer(request);
          reporter?.close();
          return (reporter = null);
        },
      },
      forView: (view) => (trace.follow(view), new Preview(view, engine)),
      beforeBatch: () => reporter?.begin(),
      afterBatch: () => reporter?.end(),
    };
  },
};
