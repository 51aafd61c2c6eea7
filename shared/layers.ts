// What the threads share of modifiers, patches and actions. The API calls all three layers, because they are started,
// stored and ended in the same way.

import { checkFlag, checkList, checkName, describe, unknownName } from './errors.js';
import type { Activation, CameraManifest } from './protocol.js';
import { checkValue, NO_TARGETS } from './values.js';

export type LayerKind = 'modifier' | 'patch' | 'action';

/** A modifier's type is a node, whose inputs are its parameters. An action's parameters are its goal. */
export type LayerManifest = Pick<CameraManifest, 'name' | 'params' | 'variables'>;

/** The feature that runs each kind. Its part of the manifest has a `LayerManifest` for each name. */
export const LAYER_FEATURES = { modifier: 'modifiers', patch: 'patches', action: 'actions' } as const;

export type LayerManifests = Record<string, LayerManifest>;

export interface LayerSettings {
  context?: string;
  tags?: string[];
  priority?: number;
  duration?: number;
  fadeIn?: number;
  fadeOut?: number;
  endOnCameraChange?: boolean;
}

export interface LayerStart extends Pick<Activation, 'handle' | 'params' | 'variables'> {
  kind: LayerKind;
  name: string;
  settings: LayerSettings;
  /** Only in the answer to `checkRestore`: it is already fading out. */
  ending?: boolean;
  /** Likewise: it is a patch that has outlived its definition. Its values are left out. */
  orphaned?: boolean;
}

/** Picks the settings that are given, and checks them. */
export function checkSettings(
  given: Record<string, unknown>,
  path: string,
  contexts: readonly string[],
): LayerSettings {
  const { context, tags, endOnCameraChange } = given;
  const settings: LayerSettings = {};
  for (const key of ['priority', 'duration', 'fadeIn', 'fadeOut'] as const) {
    const shape = { type: 'number', min: key === 'priority' ? undefined : 0 } as const;
    if (given[key] !== undefined) settings[key] = checkValue(shape, given[key], `${path}.${key}`, NO_TARGETS) as number;
  }
  if (context !== undefined) {
    settings.context =
      contexts.find((name) => name === context) ??
      unknownName(`${path}.context`, `there is no context ${describe(context)}`, context, contexts);
  }
  if (tags !== undefined)
    settings.tags = checkList(tags, `${path}.tags`).map((tag, i) => checkName(tag, `${path}.tags[${i}]`));
  if (endOnCameraChange !== undefined)
    settings.endOnCameraChange = checkFlag(endOnCameraChange, `${path}.endOnCameraChange`);
  return settings;
}
