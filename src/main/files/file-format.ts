// The shape of a camera file, shared by its reader, its writer, its schema and the Vite plugin.

import type { CameraServiceOptions } from '../api.js';

export const FORMAT = 'dollygrip-cameras';
/** The newest version. Version 2 added `sequences`, `selections` and muted nodes. */
export const VERSION = 2;

/** The options that a file holds, in the order in which it is written. */
export const SECTIONS = [
  'contexts',
  'clocks',
  'lens',
  'cameras',
  'blends',
  'patches',
  'sequences',
  'selections',
] as const;

/** The lowest version that can hold these definitions, so that a file stays open to older releases where it can. */
export function versionFor(definitions: { readonly [Key in (typeof SECTIONS)[number]]?: unknown }): 1 | 2 {
  const { cameras, patches, sequences, selections } = definitions;
  return sequences || selections || hasMute(cameras) || hasMute(patches) ? 2 : 1;
}

function hasMute(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return typeof (value as { mute?: unknown }).mute === 'boolean' || Object.values(value).some(hasMute);
}

/** What a definition file holds: options for `createCameraService`. */
export type CameraFile = Pick<CameraServiceOptions, (typeof SECTIONS)[number]> &
  Required<Pick<CameraServiceOptions, 'cameras'>>;

/** What the dev server sends the page: a file's text, or else why it cannot be read. */
export interface Edit {
  readonly name: string;
  readonly text?: string;
  readonly problem?: string;
  /** When the file was read, on the server's clock. Answers to Save and news of edits may overtake each other. */
  readonly time: number;
}

/** Asks the dev server for a file's text, and with `text`, to replace it first if it is still `before`. */
export interface SaveRequest {
  readonly name: string;
  readonly before?: string;
  readonly text?: string;
}
