// Reads what a definition says of an input, a parameter or a setting.

import { own } from '../../../../shared/errors.js';
import type { Definitions } from '../../core/definitions.js';
import { stepAt } from '../model/graph-index.js';

/** A camera or a patch. */
export interface Owner {
  readonly kind: 'camera' | 'patch';
  readonly name: string;
}

export function definitionOf(definitions: Definitions, { kind, name }: Owner): Record<string, unknown> | undefined {
  const section: Record<string, unknown> = (kind === 'camera' ? definitions.cameras : definitions.patches) ?? {};
  return own(section, name) as Record<string, unknown> | undefined;
}

/** Returns what is written at a `GraphPin.key`. For a parameter, that is its default. */
export function writtenAt(definitions: Definitions, owner: Owner, key: string): unknown {
  // The last name is the user's own for a parameter or a channel, and may hold any character.
  const [, steps, name] = /^((?:(?:nodes|onStart|children)\[\d+\]\.)*)(.*)$/s.exec(key)!;
  const step = stepAt(definitionOf(definitions, owner), steps) ?? {};
  if (steps || !name.startsWith('params.')) return own(step, name);
  return own((step.params ?? {}) as Record<string, { default?: unknown }>, name.slice('params.'.length))?.default;
}
