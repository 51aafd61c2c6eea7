// The public types of modifiers.

import type { LayerHandle } from '../layers/api.js';

export interface ModifierOptions {
  /** The type of node to change, such as `'lens'`. */
  node: string;
  /** Values for some of its inputs. */
  inputs: Readonly<Record<string, unknown>>;
  /** It changes the cameras that have any of these tags; all cameras by default. */
  tags?: readonly string[];
  /** On each input the highest wins, and of equals the newest. 0 by default. */
  priority?: number;
  /** Seconds that it takes to blend in, and out once removed. 0.3 by default. */
  duration?: number;
}

export interface ModifierMethods {
  /** Overrides inputs of one node type, on the cameras with a matching tag, now and later, until it is removed. */
  addModifier(options: ModifierOptions): LayerHandle<'modifier'>;
}
