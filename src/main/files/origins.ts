// Works out which of a service's options came from a file, under which names, and whether the game would take more from
// it. A game may pass a file whole, spread it among others, or pick entries out of it.

import { SECTIONS, type CameraFile } from './file-format.js';
import { bySection, isSetting, NAMED_SECTIONS, tableOf, tablesOf, type Section, type Tables } from './tables.js';

/** What a service has from one section of a file. */
export interface Share {
  /** The file's name for each entry, by the service's name for it. */
  readonly names: Map<string, string>;
  /** Whether the game takes the section as a whole, and so would get a new entry after a reload. */
  readonly takesNew: boolean;
  /** The entries that it leaves out all the same, or overrides. */
  readonly skipped: ReadonlySet<string>;
}

export interface Taken {
  readonly shares: Record<Section, Share>;
  /** The file's entries as the service last took them, by the service's names. */
  base: Tables;
}

interface Origin {
  readonly section: Section;
  readonly name: string;
  /** The names of all the entries that its section had. */
  readonly all: string[];
  /** A copy from before the game could change it. */
  readonly written: unknown;
}

/** Knows the objects of every version of one file. */
export class Origins {
  /** The key of a mark that spreading an object copies. Its value is the keys that the object had. */
  readonly #spread = Symbol('dollygrip.file');
  readonly #entries = new WeakMap<object, Origin>();
  /** Its lists of blends. Spreading a list copies no mark. */
  readonly #blends = new WeakSet<object>();

  /** Marks a version of the file. */
  mark(file: CameraFile): void {
    const tables = tablesOf(file);
    for (const section of SECTIONS) {
      const all = Object.keys(tables[section]);
      for (const [name, entry] of Object.entries(tables[section])) {
        const held = isSetting(section) ? file[section] : entry;
        if (typeof held !== 'object' || held === null) continue;
        this.#entries.set(held, { section, name, all, written: structuredClone(entry) });
      }
    }
    for (const record of [file, ...NAMED_SECTIONS.map((section) => file[section])]) {
      if (record) Object.assign(record, { [this.#spread]: Object.keys(record) });
    }
    if (file.blends) this.#blends.add(file.blends);
  }

  takenBy(options: Partial<CameraFile>): Taken {
    const given = tablesOf(options);
    const base = bySection(() => tableOf([]));
    const shares = bySection((section): Share => {
      const names = new Map<string, string>();
      // The game would get a section that the file lacks if it takes the file whole, and gives no such section itself.
      const isAwaited = !(section in options) && this.#keysSpreadInto(options)?.includes(section) === false;
      const isWhole = isAwaited || this.#blends.has(options[section]!);
      let offered = isWhole ? [] : this.#keysSpreadInto(options[section]);
      for (const [alias, entry] of Object.entries(given[section])) {
        const held = (isSetting(section) ? options[section] : entry) as object;
        const origin = isAwaited ? { section, name: alias, all: [], written: entry } : this.#entries.get(held);
        if (origin?.section !== section) continue;
        names.set(alias, origin.name);
        base[section][alias] = origin.written;
        if (section === 'blends' && origin.all.every((name) => name in given.blends)) offered = origin.all;
      }
      const skipped = new Set(offered?.filter((name) => names.get(name) !== name));
      return { names, takesNew: offered !== undefined, skipped };
    });
    return { shares, base };
  }

  #keysSpreadInto(value: unknown): string[] | undefined {
    return (value as Record<symbol, string[]> | undefined)?.[this.#spread];
  }
}

/**
 * The entries of a file that a service would have after a reload, by the service's names.
 * @param held The service's entries. A new one in the file is left out if something else has its name.
 */
export function project({ shares }: Taken, file: Tables, held: Tables): Tables {
  return bySection((section) => {
    const { names, takesNew, skipped } = shares[section];
    const isNew = (name: string): boolean => takesNew && !skipped.has(name) && !names.has(name);
    const added = Object.keys(file[section]).filter((name) => isNew(name) && !Object.hasOwn(held[section], name));
    const pairs = [...names, ...added.map((name) => [name, name])];
    return tableOf(pairs.map(([alias, name]) => [alias, file[section][name]]));
  });
}

/** Notes that the service has taken `base`, which `project` gave. */
export function advance(taken: Taken, base: Tables): void {
  taken.base = base;
  for (const section of SECTIONS) {
    const { names, takesNew } = taken.shares[section];
    // A name that the game picks is remembered, in case its entry comes back.
    for (const [alias, name] of names) if (takesNew && alias === name && !(alias in base[section])) names.delete(alias);
    for (const alias of Object.keys(base[section])) if (!names.has(alias)) names.set(alias, alias);
  }
}
