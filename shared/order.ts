// The one rule against inputs that contradict each other: a pin that names another in `atMost` may not be above it.

import { describe, fail } from './errors.js';

/** What the rule reads of an input's declaration. */
export interface Ordered {
  readonly atMost?: string;
  readonly default?: unknown;
}

/**
 * Throws if an input is above the one that it names, in any of its parts. Equal ends are legal.
 *
 * @param given Checked values by name. An input with no entry has its default, and null stands for what is not known yet.
 */
export function checkOrder(
  inputs: Readonly<Record<string, Ordered>>,
  given: Readonly<Record<string, unknown>>,
  path: string,
): void {
  const valueOf = (name: string): unknown => (given[name] === undefined ? inputs[name].default : given[name]);
  const shown = (name: string): string => describe(valueOf(name)) + (given[name] === undefined ? ' by default' : '');
  for (const [lower, { atMost: upper }] of Object.entries(inputs)) {
    if (upper === undefined) continue;
    const [lows, highs] = [lower, upper].map((name) => [valueOf(name)].flat() as (number | null | undefined)[]);
    // One number may stand for all three parts of a vector.
    const part = (parts: typeof lows, i: number): number => parts[i % parts.length] ?? NaN;
    if (![0, 1, 2].some((i) => part(lows, i) > part(highs, i))) continue;
    const problem = `${lower} (${shown(lower)}) must not be above ${upper} (${shown(upper)})`;
    fail(`${path}.${given[lower] === undefined ? upper : lower}`, problem);
  }
}
