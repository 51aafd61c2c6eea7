import type { WireEvent } from '../../../shared/protocol.js';
import type { BlendStep, WrappedTransition } from './authoring/blend-step.js';
import { NO_WORLD, type World } from './authoring/world.js';
import { BlockPool } from './block/pool.js';
import type { Library } from './compile/library.js';
import { Outbox } from './outbox.js';
import type { Pose } from './pose/pose.js';
import { TargetTable } from './targets.js';
import type { Bow } from './tree/bow.js';

/** What all the views, cameras and blends of one engine share. */
export class Runtime {
  readonly library: Library;
  readonly pool: BlockPool = new BlockPool();
  readonly targets: TargetTable = new TargetTable();
  readonly outbox: Outbox = new Outbox();
  /** What nodes and transitions ask about colliders. A feature provides it when it starts. */
  world: World = NO_WORLD;
  /** Lets that feature bend a blend's route, after its transition has set `pose`. */
  steerBlend: ((bow: Bow, transition: WrappedTransition, pose: Pose, step: BlendStep) => void) | null = null;
  /** The number of the frame being evaluated. */
  frame = 0;
  /** Set when something large has been dropped, which the main thread has to keep until the next capture. */
  captureSoon = false;

  constructor(library: Library) {
    this.library = library;
  }

  /** The names of the service's contexts. */
  get contexts(): readonly string[] {
    return this.library.settings.contexts;
  }

  /** The names of those that run on real time. */
  get realTime(): readonly string[] {
    return this.library.settings.realTime;
  }

  emit(event: Omit<WireEvent, 'frame'>): void {
    this.outbox.add({ ...event, frame: this.frame });
  }
}
