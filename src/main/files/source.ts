// All that the service knows of files: a definition may carry a mark, through which its file hears what became of it.

import type { CameraService, CameraServiceOptions } from '../api.js';

/** Registered, because a dev server may load this module twice. */
export const SOURCE: unique symbol = Symbol.for('dollygrip.source');

export type Start = (options: CameraServiceOptions) => Promise<CameraService>;

export interface Source {
  /** The error with its place in the file, if the mistake is there. */
  explain(error: unknown, options: object): Error | undefined;
  started?(service: CameraService, options: CameraServiceOptions, start: Start): void;
}

/**
 * Passes on the outcome of compiling `options`, with a mistake's line and column if it comes from a file.
 * @param start `createCameraService`, if `work` gives a new service.
 */
export function tellFiles<Result>(options: object, work: Promise<Result>, start?: unknown): Promise<Result> {
  const parts = Object.values(options ?? {}).flatMap((part: object) => [part, ...Object.values(part ?? {})]);
  const sources = [...new Set(parts.flatMap((part?: { [SOURCE]?: Source }) => part?.[SOURCE] ?? []))];
  if (sources.length === 0) return work;
  return work.then(
    (result) => {
      if (start) for (const source of sources) source.started?.(result as CameraService, options, start as Start);
      return result;
    },
    (error: unknown) => {
      throw sources.map((source) => source.explain(error, options)).find(Boolean) ?? error;
    },
  );
}
