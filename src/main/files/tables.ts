// Definitions in a form in which every section is a table of named entries, so that hot reloading and Save can treat a
// blend and the lens as they treat a camera.

import { checkList, checkRecord, isRecord } from '../../../shared/errors.js';
import { same } from '../core/same.js';
import { SECTIONS } from './file-format.js';
import { merge, own } from './merge.js';

export type Section = (typeof SECTIONS)[number];

/** The sections that are one value each, with what they mean when they are left out. */
const SETTINGS: Partial<Record<Section, unknown>> = { contexts: ['gameplay'], clocks: {}, lens: {} };

export const isSetting = (section: Section): boolean => section in SETTINGS;

export const isDefault = (section: Section, entry: unknown): boolean => same(entry, SETTINGS[section]);

/** The sections that hold definitions by name. */
export const NAMED_SECTIONS = SECTIONS.filter((section) => !isSetting(section) && section !== 'blends');

/** It has no prototype, so that any name can be read and assigned. */
export type Table = Record<string, unknown>;

/** A blend is named by its two cameras. A setting is the one entry of its table, under the section's name. */
export type Tables = Record<Section, Table>;

type Sections = { readonly [Key in Section]?: unknown };

export function bySection<T>(make: (section: Section) => T): Record<Section, T> {
  return Object.fromEntries(SECTIONS.map((section) => [section, make(section)])) as Record<Section, T>;
}

export function tableOf(entries: Iterable<readonly [string, unknown]>): Table {
  const given = [...entries].filter(([, value]) => value !== undefined);
  return Object.setPrototypeOf(Object.fromEntries(given), null) as Table;
}

/** Makes new tables, which share their entries with `definitions`. */
export function tablesOf(definitions: Sections): Tables {
  return bySection((section) => {
    const given = definitions[section];
    if (isSetting(section)) return tableOf([[section, settingOf(section, given)]]);
    if (section !== 'blends') return tableOf(Object.entries(checkRecord(given ?? {}, section)));
    const table = tableOf([]);
    for (const blend of checkList(given ?? [], section)) {
      let name = `${JSON.stringify(own(blend, 'from'))} to ${JSON.stringify(own(blend, 'to'))}`;
      while (name in table) name += ' again';
      table[name] = blend;
    }
    return table;
  });
}

/** A setting as a service reports it, which is without the clocks that are the default. */
function settingOf(section: Section, given: unknown): unknown {
  if (section !== 'clocks' || !isRecord(given) || !Object.values(given).includes('game'))
    return given ?? SETTINGS[section];
  return Object.fromEntries(Object.entries(given).filter(([, clock]) => clock !== 'game'));
}

export function copyTables(tables: Tables): Tables {
  return bySection((section) => tableOf(Object.entries(tables[section])));
}

/** Returns `definitions` with the content of `tables`. A section that it lacks is added only if there is any for it. */
export function withTables<T extends Sections>(definitions: T, tables: Tables): T {
  const sections = SECTIONS.flatMap((section) => {
    const [given, table] = [definitions[section], tables[section]];
    if (!isSetting(section)) {
      if (given === undefined && Object.keys(table).length === 0) return [];
      return [[section, section === 'blends' ? Object.values(table) : { ...table }]];
    }
    const entry = table[section] ?? SETTINGS[section];
    if (given === undefined) return isDefault(section, entry) ? [] : [[section, entry]];
    const reported = settingOf(section, given);
    return [[section, reported === given ? entry : merge(reported, entry, given).value]];
  });
  return { ...definitions, ...Object.fromEntries(sections) };
}

/** The names that either table has. */
export const namesIn = (a: Table, b: Table): string[] => [...new Set([...Object.keys(a), ...Object.keys(b)])];

/** Writes a path into tables for a person, such as `cameras.chase.nodes[2].offset`. */
export function describePath([section, name, ...rest]: readonly (string | number)[]): string {
  const entry = isSetting(section as Section) ? '' : section === 'blends' ? `[${name}]` : `.${name}`;
  return section + entry + rest.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
}
