// Keeps one running service in step with the camera files that it was started from, in both directions.

import { messageOf } from '../../../shared/errors.js';
import type { Definitions } from '../core/definitions.js';
import { same } from '../core/same.js';
import { tellFiles } from '../core/source.js';
import { SECTIONS } from './file-format.js';
import type { LinkedFile, LinkedService } from './linked-file.js';
import { own } from './merge.js';
import { advance, type Taken } from './origins.js';
import { saveFiles } from './save-files.js';
import {
  FILES,
  filesOf,
  type Choice,
  type SaveResult,
  type ServiceFiles,
  type Trouble,
  type Work,
} from './service-files.js';
import { bySection, isDefault, tableOf, tablesOf, withTables, type Section, type Tables } from './tables.js';
import { takeFiles, type Update } from './take-files.js';

interface Running {
  readonly alive: boolean;
  readonly definitions: Definitions;
  redefine(next: Definitions): Promise<void>;
  dispose(): void;
}

/** The type of `createCameraService`. */
type Start = (options: object) => Promise<Running>;

const LABELS = { mine: 'Keep my values', theirs: "Take the file's values", discard: 'Discard my edits' };

let queue: Promise<unknown> = Promise.resolve();

/** Runs reloads and saves one at a time. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

export class HotService implements ServiceFiles, LinkedService {
  work: Work | undefined;
  /** Why the running cameras cannot take what the files hold, though it has no mistake. */
  restartReason: string | undefined;
  readonly links: { readonly file: LinkedFile; readonly taken: Taken }[] = [];
  readonly #service: Running;
  readonly #options: object;
  readonly #start: Start;
  /** The entries that it was started with, apart from those of files. */
  readonly #fromCode: Tables;
  #putOff: string | undefined;
  #trouble: Trouble | undefined;

  static of(service: unknown, options: object, start: unknown): HotService {
    const known = filesOf(service as Running) as HotService | undefined;
    return known ?? new HotService(service as Running, options, start as Start);
  }

  private constructor(service: Running, options: object, start: Start) {
    this.#service = Object.defineProperty(service, FILES, { value: this });
    this.#options = { ...options };
    this.#start = start;
    this.#fromCode = tablesOf(service.definitions);
  }

  get alive(): boolean {
    return this.#service.alive;
  }

  get names(): string[] {
    return this.links.filter(({ file }) => file.canSave).map(({ file }) => file.name);
  }

  get trouble(): Trouble | undefined {
    const message = this.links.find(({ file }) => file.problem !== undefined)?.file.problem;
    return message === undefined ? this.#trouble : { kind: 'unreadable', message };
  }

  get reloadReason(): string | undefined {
    return this.restartReason ?? this.#putOff;
  }

  get contents(): { taken: Taken; content: Tables }[] {
    return this.links.map(({ file, taken }) => ({ taken, content: tablesOf(file.content) }));
  }

  /** Resolves once the service has the edits made since the page imported the file. */
  link(file: LinkedFile): Promise<void> {
    const taken = file.origins.takenBy(this.#options);
    this.links.push({ file, taken });
    for (const section of SECTIONS) {
      for (const alias of Object.keys(taken.base[section])) delete this.#fromCode[section][alias];
    }
    return this.catchUp();
  }

  /** Whether a change to this entry of a file reaches the service. */
  follows(file: LinkedFile, section: Section, name: string): boolean {
    const { names, takesNew, skipped } = this.links.find((link) => link.file === file)!.taken.shares[section];
    if ([...names.values()].includes(name)) return true;
    // A removed entry is no longer listed, and a new one that waits for a choice is not yet.
    return (
      takesNew && !skipped.has(name) && !(name in tablesOf(this.work?.saved ?? this.#service.definitions)[section])
    );
  }

  /** Notes that the page has not been reloaded, because there is unsaved work. */
  putOff(reason: string): void {
    if (!this.restartReason) this.#putOff = reason;
  }

  save(): Promise<SaveResult | undefined> {
    return inTurn(() => saveFiles(this, this.work!));
  }

  catchUp(choice?: Choice): Promise<void> {
    return inTurn(async () => {
      const before = this.#trouble;
      await this.sync(choice);
      if (before && !this.#trouble) for (const { file } of this.links) await file.update(true);
    });
  }

  /** It must be called in turn. */
  async sync(choice?: Choice): Promise<void> {
    try {
      this.#trouble = await this.#take(choice);
      this.restartReason = undefined;
    } catch (error) {
      if (!this.alive) return;
      const canRestart = !choice && own(error, 'needsRestart') === true;
      this.restartReason = canRestart ? messageOf(error) : undefined;
      this.#trouble = canRestart ? undefined : { kind: 'refused', message: messageOf(error) };
    }
  }

  afterReload(bases: Tables[]): Tables {
    const all = [this.#fromCode, ...bases];
    // A file that lacks a setting leaves it to another.
    const entriesOf = (tables: Tables, section: Section): [string, unknown][] =>
      Object.entries(tables[section]).filter(([, entry]) => !isDefault(section, entry));
    return bySection((section) => tableOf(all.flatMap((tables) => entriesOf(tables, section))));
  }

  /** A second service tries them, with the game's own nodes. */
  async tryStarting(tables: Tables): Promise<void> {
    const definitions = structuredClone(
      withTables(
        bySection(() => undefined),
        tables,
      ),
    );
    (await this.#start({ ...this.#options, ...definitions, signal: undefined })).dispose();
  }

  async #take(choice: Choice | undefined): Promise<Trouble | undefined> {
    await this.work?.settled();
    const { saved, value } = this.work ?? { saved: this.#service.definitions, value: this.#service.definitions };
    const merged = (side?: Choice): Update => takeFiles(this.contents, tablesOf(saved), tablesOf(value), side);
    const update = merged(choice);
    const { clashes, bases } = update;
    if (!choice && clashes.length > 0) {
      const changed = this.links.filter(({ taken }, i) => !same(taken.base, bases[i])).map(({ file }) => file.name);
      return { kind: 'conflict', message: `${changed.join(' and ')} changed where you have unsaved edits.`, clashes };
    }
    if (choice === 'mine') {
      // The file's values go in first, if they can, so that Undo leads to them.
      const theirs = { ...merged('theirs'), saved: tablesOf(saved) };
      await this.#apply(theirs, LABELS.theirs).catch(() => {});
    }
    await this.#apply(update, choice && LABELS[choice]);
    this.links.forEach(({ taken }, i) => advance(taken, bases[i]));
    return undefined;
  }

  #apply({ value, saved, bases }: Update, label: string | undefined): Promise<void> {
    const now = this.work?.value ?? this.#service.definitions;
    const next = withTables(now, value);
    const applied = this.work
      ? this.work.takeIn({ value: next, saved: same(saved, value) ? next : withTables(this.work.saved, saved) }, label)
      : Promise.resolve(same(next, now) ? undefined : this.#service.redefine(next));
    // The files' own objects know their lines, so they stand in for equal entries when a mistake is explained.
    const ownOf = (section: Section, name: string, entry: unknown): unknown =>
      bases.map((base) => base[section][name]).find((each) => same(each, entry)) ?? entry;
    const marked = bySection((section) =>
      tableOf(Object.entries(value[section]).map(([name, entry]) => [name, ownOf(section, name, entry)])),
    );
    return tellFiles(withTables(now, marked), applied);
  }
}
