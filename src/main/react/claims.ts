import type { Transition } from '../../../shared/definition.js';
import type { CameraHandle } from '../core/api/handles.js';
import type { CameraService } from '../api.js';

/** A mounted `useCamera`. */
export interface Claim {
  readonly context: string;
  /** Activates its camera, with the newest parameters. */
  start(): CameraHandle;
  fail(error: unknown): void;
}

/** Gives each context to the newest `useCamera` that names it, and hands it back when that one leaves. */
export class Claims {
  readonly base: string;
  readonly #cameras: CameraService;
  #claims: Claim[] = [];
  #expected = 0;
  readonly #left: { claim: Claim; exit: Transition | undefined }[] = [];
  readonly #running = new Map<string, { claim: Claim; handle: CameraHandle }>();

  constructor(cameras: CameraService, base: string) {
    this.base = base;
    this.#cameras = cameras;
    cameras.on('popped', ({ context, handle }) => {
      if (this.#running.get(context)?.handle === handle) this.#running.delete(context);
    });
  }

  add(claim: Claim): void {
    this.#start(claim);
    this.#claims.push(claim);
  }

  remove(claim: Claim, exit: Transition | undefined): void {
    this.#claims = this.#claims.filter((other) => other !== claim);
    this.#left.push({ claim, exit });
    this.#settleSoon();
  }

  /** Holds back every hand-over until the result is called, since a `useCamera` that has just mounted may take over. */
  expect(): () => void {
    this.#expected++;
    return () => {
      this.#expected--;
      this.#settleSoon();
    };
  }

  /** After the commit's other effects. */
  #settleSoon(): void {
    queueMicrotask(() => {
      if (this.#expected === 0) for (const { claim, exit } of this.#left.splice(0)) this.#handOver(claim, exit);
    });
  }

  #handOver(claim: Claim, transition: Transition | undefined): void {
    const { context } = claim;
    const running = this.#running.get(context);
    if (running?.claim !== claim) return;
    this.#running.delete(context);
    if (!running.handle.alive) return;
    const heir = this.#claims.findLast((other) => other.context === context);
    try {
      if (heir) this.#start(heir);
      else if (context !== this.base) this.#cameras.pop({ context, transition });
    } catch (error) {
      (heir ?? claim).fail(error);
    }
  }

  #start(claim: Claim): void {
    this.#running.set(claim.context, { claim, handle: claim.start() });
  }
}
