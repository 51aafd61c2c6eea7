// What the editor knows of the camera files behind a service. The code that reloads and saves them is loaded only by the
// Vite plugin, under the dev server, and hangs itself on the service.

import type { Definitions } from '../core/definitions.js';
import type { Leftover } from './plan-save.js';

/** It is a registered symbol, because a dev server may load this module twice. */
export const FILES: unique symbol = Symbol.for('dollygrip.files');

/** The definitions with the unsaved edits, and without them. */
export interface Versions {
  readonly value: Definitions;
  readonly saved: Definitions;
}

/** The editor's document. */
export interface Work extends Versions {
  readonly dirty: boolean;
  settled(): Promise<void>;
  markSaved(saved: Definitions): void;
  /** Applies a change that was made to a file. With a label, it is a step of undo. */
  takeIn(next: Versions, label?: string): Promise<void>;
}

/** One value that was changed both in the editor and in a file. A side that has removed it has undefined. */
export interface Clash {
  readonly place: string;
  readonly mine: unknown;
  readonly theirs: unknown;
}

/** Why the service does not have what its files hold. Nothing is saved meanwhile. */
export type Trouble =
  | { readonly kind: 'unreadable' | 'refused'; readonly message: string }
  | { readonly kind: 'conflict'; readonly message: string; readonly clashes: readonly Clash[] };

export interface SaveResult {
  /** The names of the files that were written. */
  readonly written: string[];
  readonly leftovers: Leftover[];
}

/** `mine` and `theirs` settle each clash, and keep all other changes. `discard` drops every unsaved edit. */
export type Choice = 'mine' | 'theirs' | 'discard';

export interface ServiceFiles {
  /** The files that Save can write. There are none for a page of another origin than the dev server's. */
  readonly names: string[];
  readonly trouble: Trouble | undefined;
  /** Why the page must be reloaded to match its files, if that has been put off for the sake of unsaved work. */
  readonly reloadReason: string | undefined;
  /** The editor sets this, so that an edit to a file is merged with its own. */
  work: Work | undefined;
  /** Resolves to undefined if there is trouble. */
  save(): Promise<SaveResult | undefined>;
  /** Tries again to take what the files hold. Undo takes a choice back. */
  catchUp(choice?: Choice): Promise<void>;
}

export function filesOf(service: object): ServiceFiles | undefined {
  return (service as { [FILES]?: ServiceFiles })[FILES];
}
