// Merges what a service's files hold now with the edits that have not been saved.

import { same } from '../core/same.js';
import { SECTIONS } from './file-format.js';
import { mergeInDetail } from './merge.js';
import { project, type Taken } from './origins.js';
import type { Choice, Clash } from './service-files.js';
import { copyTables, describePath, namesIn, type Tables } from './tables.js';

export interface Update {
  /** Each file's entries, by the service's names. */
  readonly bases: Tables[];
  readonly saved: Tables;
  readonly value: Tables;
  readonly clashes: Clash[];
}

/** @param choice Which side wins a clash. */
export function takeFiles(
  files: readonly { taken: Taken; content: Tables }[],
  saved: Tables,
  value: Tables,
  choice: Choice = 'mine',
): Update {
  const next = copyTables(saved);
  const bases = files.map(({ taken, content }) => {
    const base = project(taken, content, next);
    for (const section of SECTIONS) {
      for (const alias of namesIn(taken.base[section], base[section])) {
        const entry = base[section][alias];
        if (same(entry, taken.base[section][alias])) continue;
        if (entry === undefined) delete next[section][alias];
        else next[section][alias] = entry;
      }
    }
    return base;
  });
  const mine = mergeInDetail(saved, value, next);
  const clashes = mine.conflicts.map(({ path, ours, theirs }) => ({ place: describePath(path), mine: ours, theirs }));
  const merged = choice === 'mine' ? mine.value : choice === 'theirs' ? mergeInDetail(saved, next, value).value : next;
  return { bases, saved: next, value: copyTables(merged), clashes };
}
