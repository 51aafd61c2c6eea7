import type { Transition } from '../../../shared/definition.js';
import { checkKeys, checkList } from '../../../shared/errors.js';

/** What every preset takes. */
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
}

/**
 * Fills in a preset's options. Every option has a key in `defaults`, even one whose default is `undefined`. Values are
 * checked where the definition is compiled.
 */
export function settle<Settings extends object>(
  preset: string,
  options: PresetOptions & Partial<NoInfer<Settings>>,
  defaults: Settings & PresetOptions,
): { settings: Settings; base: PresetBase } {
  const known = new Set([...Object.keys(defaults), 'enter', 'exit', 'tags']);
  const given = Object.entries(checkKeys(options, [...known], `${preset}: options`, 'no such option'));
  const settings = { ...defaults, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
  const { enter, exit, tags = [] } = settings;
  checkList(tags, `${preset}: options.tags`);
  return { settings, base: { ...(enter && { enter }), ...(exit && { exit }), tags: [preset, ...tags] } };
}

export interface Param<Type extends string, Default = unknown> {
  readonly type: Type;
  readonly default?: Default;
}

/** Leaves out a default that is not given, as JSON would. The node's own fallback then applies until it is set. */
export function param<Type extends string, Default>(type: Type, value: Default | undefined): Param<Type, Default> {
  return value === undefined ? { type } : { type, default: value };
}
