import type { Arrival } from '../../../../shared/inspection.js';
import type { Runtime } from '../runtime.js';
import type { Camera } from './camera.js';
import { History } from './history.js';
import { Reference, type Tree } from './tree.js';

/** Owns the tree of one context on the stack. A context that is pushed again gets a new Director. */
export class Director {
  readonly view: number;
  readonly context: string;
  /** The context's place in the service's list. */
  readonly index: number;
  /** Whether the context runs by the `realDt` of each frame, and so moves while the game is paused. */
  readonly realTime: boolean;
  root: Tree | null = null;
  /** The camera that the tree is heading for: its rightmost leaf. */
  running: Camera | null = null;
  /** How that camera came, unless by a restore. */
  arrival: Arrival | undefined;
  readonly history: History = new History();

  constructor(view: number, { contexts, realTime }: Runtime, index: number) {
    this.index = index;
    this.view = view;
    this.context = contexts[index];
    this.realTime = realTime.includes(this.context);
  }

  /**
   * Gives the screen to `next`, which inherits the last two poses. Returns a reference that takes over the whole tree;
   * this Director keeps only its running camera.
   */
  handOver(next: Director): Reference | null {
    const root = this.root;
    this.root = this.running;
    next.history.copy(this.history);
    return root && new Reference(this, root);
  }
}
