// All that the service knows of camera files. A definition that came from a file carries a hidden mark, through which
// the file is told whether the definition compiled. The rest of this folder stays out of a game that uses no files.

import type { CameraService, CameraServiceOptions } from '../api.js';

/** The key of the mark. It is a registered symbol, because a dev server may load this module twice. */
export const SOURCE: unique symbol = Symbol.for('dollygrip.source');

/** The type of `createCameraService`. */
export type Start = (options: CameraServiceOptions) => Promise<CameraService>;

export interface Source {
  /** Returns the error with its line and column, or undefined if the mistake is not in this file. */
  explain(error: unknown, options: object): Error | undefined;
  /** Hears of each service that has started with definitions from this file. Hot reloading sets it. */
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
