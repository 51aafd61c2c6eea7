import type { EngineConfig, WireEvent } from '../../../shared/protocol.js';
import { Words } from '../../../shared/words.js';
import { BlockPool } from '../block/pool.js';
import type { Library } from '../compile/library.js';
import { TargetTable } from './targets.js';
import type { WorldHost } from './world-host.js';

/** What all the views, cameras and blends of one engine share. */
export class Runtime {
  readonly library: Library;
  readonly contexts: readonly string[];
  readonly realTime: readonly string[];
  /** Whether results carry guides and checkpoints. */
  readonly remote: boolean;
  readonly pool: BlockPool = new BlockPool();
  readonly targets: TargetTable = new TargetTable();
  readonly world: WorldHost | null;
  /** Events that the host has yet to send. */
  readonly events: Words = new Words();
  eventCount = 0;
  /** The number of the frame being evaluated. */
  frame = 0;

  constructor(library: Library, { contexts, realTime = [], remote }: EngineConfig) {
    this.contexts = contexts;
    this.realTime = realTime;
    this.remote = remote;
    this.library = library;
    this.world = library.createWorld?.() ?? null;
  }

  emit(event: Omit<WireEvent, 'frame'>): void {
    this.events.appendJson({ ...event, frame: this.frame });
    this.eventCount++;
  }
}
