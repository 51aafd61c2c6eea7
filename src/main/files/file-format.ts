// The shape of a camera file, shared by its reader, its writer, its schema and the Vite plugin.

import type { CameraServiceOptions } from '../api.js';

export const FORMAT = 'dollygrip-cameras';
export const VERSION = 1;

/** The options that a file holds, in the order in which it is written. */
export const SECTIONS = ['contexts', 'clocks', 'lens', 'cameras', 'blends', 'patches'] as const;

/** What a definition file holds: options for `createCameraService`. */
export type CameraFile = Pick<CameraServiceOptions, (typeof SECTIONS)[number]> &
  Required<Pick<CameraServiceOptions, 'cameras'>>;

/** What the dev server sends the page: a file's text, or else why it cannot be read. */
export interface Edit {
  readonly name: string;
  readonly text?: string;
  readonly problem?: string;
}
