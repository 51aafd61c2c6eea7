// Remembers what the engine has been given outside the stream of frames, so that a new worker can be given it too.

import type { Transport } from '../transport/transport.js';

/** Gives a worker something that packets refer to by id, such as a camera type or a collider. */
export type Stage = (transport: Transport, lost: AbortSignal) => Promise<unknown>;

/**
 * What a new worker must be given before it can take up a capture and evaluate the frames since. A thing that the game
 * has dropped stays here until a capture has been made after the frame that carried the drop.
 */
export class Staging {
  readonly #all = new Set<Stage>();
  /** Oldest first. */
  readonly #dropped: { stage: Stage; frame: number }[] = [];

  add(stage: Stage): void {
    this.#all.add(stage);
  }

  /** @param frame The frame that tells the engine to drop it. */
  drop(stage: Stage, frame: number): void {
    this.#dropped.push({ stage, frame });
  }

  /** No worker will evaluate this frame again, or any before it. */
  forgetUpTo(frame: number): void {
    const dropped = this.#dropped;
    while (dropped.length > 0 && dropped[0].frame <= frame) this.#all.delete(dropped.shift()!.stage);
  }

  async restage(transport: Transport, lost: AbortSignal): Promise<void> {
    for (const stage of this.#all) await stage(transport, lost);
  }
}
