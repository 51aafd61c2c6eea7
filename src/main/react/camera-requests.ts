// Decides which of the mounted `useCamera` hooks runs its camera in each context.

import type { Transition } from '../../../shared/definition.js';
import type { CameraHandle } from '../core/api/handles.js';
import type { CameraService, CameraView } from '../api.js';

/** The request of one mounted `useCamera` to run its camera in a context. */
export interface CameraRequest {
  readonly context: string;
  /** Activates its camera, with the newest parameters. */
  start(): CameraHandle;
  fail(error: unknown): void;
}

/** Gives each context to the newest request that names it, and hands it back when that one is removed. */
export class CameraRequests {
  /** The name of the bottom context, which is never popped. */
  readonly base: string;
  readonly #view: CameraView;
  #requests: CameraRequest[] = [];
  #holds = 0;
  readonly #removed: { request: CameraRequest; exit: Transition | undefined }[] = [];
  readonly #running = new Map<string, { request: CameraRequest; handle: CameraHandle }>();

  constructor(cameras: CameraService, view: CameraView, base: string) {
    this.base = base;
    this.#view = view;
    const stop = cameras.on('popped', ({ context, handle }) => {
      if (!view.alive) stop();
      if (this.#running.get(context)?.handle === handle) this.#running.delete(context);
    });
  }

  add(request: CameraRequest): void {
    this.#start(request);
    this.#requests.push(request);
  }

  remove(request: CameraRequest, exit: Transition | undefined): void {
    this.#requests = this.#requests.filter((other) => other !== request);
    this.#removed.push({ request, exit });
    this.#handOverSoon();
  }

  /**
   * Puts off every hand-over until the returned function is called. A `useCamera` that has just mounted starts a commit
   * later, and may take over from one that has just left.
   */
  hold(): () => void {
    this.#holds++;
    return () => {
      this.#holds--;
      this.#handOverSoon();
    };
  }

  /** Hands over the contexts of the removed requests, once the commit's other effects have run. */
  #handOverSoon(): void {
    queueMicrotask(() => {
      if (this.#holds === 0) for (const { request, exit } of this.#removed.splice(0)) this.#handOver(request, exit);
    });
  }

  /** Restarts the previous request for the context, or pops the context if there is none. */
  #handOver(request: CameraRequest, transition: Transition | undefined): void {
    const { context } = request;
    const running = this.#running.get(context);
    if (running?.request !== request) return;
    this.#running.delete(context);
    if (!running.handle.alive) return;
    const successor = this.#requests.findLast((other) => other.context === context);
    try {
      if (successor) this.#start(successor);
      else if (context !== this.base) this.#view.pop({ context, transition });
    } catch (error) {
      (successor ?? request).fail(error);
    }
  }

  #start(request: CameraRequest): void {
    this.#running.set(request.context, { request, handle: request.start() });
  }
}
