// What every preset shares: its common options, and helpers for filling in defaults and declaring parameters.

import type { NodeDefinition, Transition, Vec3 } from '../../../shared/definition.js';
import { checkKeys, checkList } from '../../../shared/errors.js';
import { checkOrder } from '../../../shared/order.js';

export type Point = readonly [number, number, number] | Readonly<Vec3>;

/** The options that every preset takes. */
export interface PresetOptions {
  /** The transition into this camera. */
  enter?: Transition;
  /** The transition out of it. */
  exit?: Transition;
  /** For modifiers, beside the preset's own name. */
  tags?: readonly string[];
}

/** The part of a definition that is the same in every preset. */
export interface PresetBase {
  readonly enter?: Transition;
  readonly exit?: Transition;
  readonly tags: readonly string[];
  readonly nodes: readonly NodeDefinition[];
}

/** A preset's options with their defaults filled in. Those named in `Optional` have no default. */
export type Resolved<Options, Optional extends keyof Options = never> = Required<
  Omit<Options, Optional | keyof PresetOptions>
> &
  Pick<Options, Optional> &
  PresetOptions;

/** The declaration of the parameter for what a camera follows. */
export const TARGET = { type: 'target', required: true } as const;

/**
 * Fills in a preset's options. Every option has a key in `defaults`, even one whose default is `undefined`. Values are
 * checked where the definition is compiled.
 */
export function resolveOptions<Settings extends object>(
  preset: string,
  options: PresetOptions & Partial<NoInfer<Settings>>,
  defaults: Settings & PresetOptions,
): { settings: Settings; base: Omit<PresetBase, 'nodes'> } {
  const known = new Set([...Object.keys(defaults), 'enter', 'exit', 'tags']);
  const given = Object.entries(checkKeys(options, [...known], `${preset}: options`, 'no such option'));
  const settings = { ...defaults, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
  const { enter, exit, tags = [] } = settings;
  checkList(tags, `${preset}: options.tags`);
  return { settings, base: { ...(enter && { enter }), ...(exit && { exit }), tags: [preset, ...tags] } };
}

/** Fills in the ends of a zoom's range that were not given, so that they do not contradict one that was. */
export function zoomRange(
  preset: string,
  given: { readonly minDistance?: number; readonly maxDistance?: number },
  nearest: number,
  furthest: number,
): { minDistance: number; maxDistance: number } {
  // A value that is no length is left to be refused under its own name.
  const [least, most] = [given.minDistance, given.maxDistance].map((end) =>
    Number.isFinite(end) && end! > 0 ? end : undefined,
  );
  const { minDistance = Math.min(nearest, most ?? nearest), maxDistance = Math.max(furthest, least ?? furthest) } =
    given;
  const range = { minDistance, maxDistance };
  if (least && most)
    checkOrder({ minDistance: { atMost: 'maxDistance' }, maxDistance: {} }, range, `${preset}: options`);
  return range;
}

export interface Param<Type extends string, Default = unknown> {
  readonly type: Type;
  readonly default?: Default;
}

/** Declares a parameter. Without a value it has no default, and the node's own fallback applies until it is set. */
export function param<Type extends string, Default>(type: Type, value: Default | undefined): Param<Type, Default> {
  return value === undefined ? { type } : { type, default: value };
}

/** Declares a number parameter for each entry of `defaults`. */
export function numberParams<Name extends string>(
  defaults: Record<Name, number | undefined>,
): Record<Name, Param<'number', number>> {
  const entries = Object.entries<number | undefined>(defaults).map(([name, value]) => [name, param('number', value)]);
  return Object.fromEntries(entries);
}
