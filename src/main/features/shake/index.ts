// The main thread's half of shake: impulses, and the comfort setting that scales them.

import type { Call } from '../../../../shared/calls.js';
import { checkImpulse } from '../../../../shared/impulse.js';
import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { ShakeMethods } from './api.js';

/** Sends impulses and the shake scale. The system's preference travels as the same call, so a recording holds it. */
export class Shake implements FeatureHooks {
  readonly serviceMethods: ShakeMethods;
  readonly #setting = { scale: 1, chosen: false };

  constructor({ sender, origin, config, lifespan }: Core) {
    const setting = this.#setting;
    // A replay goes by its recording, whatever this machine prefers.
    const follows = !config.stored && 'shake' in sender.features;
    const reduced = follows ? globalThis.matchMedia?.('(prefers-reduced-motion: reduce)') : undefined;
    const setShakeScale = (given: number | null): void => {
      const scale = given === null ? (reduced?.matches ? 0 : 1) : given;
      sender.send({ call: 'setShakeScale', scale });
      setting.scale = scale + 0;
      setting.chosen = given !== null;
    };
    if (reduced?.matches) setShakeScale(null);
    // The stand-ins for `matchMedia` in games' unit tests often have no listeners.
    reduced?.addEventListener?.('change', () => setting.chosen || setShakeScale(null), { signal: lifespan.signal });

    this.serviceMethods = {
      impulse(options = {}) {
        const spec = checkImpulse(options, 'impulse: options');
        const position = spec.position && (origin.convert({ type: 'point' }, spec.position) as number[]);
        sender.send({ call: 'impulse', options: { ...spec, position } });
      },
      setShakeScale,
      get shakeScale() {
        return setting.scale;
      },
    };
  }

  stateCalls(): Call[] {
    const { scale } = this.#setting;
    return scale === 1 ? [] : [{ call: 'setShakeScale', scale }];
  }
}
