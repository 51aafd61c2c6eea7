// Hot reloading: carries an edited camera file into the services that were started from it. Only the Vite plugin loads
// this module, and only under the dev server.

import { isRecord, messageOf } from '../../../shared/errors.js';
import type { CameraDefinition } from '../../../shared/definition.js';
import type { CameraService, CameraServiceOptions } from '../api.js';
import { SECTIONS, type CameraFile, type Edit } from './file-format.js';
import { same } from './merge.js';
import { parseCameraFile } from './parse.js';
import { SOURCE, type Source } from '../core/source.js';

/** The type of `createCameraService`. */
type Start = (options: CameraServiceOptions) => Promise<CameraService>;

/** A running service that took some of its options from the file. */
interface Subscriber {
  readonly service: CameraService;
  readonly options: CameraServiceOptions;
  readonly start: Start;
  /** The file's name for each camera that came from it, by the service's name. */
  readonly names: Map<string, string>;
  /** Whether it took every camera, and so takes new ones too. */
  readonly takesAll: boolean;
}

const SETTINGS = SECTIONS.filter((key) => key !== 'cameras');

/** The options of the short-lived services that only check an edit. Those do not become subscribers. */
const trials = new WeakSet<object>();

/** Returns what an imported file exports. `listen` is given the function to call with each later edit. */
export function openHotFile(first: Edit, listen: (listener: (edit: Edit) => void) => void, overlay = true): CameraFile {
  const file = new HotFile(overlay);
  let queue = Promise.resolve();
  let last = first;
  // Listening starts before the first text is read, so that mending a file that was broken at first reloads the page.
  listen((edit) => {
    if (edit.name !== first.name || same(edit, last)) return;
    last = edit;
    queue = queue.then(() => file.update(edit));
  });
  return file.open(first);
}

class HotFile {
  /** The object that the game imported. Its cameras are kept up to date. */
  #current: CameraFile | undefined;
  #subscribers: Subscriber[] = [];
  #overlay: Element | undefined;
  /** The name in the file of each camera definition, for every version of the file. */
  readonly #names = new WeakMap<object, string>();
  readonly #showsErrors: boolean;

  constructor(showsErrors: boolean) {
    this.#showsErrors = showsErrors;
  }

  open(edit: Edit): CameraFile {
    try {
      return (this.#current = this.#read(edit));
    } catch (error) {
      this.#show(error);
      throw error;
    }
  }

  async update(edit: Edit): Promise<void> {
    const subscribers = (this.#subscribers = this.#subscribers.filter(({ service }) => service.alive));
    let next: CameraFile;
    try {
      next = this.#read(edit);
      // A trial service compiles the edit first, with the game's own nodes, so that it is applied whole or not at all.
      for (const subscriber of subscribers) (await subscriber.start(this.#optionsWith(next, subscriber))).dispose();
    } catch (error) {
      console.error(`[dollygrip] ${messageOf(error)}`);
      return this.#show(error);
    }
    this.#overlay?.remove();
    const obstacle = await this.#apply(next, subscribers).catch(messageOf);
    if (obstacle === undefined) return;
    console.info(`[dollygrip] ${edit.name}: reloading the page, because ${obstacle}`);
    location.reload();
  }

  /** Applies an edit to the running services. If that needs a reload of the page, it resolves to the reason. */
  async #apply(next: CameraFile, subscribers: Subscriber[]): Promise<string | undefined> {
    const current = this.#current;
    if (!current) return 'the file has been mended';
    const setting = SETTINGS.find((key) => !same(current[key], next[key]));
    if (setting) return `"${setting}" has changed`;
    const removed = Object.keys(current.cameras).find((name) => !Object.hasOwn(next.cameras, name));
    if (removed !== undefined) return `"${removed}" has gone`;

    for (const [name, definition] of Object.entries(next.cameras)) {
      const known = Object.hasOwn(current.cameras, name);
      if (known && same(current.cameras[name], definition)) continue;
      for (const { takesAll, names, options } of subscribers) {
        if (!known && takesAll && !Object.hasOwn(options.cameras!, name)) names.set(name, name);
      }
      const uses = subscribers.flatMap(({ service, names }) =>
        [...names].filter(([, inFile]) => inFile === name).map(([alias]) => ({ service, alias })),
      );
      if (uses.length === 0) return `no running service was started with "${name}" as the file has it`;
      Object.assign(current.cameras, { [name]: definition });
      await Promise.all(uses.map(({ service, alias }) => defineLive(service, alias, definition)));
    }
    return undefined;
  }

  #read({ name, text, problem }: Edit): CameraFile {
    if (text === undefined) throw new Error(problem);
    const file = parseCameraFile(text, name);
    for (const [key, camera] of Object.entries(file.cameras)) if (isRecord(camera)) this.#names.set(camera, key);
    (file.cameras as unknown as { [SOURCE]: Source })[SOURCE].started = (service, options, start) =>
      this.#adopt(service as CameraService, options, start as Start);
    return file;
  }

  #adopt(service: CameraService, options: CameraServiceOptions, start: Start): void {
    if (trials.has(options) || this.#subscribers.some((subscriber) => subscriber.service === service)) return;
    const { cameras } = this.#current!;
    const names = new Map<string, string>();
    for (const [alias, definition] of Object.entries(options.cameras ?? {})) {
      const name = this.#names.get(definition);
      if (name === undefined) continue;
      names.set(alias, name);
      // The game may have picked it out before an edit.
      if (definition !== cameras[name]) defineLive(service, alias, cameras[name]).catch(() => location.reload());
    }
    const takesAll = options.cameras !== undefined && Object.keys(cameras).every((name) => names.get(name) === name);
    this.#subscribers.push({ service, options, start, names, takesAll });
  }

  /** The options that the game would give after a reload. */
  #optionsWith(next: CameraFile, { options, names, takesAll }: Subscriber): CameraServiceOptions {
    const own = Object.entries(options.cameras ?? {}).filter(([alias]) => !names.has(alias));
    const taken = [...names].flatMap(([alias, name]) =>
      Object.hasOwn(next.cameras, name) ? [[alias, next.cameras[name]]] : [],
    );
    const settings = SETTINGS.filter((key) => options[key] === this.#current![key] && (takesAll || options[key]));
    const trial = {
      ...options,
      ...Object.fromEntries(settings.map((key) => [key, next[key]])),
      cameras: { ...(takesAll && next.cameras), ...Object.fromEntries([...taken, ...own]) },
      signal: undefined,
    };
    trials.add(trial);
    return trial;
  }

  #show(error: unknown): void {
    this.#overlay?.remove();
    // This is Vite's own overlay, which a click or Escape closes. A game that runs in a worker has none.
    const Overlay = globalThis.customElements?.get('vite-error-overlay');
    if (!Overlay || !this.#showsErrors) return;
    this.#overlay = new Overlay({ message: messageOf(error), stack: '', plugin: 'dollygrip' });
    document.body.append(this.#overlay);
  }
}

async function defineLive(service: CameraService, name: string, definition: CameraDefinition): Promise<void> {
  try {
    await service.define(name, definition, { live: true });
  } catch (error) {
    if (service.alive) throw error;
  }
}
