// How a recording holds definitions: whole at its start, and then what each `redefine` changed.

import { checkKeys, checkRecord, own } from '../../../../shared/errors.js';
import type { Definitions } from '../../core/definitions.js';
import { NAMED_SECTIONS, WHOLE_SECTIONS, type Compiled } from '../redefining/index.js';
import type { RecordingFile } from './recording-format.js';

type Entries = Record<string, unknown>;

/** The options that would start a service with what has been compiled. */
export function optionsOf({ config, cameras }: Compiled): RecordingFile['options'] {
  const { contexts, realTime = [], patches, blends, lens, sequences, selections } = config;
  return {
    contexts,
    clocks: Object.fromEntries(realTime.map((name) => [name, 'real'])),
    cameras: Object.fromEntries(Array.from(cameras, ([name, type]) => [name, type.definition])),
    ...(patches !== undefined && { patches }),
    blends,
    lens,
    ...(sequences !== undefined && { sequences }),
    ...(selections !== undefined && { selections }),
  };
}

/** Each section that has changed; of those that go by name, only the entries that have. Null stands for what has gone. */
export function changesBetween(before: Compiled, after: Compiled): Entries {
  const [olds, news] = [before, after].map(optionsOf);
  const changes: Entries = {};
  for (const key of WHOLE_SECTIONS)
    if (JSON.stringify(olds[key]) !== JSON.stringify(news[key])) changes[key] = news[key] ?? null;
  for (const key of NAMED_SECTIONS) {
    const [from, to] = [olds, news].map((options) => (options[key] ?? {}) as Entries);
    const names = Object.keys({ ...from, ...to }).filter((name) => own(from, name) !== own(to, name));
    if (names.length > 0) changes[key] = Object.fromEntries(names.map((name) => [name, own(to, name) ?? null]));
  }
  return changes;
}

export function withChanges(definitions: Definitions, stored: unknown): unknown {
  const changes = checkKeys(stored, [...WHOLE_SECTIONS, ...NAMED_SECTIONS], 'changes');
  const next: Entries = { ...definitions };
  for (const key of WHOLE_SECTIONS) if (key in changes) next[key] = changes[key] ?? undefined;
  for (const key of NAMED_SECTIONS.filter((each) => each in changes)) {
    const entries = Object.entries({ ...definitions[key], ...checkRecord(changes[key], `changes.${key}`) });
    next[key] = Object.fromEntries(entries.filter(([, definition]) => definition !== null));
  }
  return next;
}
