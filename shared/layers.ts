// Layers are modifiers, patches and actions. All three are started, stored and ended in the same way.

import { checkFlag, checkList, checkName, describe, unknownName } from './errors.js';
import type { ActivateCall, CameraManifest } from './protocol.js';
import { checkValue, NO_TARGETS } from './values.js';

export type LayerKind = 'modifier' | 'patch' | 'action';

/** A modifier's type is a node, whose inputs are its parameters. An action's parameters are its goal. */
export type LayerManifest = Pick<CameraManifest, 'name' | 'params' | 'variables'>;

export type LayerManifests = Record<LayerKind, Record<string, LayerManifest>>;

export interface LayerSettings {
  context?: string;
  tags?: string[];
  priority?: number;
  duration?: number;
  fadeIn?: number;
  fadeOut?: number;
  endOnCameraChange?: boolean;
}

export interface LayerCall extends Pick<ActivateCall, 'handle' | 'params' | 'variables'> {
  call: 'addLayer';
  kind: LayerKind;
  name: string;
  settings: LayerSettings;
  /** Only in the answer to `checkRestore`: it is already fading out. */
  ending?: boolean;
}

/** What `inspect` shows of a view's layers, oldest first. A list is left out while it is empty. */
export interface LayersInfo {
  modifiers?: { node: string; inputs: string[]; tags?: string[]; priority: number; weight: number }[];
  patches?: { patch: string; context: string; weight: number }[];
  actions?: { action: string; camera: string; progress: number }[];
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
