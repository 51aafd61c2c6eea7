// Decides which file each unsaved edit belongs in, and what the files must then hold.

import { same } from '../core/same.js';
import { findRenames } from './align.js';
import { SECTIONS } from './file-format.js';
import { merge } from './merge.js';
import type { Taken } from './origins.js';
import {
  copyTables,
  describePath,
  isDefault,
  isSetting,
  namesIn,
  tableOf,
  type Section,
  type Tables,
} from './tables.js';

/** An edit that no file can take. */
export interface Leftover {
  readonly place: string;
  readonly reason: string;
}

/** What one file must hold. */
export interface FilePlan {
  readonly taken: Taken;
  readonly content: Tables;
  /** What `taken.base` becomes once the file is written. */
  readonly base: Tables;
  /** The service's entries whose edits are in `content`. */
  readonly written: [Section, string][];
}

/**
 * @param files Each file as it is now, all of whose changes the service has taken.
 * @param saved The service's entries without the unsaved edits, and `value` with them.
 */
export function planSave(
  files: readonly { taken: Taken; content: Tables }[],
  saved: Tables,
  value: Tables,
): { plans: FilePlan[]; leftovers: Leftover[] } {
  const plans = files.map(({ taken, content }): FilePlan => {
    return { taken, content: copyTables(content), base: copyTables(taken.base), written: [] };
  });
  const leftovers: Leftover[] = [];
  for (const section of SECTIONS) {
    const oldNames = new Map([...findRenames(saved[section], value[section])].map(([from, to]) => [to, from]));
    // Removals come last, so that a renamed entry can take the place of its old name.
    for (const alias of namesIn(value[section], saved[section])) {
      const [before, after] = [saved[section][alias], value[section][alias]];
      if (same(before, after)) continue;
      const entry = { section, alias, before, after };
      const reason = before === undefined ? add(plans, entry, oldNames.get(alias)) : change(plans, entry);
      if (reason) leftovers.push({ place: describePath([section, alias]), reason });
    }
  }
  return { plans, leftovers };
}

interface Entry {
  readonly section: Section;
  /** The service's name for it. */
  readonly alias: string;
  readonly before: unknown;
  readonly after: unknown;
}

/** Changes or removes an entry in the file that it came from, or else returns why not. */
function change(plans: FilePlan[], entry: Entry): string | undefined {
  const { section, alias, before, after } = entry;
  // Several files may stand ready to give a setting that only one has.
  const owners = plans.filter(({ taken }) => alias in taken.base[section]);
  const plan = owners.findLast(({ taken }) => !isDefault(section, taken.base[section][alias])) ?? owners.at(0);
  if (!plan) return isSetting(section) ? notTaken(section) : "it is defined in the game's code";
  const { names, takesNew } = plan.taken.shares[section];
  const name = names.get(alias)!;
  if (after === undefined) {
    const isPicked = !takesNew || [...names].some(([other, inFile]) => inFile === name && other !== name);
    if (isPicked) return "the game's code picks it from the file, so it cannot be removed or renamed there";
  }
  // The file's entry is not `before` if the game has defined it again or could not take a change, or if it was also
  // edited under another name.
  const { value, conflicts } = merge(before, after, plan.content[section][name]);
  if (conflicts.length > 0) return 'what the game has is too unlike what the file has';
  put(plan, entry, name, value);
  return undefined;
}

/** Puts a new entry in a file from which the game will get it, or else returns why there is none. */
function add(plans: FilePlan[], entry: Entry, oldName: string | undefined): string | undefined {
  const { section, alias, after } = entry;
  const nameIn = ({ taken }: FilePlan): string | undefined => taken.shares[section].names.get(alias);
  const open = plans.filter((plan) => plan.taken.shares[section].takesNew || nameIn(plan) !== undefined);
  if (open.length === 0) return notTaken(section);
  const plan =
    open.find((each) => nameIn(each) !== undefined) ??
    open.find(({ taken }) => oldName !== undefined && oldName in taken.base[section]) ??
    open[0];
  const name = nameIn(plan) ?? alias;
  if (name in plan.content[section] || plan.taken.shares[section].skipped.has(name)) {
    return "the game's code leaves that name out of what it takes from the file";
  }
  const entries = Object.entries(plan.content[section]);
  const at = entries.findIndex(([each]) => each === oldName);
  if (at >= 0) plan.content[section] = tableOf(entries.toSpliced(at, 0, [name, after]));
  put(plan, entry, name, after);
  return undefined;
}

function put({ content, base, written }: FilePlan, entry: Entry, name: string, value: unknown): void {
  const { section, alias, before, after } = entry;
  if (value === undefined) {
    delete content[section][name];
    delete base[section][alias];
  } else {
    content[section][name] = value;
    base[section][alias] = merge(before, after, base[section][alias]).value;
  }
  written.push([section, alias]);
}

const notTaken = (section: Section): string => `the game does not take "${section}" as a whole from a camera file`;
