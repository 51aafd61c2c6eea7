// Reads what a definition says of an input, a parameter or a setting.

import type { ParamDefinition } from '../../../../shared/definition.js';
import { own } from '../../../../shared/errors.js';
import type { Definitions } from '../../core/definitions.js';
import { splitKey, stepAt } from '../common/pin-keys.js';

/** A camera or a patch. */
export interface Owner {
  readonly kind: 'camera' | 'patch';
  readonly name: string;
}

export function definitionOf(definitions: Definitions, { kind, name }: Owner): Record<string, unknown> | undefined {
  const section: Record<string, unknown> = (kind === 'camera' ? definitions.cameras : definitions.patches) ?? {};
  return own(section, name) as Record<string, unknown> | undefined;
}

export function declarationOf(definitions: Definitions, owner: Owner, param: string): ParamDefinition | undefined {
  return own((definitionOf(definitions, owner)?.params ?? {}) as Record<string, ParamDefinition>, param);
}

/** Returns what is written at a `GraphPin.key`. For a parameter, that is its default. */
export function writtenAt(definitions: Definitions, owner: Owner, key: string): unknown {
  const { steps, name, param } = splitKey(key);
  if (param !== undefined) return declarationOf(definitions, owner, param)?.default;
  return own(stepAt(definitionOf(definitions, owner), steps) ?? {}, name);
}
