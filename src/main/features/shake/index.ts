import type { Call } from '../../../../shared/calls.js';
import { checkImpulse } from '../../../../shared/impulse.js';
import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { ShakeMethods } from './api.js';

/** Sends impulses and the shake scale. */
export class Shake implements FeatureHooks {
  readonly serviceMethods: ShakeMethods;
  #scale = 1;

  constructor({ sender, origin }: Core) {
    this.serviceMethods = {
      impulse(options = {}) {
        const spec = checkImpulse(options, 'impulse: options');
        const position = spec.position && (origin.convert({ type: 'point' }, spec.position) as number[]);
        sender.send({ call: 'impulse', options: { ...spec, position } });
      },
      setShakeScale: (scale) => {
        sender.send({ call: 'setShakeScale', scale });
        this.#scale = scale + 0;
      },
    };
  }

  stateCalls(): Call[] {
    return this.#scale === 1 ? [] : [{ call: 'setShakeScale', scale: this.#scale }];
  }
}
