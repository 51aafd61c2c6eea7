// What hot reloading and Save need of a file, and of a service that was started from some.

import type { CameraFile, Edit, SaveRequest } from './file-format.js';
import type { Origins, Taken } from './origins.js';
import type { Trouble } from './service-files.js';
import type { Tables } from './tables.js';

/** A file that a page has imported. */
export interface LinkedFile {
  readonly name: string;
  readonly origins: Origins;
  /** The last text that could be read, and what it holds. */
  readonly text: string;
  readonly content: CameraFile;
  /** Why it cannot be read now. */
  readonly problem: string | undefined;
  readonly canSave: boolean;
  /** Asks the dev server for the file, after making `change` if there is one. */
  request(change?: Omit<SaveRequest, 'name'>): Promise<Edit>;
  /** Takes a version that somebody else wrote, and passes it on to the services. */
  receive(edit: Edit): Promise<void>;
  /** Takes a version that this page wrote. `update` then passes it on. */
  noteSaved(edit: Edit): void;
  /** Passes the file on to the services, and reloads the page if they cannot have all of it. */
  update(mayReload: boolean): Promise<void>;
}

export interface LinkedService {
  readonly links: readonly { readonly file: LinkedFile; readonly taken: Taken }[];
  /** Each file's entries now, with the service's share of them. */
  readonly contents: { taken: Taken; content: Tables }[];
  readonly trouble: Trouble | undefined;
  /** Brings the files' changes into the service, whole or not at all. */
  sync(): Promise<void>;
  /** The entries that the game would start with, if its files gave it `bases`. */
  afterReload(bases: Tables[]): Tables;
  /** Rejects if the game could not start with these entries. */
  tryStarting(tables: Tables): Promise<void>;
}
