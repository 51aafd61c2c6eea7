import { builtInTransitions } from 'dollygrip/worker';

/** A value for a required input, by its type. */
const SAMPLES = {
  target: (target) => target,
  transition: () => ({ type: 'smooth' }),
  path: () => [
    [-6, 3, 9],
    [2, 5, 11],
    [10, 4, 3],
    [9, 3, -7],
  ],
};

/** A built-in transition with its defaults, and a sample for each input that it requires. */
export function transitionOf(type, duration, target) {
  const required = Object.entries<any>(builtInTransitions[type].inputs ?? {}).filter(([, pin]) => pin.required);
  const inputs = required.map(([name, pin]) => {
    if (!SAMPLES[pin.type]) throw new Error(`"${type}" requires a ${pin.type}: add one to SAMPLES`);
    return [name, SAMPLES[pin.type](target)];
  });
  return { type, duration, ...Object.fromEntries(inputs) };
}
