import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { SavingMethods } from './api.js';
import { captureState } from './capture-state.js';

/** Gives the service `snapshot`, `restore` and `record`. Each downloads its code when it is first called. */
export class Saving implements FeatureHooks {
  readonly serviceMethods: SavingMethods;

  constructor(core: Core) {
    const run = <Result>(path: string, work: () => Promise<Result>): Promise<Result> =>
      core.lifespan.guard(async () => {
        core.sender.require('saving', path);
        return work();
      });
    this.serviceMethods = {
      snapshot: () =>
        run('snapshot', async () => {
          const [capture, { snapshotOf }] = await Promise.all([captureState(core), import('./snapshot.js')]);
          return snapshotOf(capture, core);
        }),
      restore: (snapshot, options = {}) =>
        run('restore', async () => (await import('./restore.js')).restore(core, snapshot, options)),
      record: () => run('record', async () => (await import('./recorder.js')).LiveRecorder.start(core)),
    };
  }
}
