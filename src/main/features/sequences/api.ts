// The public types of sequences.

import type { KeyDefinition, Transition } from '../../../../shared/definition.js';
import type { Any, CameraDefinitions } from '../../core/api/params.js';
import type { Entry, ManagerHandle, ManagerOptions } from '../directing/api.js';

export interface SequenceOptions<
  Cameras extends CameraDefinitions = Any,
  Context extends string = string,
> extends ManagerOptions {
  shots: readonly (Entry<Cameras> & {
    /** Seconds, from the start of its transition to the start of the next shot's. */
    duration: number;
    transition?: Transition;
    /** For each parameter: seconds into the shot, a value, and how that is reached from the key before. */
    keys?: Readonly<Record<string, readonly KeyDefinition[]>>;
  })[];
  /** Any but the base. It is popped at the end. */
  context: Context;
  loop?: boolean;
  /** The transition of that pop. */
  exit?: Transition;
}

export interface SequenceHandle extends ManagerHandle {
  /** Seconds, as of the last `read`. */
  readonly time: number;
  readonly duration: number;
  /** Resolves in a `read` or `settled`. It is `'interrupted'` if the game pops its context or starts a camera there. */
  readonly finished: Promise<'finished' | 'skipped' | 'interrupted'>;
  pause(): void;
  play(): void;
  /** Cuts to a moment. */
  seek(time: number): void;
  /** Ends it now, with its `exit`. */
  skip(): void;
}

export interface SequenceMethods<Cameras extends CameraDefinitions, Context extends string, Name extends string> {
  /** Plays timed shots in a context, and pops it at the end. */
  playSequence(options: SequenceOptions<Cameras, Context>): SequenceHandle;
  /** Plays one of the service's `sequences`. A parameter that none of its cameras has is passed over. */
  playSequence(name: Name, options?: ManagerOptions): SequenceHandle;
}
