// What every preset shares: its common options, and helpers for filling in defaults and declaring parameters.

import type { NodeDefinition, Transition, Vec3 } from '../../../shared/definition.js';
import { checkKeys, checkList, mismatch } from '../../../shared/errors.js';
import { checkOrder } from '../../../shared/order.js';
import { checkScale } from '../../../shared/scale.js';
import { checkValue, NO_TARGETS } from '../../../shared/values.js';

export type Point = readonly [number, number, number] | Readonly<Vec3>;

/** The options that every preset takes. */
export interface PresetOptions {
  /** The transition into this camera. */
  enter?: Transition;
  /** The transition out of it. */
  exit?: Transition;
  /** For modifiers, beside the preset's own name. */
  tags?: readonly string[];
  /** The way up in the world; [0, 1, 0]. */
  up?: Point;
  /** The world's units in a metre; 1. It multiplies every default length, clip planes included, but none that is given. */
  scale?: number;
}

/** The part of a definition that is the same in every preset. */
export interface PresetBase {
  readonly enter?: Transition;
  readonly exit?: Transition;
  readonly tags: readonly string[];
  readonly scale?: number;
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

/** The options `up` and `scale`, once they have been checked. */
export interface World {
  readonly up: readonly number[];
  readonly scale: number;
}

/** The options, of any preset, whose defaults are in metres or metres a second. */
const LENGTHS =
  'distance maxDistance height enemyHeight orthoHeight offset radius playerRadius maxLead speed topSpeed'.split(' ');

/**
 * Fills in a preset's options. Every option has a key in `defaults`, even one whose default is `undefined`. Values are
 * checked where the definition is compiled. The nodes in `upright` go first; with Y up there are none.
 */
export function resolveOptions<Settings extends object>(
  preset: string,
  options: PresetOptions & Partial<NoInfer<Settings>>,
  defaults: Settings & PresetOptions,
): { settings: Settings & World; base: Omit<PresetBase, 'nodes'>; upright: NodeDefinition[] } {
  const path = `${preset}: options`;
  const known = new Set([...Object.keys(defaults), 'enter', 'exit', 'tags', 'up', 'scale']);
  const given = Object.entries(checkKeys(options, [...known], path, 'no such option'));
  const scale = checkScale(options.scale ?? 1, `${path}.scale`);
  const up = checkValue({ type: 'point' }, options.up ?? [0, 1, 0], `${path}.up`, NO_TARGETS) as number[];
  if (up.every((part) => part === 0)) mismatch(`${path}.up`, 'a direction', options.up);
  const lengths = Object.entries(defaults).filter(
    ([name, value]) => LENGTHS.includes(name) && typeof value === 'number',
  );
  const settings = {
    ...defaults,
    ...Object.fromEntries(lengths.map(([name, metres]) => [name, (metres as number) * scale])),
    ...Object.fromEntries(given.filter(([, value]) => value !== undefined)),
    up,
    scale,
  };
  const { enter, exit, tags = [] } = settings;
  checkList(tags, `${path}.tags`);
  return {
    settings,
    base: { ...(enter && { enter }), ...(exit && { exit }), tags: [preset, ...tags], ...(scale !== 1 && { scale }) },
    upright: up[0] === 0 && up[1] > 0 && up[2] === 0 ? [] : [{ node: 'worldUp', up }],
  };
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
