// The table of calls. A call is a command that travels with a frame as JSON, keeps its order, and never merges. Its row
// gives both threads its type. The main thread sends it with `Sender.send`, which goes by the row, and the engine or a
// feature's `calls` handles it under the same name.

import type { AddCollider, OwnParts, RemoveCollider } from './colliders.js';
import type { ManagerStart, Steer } from './directing.js';
import { mismatch } from './errors.js';
import type { FeatureName } from './features.js';
import { checkImpulse, type ImpulseSpec } from './impulse.js';
import type { LayerStart } from './layers.js';
import type { PreviewSteps } from './preview.js';
import type { Activation, RestorePlan, Retype } from './protocol.js';
import type { TransitionSpec } from './transition-spec.js';

export interface Row<Args> {
  /** The feature that handles it. The main thread refuses the call if the worker does not have that feature. */
  readonly feature?: FeatureName;
  /** Whether it goes to every view, instead of one. */
  readonly everyView?: true;
  /** Whether it only keeps the books. Such a call cannot be refused, so it does not count toward the limit on calls. */
  readonly bookkeeping?: true;
  /**
   * Checks a call whose arguments are plain data, with no ids in them, and returns a copy with the defaults. A call that
   * has this is recorded and replayed as it is, with no further code.
   */
  readonly check?: (given: Record<string, unknown>) => Args;
}

const row = <Args = unknown>(settings: Row<Args> = {}): Row<Args> => settings;

export const CALLS = {
  activate: row<Activation>(),
  pop: row<{ context?: string; transition?: TransitionSpec }>(),
  /** Starts to send back a variable or an output of a camera. */
  watch: row<{ handle: number; watch: number; name: string }>(),
  retype: row<Retype>({ bookkeeping: true }),
  /** Puts staged settings in force, if it has their id, and gives cameras and patches other types or other values. */
  redefine: row<{ id: number; settings?: number; retypes: Retype[] }>({ bookkeeping: true }),
  /** Forgets a type, or settings. */
  dropType: row<{ type: number }>({ bookkeeping: true }),
  /** A target's fixed step, or 0; the target that it rides, or 0; and where that one is as it boards. */
  describeTarget: row<{ target: number; step: number; platform: number; seat: number[] | null }>({ bookkeeping: true }),
  release: row<{ target: number }>({ bookkeeping: true }),
  addView: row({ bookkeeping: true }),
  removeView: row({ bookkeeping: true }),
  /** This and `save` are answered by an event with the same ticket. */
  inspect: row<{ ticket: number }>({ bookkeeping: true }),

  save: row<{ ticket: number }>({ feature: 'saving', bookkeeping: true }),
  restore: row<RestorePlan>({ feature: 'saving', bookkeeping: true }),

  addCollider: row<AddCollider>({ feature: 'collision', bookkeeping: true }),
  removeCollider: row<RemoveCollider>({ feature: 'collision', bookkeeping: true }),
  ownParts: row<OwnParts>({ feature: 'collision', bookkeeping: true }),

  addLayer: row<LayerStart>({ feature: 'layers' }),
  removeLayer: row<{ handle: number }>({ feature: 'layers', everyView: true, bookkeeping: true }),

  select: row<ManagerStart>({ feature: 'selection' }),
  playSequence: row<ManagerStart>({ feature: 'sequences' }),
  /** A method of a selection or a sequence, which is named by the handle of its first camera. */
  steer: row<{ handle: number; steer: Steer }>({ feature: 'directing' }),
  /** Gives one of them another spec and other cameras. A camera whose handle it already has is kept. */
  revise: row<ManagerStart & { handle: number }>({ feature: 'directing', bookkeeping: true }),

  preview: row<PreviewSteps>({ feature: 'inspection', bookkeeping: true }),

  impulse: row<{ options: ImpulseSpec }>({
    feature: 'shake',
    everyView: true,
    check: ({ options }) => ({ options: checkImpulse(options, 'impulse: options') }),
  }),
  setShakeScale: row<{ scale: number }>({
    feature: 'shake',
    check: ({ scale }) =>
      typeof scale === 'number' && scale >= 0 && scale < Infinity
        ? { scale }
        : mismatch('setShakeScale', 'a finite number, 0 or more', scale),
  }),
};

export type CallName = keyof typeof CALLS;

/** A call as it travels: its name, and the arguments of its row. */
export type Call<Name extends CallName = CallName> = {
  [Each in Name]: { call: Each } & ((typeof CALLS)[Each] extends Row<infer Args> ? Args : never);
}[Name];

/** Handlers for some of the calls, by name. `Extra` is what each gets after its call. */
export type CallHandlers<Extra extends unknown[] = []> = {
  readonly [Name in CallName]?: (call: Call<Name>, ...extra: Extra) => void;
};
