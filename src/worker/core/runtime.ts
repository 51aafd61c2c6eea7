import type { EngineConfig, WireEvent } from '../../../shared/protocol.js';
import { BlockPool } from './block/pool.js';
import type { Library } from './compile/library.js';
import { Outbox } from './outbox.js';
import { TargetTable } from './targets.js';
import type { WorldHost } from './world-host.js';

/** What all the views, cameras and blends of one engine share. */
export class Runtime {
  readonly library: Library;
  readonly contexts: readonly string[];
  readonly realTime: readonly string[];
  readonly pool: BlockPool = new BlockPool();
  readonly targets: TargetTable = new TargetTable();
  readonly world: WorldHost | null;
  readonly outbox: Outbox = new Outbox();
  /** The number of the frame being evaluated. */
  frame = 0;

  constructor(library: Library, { contexts, realTime = [] }: EngineConfig) {
    this.contexts = contexts;
    this.realTime = realTime;
    this.library = library;
    this.world = library.createWorld?.() ?? null;
  }

  emit(event: Omit<WireEvent, 'frame'>): void {
    this.outbox.add({ ...event, frame: this.frame });
  }
}
