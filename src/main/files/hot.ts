// Hot reloading: carries an edited camera file into the services that were started from it. Only the Vite plugin loads
// this module, and only under the dev server.

import { messageOf } from '../../../shared/errors.js';
import { same } from '../core/same.js';
import { SOURCE, type Source } from '../core/source.js';
import { SECTIONS, type CameraFile, type Edit, type SaveRequest } from './file-format.js';
import { HotService, inTurn } from './hot-service.js';
import type { LinkedFile } from './linked-file.js';
import { Origins } from './origins.js';
import { parseCameraFile } from './parse.js';
import { describePath, namesIn, tablesOf } from './tables.js';

export interface DevServer {
  /** Is given the function to call with each later edit. */
  listen(listener: (edit: Edit) => void): void;
  /** The URL at which it reads and writes files. */
  readonly address: string;
  /** Whether mistakes are shown over the page. */
  readonly overlay: boolean;
}

/** Returns what an imported file exports. */
export function openHotFile(first: Edit, server: DevServer): CameraFile {
  const file = new HotFile(first, server);
  // Listening starts before the first text is read, so that mending a file that was broken at first reloads the page.
  server.listen((edit) => edit.name === first.name && void inTurn(() => file.receive(edit)));
  return file.open();
}

/** The mistake that is on show, of whichever file. */
let overlay: Element | undefined;

class HotFile implements LinkedFile {
  readonly name: string;
  readonly origins = new Origins();
  text = '';
  content: CameraFile = { cameras: {} };
  problem: string | undefined;
  readonly #server: DevServer;
  #last: Edit;
  /** The last version that the services were given. There is none if the file was broken at first. */
  #passed: CameraFile | undefined;
  #services: HotService[] = [];

  constructor(first: Edit, server: DevServer) {
    this.name = first.name;
    this.#last = first;
    this.#server = server;
  }

  get canSave(): boolean {
    return new URL(this.#server.address).origin === location.origin;
  }

  open(): CameraFile {
    this.#read(this.#last);
    if (this.problem === undefined) {
      this.#passed = this.content;
      // The game gets objects of its own, which it may change, and which never change under it.
      return this.#parse(this.text);
    }
    this.#show(this.problem);
    throw new Error(this.problem);
  }

  async request(change?: Omit<SaveRequest, 'name'>): Promise<Edit> {
    const response = await fetch(this.#server.address, {
      method: 'POST',
      body: JSON.stringify({ name: this.name, ...change }),
      // Under the policy "no-referrer", a browser would hide the page's origin.
      referrerPolicy: 'same-origin',
    }).catch(() => undefined);
    if (response?.ok) return (await response.json()) as Edit;
    throw new Error(`${this.name} was not saved: ${(await response?.text()) || 'the dev server does not answer'}.`);
  }

  async receive(edit: Edit): Promise<void> {
    if (!this.#read(edit)) return;
    if (this.problem === undefined) await this.update(true);
    else this.#show(this.problem);
  }

  noteSaved(edit: Edit): void {
    this.#read(edit);
  }

  async update(mayReload: boolean): Promise<void> {
    const services = (this.#services = this.#services.filter(({ alive }) => alive));
    for (const service of services) await service.sync();
    const troubles = services.flatMap(({ trouble }) => trouble ?? []);
    const mistake = troubles.find(({ kind }) => kind !== 'conflict');
    this.#show(mistake?.message);
    if (mistake?.kind === 'refused') return;
    if (!mistake && troubles[0]) console.warn(`[dollygrip] ${troubles[0].message} Choose in the editor.`);
    const reason = mayReload ? this.#reloadReason() : undefined;
    this.#passed &&= this.content;
    if (reason === undefined) return;
    const working = services.filter(({ work }) => work?.dirty);
    for (const service of working) service.putOff(`${this.name}: ${reason}`);
    if (working.length > 0) return;
    console.info(`[dollygrip] ${this.name}: reloading the page, because ${reason}`);
    location.reload();
  }

  #show(message: string | undefined): void {
    overlay?.remove();
    if (message === undefined) return;
    console.error(`[dollygrip] ${message}`);
    // This is Vite's own overlay, which a click or Escape closes. A game that runs in a worker has none.
    const Overlay = globalThis.customElements?.get('vite-error-overlay');
    if (!Overlay || !this.#server.overlay) return;
    overlay = new Overlay({ message, stack: '', plugin: 'dollygrip' });
    document.body.append(overlay);
  }

  /** Returns whether the edit is news. */
  #read(edit: Edit): boolean {
    const last = this.#last;
    if (edit.time < last.time) return false;
    this.#last = edit;
    if (edit !== last && edit.text === last.text && edit.problem === last.problem) return false;
    try {
      if (edit.text === undefined) throw new Error(edit.problem);
      this.content = this.#parse(edit.text);
      this.text = edit.text;
      this.problem = undefined;
    } catch (error) {
      this.problem = messageOf(error);
    }
    return true;
  }

  #parse(text: string): CameraFile {
    const file = parseCameraFile(text, this.name);
    const source = (file.cameras as unknown as { [SOURCE]: Source })[SOURCE];
    source.started = (service, options, start) => {
      const hot = HotService.of(service, options, start);
      if (this.#services.includes(hot)) return undefined;
      this.#services.push(hot);
      return hot.link(this);
    };
    try {
      this.origins.mark(file);
    } catch (error) {
      throw source.explain(error, file) ?? error;
    }
    return file;
  }

  /** Why the running services cannot have all that has changed, if so. */
  #reloadReason(): string | undefined {
    const old = this.#passed;
    if (!old) return 'the file has been mended';
    const restart = this.#services.find(({ restartReason }) => restartReason)?.restartReason;
    if (restart) return restart;
    const [before, after] = [tablesOf(old), tablesOf(this.content)];
    for (const section of SECTIONS) {
      for (const name of namesIn(before[section], after[section])) {
        if (same(before[section][name], after[section][name])) continue;
        if (this.#services.some((service) => service.follows(this, section, name))) continue;
        return `no running service was started with ${describePath([section, name])} as the file has it`;
      }
    }
    return undefined;
  }
}
