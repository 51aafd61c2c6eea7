/** Ends a service's pending promises together, when it is disposed or fails. */
export class Lifespan {
  ended = false;
  readonly #controller = new AbortController();
  readonly #pending = new Set<(reason: unknown) => void>();

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  end(reason: unknown): void {
    if (this.ended) return;
    this.ended = true;
    this.#controller.abort(reason);
    for (const reject of this.#pending) reject(reason);
    this.#pending.clear();
  }

  /** Runs `work`, unless the end has come, and rejects at the end if it is still running. */
  guard<T>(work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      const running = work();
      this.#pending.add(reject);
      void running.then(resolve, reject).finally(() => this.#pending.delete(reject));
      if (this.ended) reject(this.signal.reason);
    });
  }
}
