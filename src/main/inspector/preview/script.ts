// Turns what is being previewed into the options of `playSequence`.

import { own } from '../../../../shared/errors.js';
import { PREVIEW_CONTEXT } from '../../../../shared/preview.js';
import type { ParamManifest } from '../../../../shared/protocol.js';
import type { Core } from '../../core/core.js';
import type { Definitions } from '../../core/definitions.js';
import { isTarget } from '../common/pin-types.js';
import { durationOf, type Sequence } from '../document/sequence-edits.js';

export interface Showing {
  readonly kind: 'camera' | 'sequence';
  readonly name: string;
}

export interface Script {
  readonly options: object;
  /** Seconds. A lone camera runs for ever. */
  readonly duration: number;
  /** Whether the sequence itself loops. */
  readonly loops: boolean;
  /** Changes whenever the picture might. */
  readonly key: string;
}

/** Seconds added to the last shot, so that the editor decides what happens at the end, and not the engine. */
const OVERTIME = 1e7;

/**
 * Throws if there is nothing of that name, or if a required parameter has no value.
 * @param fill Gives a value for a parameter that the definition leaves to the game.
 */
export function scriptOf(
  core: Core,
  definitions: Definitions,
  { kind, name }: Showing,
  fill: (shape: ParamManifest) => unknown,
): Script {
  const { cameras, sequences = {}, blends, lens } = definitions;
  const lone = own(cameras, name) && { shots: [{ camera: name, duration: 1, transition: 'cut' }] };
  const sequence = (kind === 'camera' ? lone : own(sequences, name)) as Sequence | undefined;
  if (!sequence) throw new Error(`There is no ${kind} "${name}" to preview.`);

  const types = sequence.shots.map(({ camera }) => core.types.find(camera, 'preview'));
  const loops = sequence.loop === true;
  const shots = sequence.shots.map((shot, i) => {
    const params = types[i].params.map((shape) => {
      const value = own(shot.params ?? {}, shape.name) ?? own(sequence.params ?? {}, shape.name) ?? fill(shape);
      // A key sets its parameter before the camera's first tick.
      const given = value ?? (shape.required ? own(shot.keys ?? {}, shape.name)?.[0][1] : undefined);
      if (given === undefined && shape.required) throw new Error(whyMissing(shot.camera, shape));
      return [shape.name, given];
    });
    const overtime = !loops && i === sequence.shots.length - 1 ? OVERTIME : 0;
    return { ...shot, duration: shot.duration + overtime, params: Object.fromEntries(params) };
  });
  return {
    options: { context: PREVIEW_CONTEXT, shots, loop: loops, exit: sequence.exit },
    duration: kind === 'camera' ? Infinity : durationOf(sequence),
    loops,
    key: JSON.stringify([sequence, types.map(({ id }) => id), blends, lens]),
  };
}

function whyMissing(camera: string, { name, type }: ParamManifest): string {
  return isTarget({ type })
    ? `"${camera}" cannot be previewed: it needs a target for "${name}", and the game tracks none.`
    : `"${camera}" cannot be previewed: its parameter "${name}" is required, and has no value.`;
}
