// All that the service knows of camera files. A definition that came from a file carries a hidden mark, through which
// the file is told whether the definition compiled. The code that reads files stays out of a game that has none.

/** The key of the mark. It is a registered symbol, because a dev server may load this module twice. */
export const SOURCE: unique symbol = Symbol.for('dollygrip.source');

export interface Source {
  /** Returns the error with its line and column, or undefined if the mistake is not in this file. */
  explain(error: unknown, options: object): Error | undefined;
  /**
   * Hears of each service that has started with definitions from this file, and brings it up to date. Hot reloading
   * sets it.
   * @param start `createCameraService`.
   */
  started?(service: unknown, options: object, start: unknown): Promise<void> | undefined;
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
    async (result) => {
      if (start) await Promise.all(sources.map(async (source) => source.started?.(result, options, start)));
      return result;
    },
    (error: unknown) => {
      throw sources.map((source) => source.explain(error, options)).find(Boolean) ?? error;
    },
  );
}
