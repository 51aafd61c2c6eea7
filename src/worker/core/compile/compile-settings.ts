// Compiles the default lens and the table of blends.

import { checkKeys, checkList, describe, fail, unknownName } from '../../../../shared/errors.js';
import type { Settings } from '../../../../shared/protocol.js';
import { checkTransition, type TransitionInputs, type TransitionSpec } from '../../../../shared/transition-spec.js';
import { checkValue, NO_TARGETS } from '../../../../shared/values.js';
import { LENS_BOUNDS } from '../pose/lens-bounds.js';
import { Pose } from '../pose/pose.js';

export interface CompiledSettings {
  /** It is 0 for those of the start. */
  readonly id: number;
  /** The names of the service's contexts, and of those that run on real time. */
  readonly contexts: readonly string[];
  readonly realTime: readonly string[];
  /** The default lens, at the origin. `lens` is the same as text, by which to tell a change. */
  readonly defaultPose: Pose;
  readonly lens: string;
  /** By `pairKey`. */
  readonly blends: ReadonlyMap<string, TransitionSpec>;
  /** The ids of the patches' types. Those of the start list none, since a feature compiles them later. */
  readonly patches: readonly number[];
}

export function compileSettings(settings: Settings, id: number, transitions: TransitionInputs): CompiledSettings {
  const { contexts, realTime = [], cameras, patches } = settings;
  const defaultPose = poseOf(settings.lens ?? {});
  const { fov, near, far, ownNear, ownFar } = defaultPose;
  const blends = blendsOf(settings.blends ?? [], cameras, transitions);
  return { id, contexts, realTime, defaultPose, lens: String([fov, near, far, ownNear, ownFar]), blends, patches };
}

export function pairKey(from: string, to: string): string {
  return JSON.stringify([from, to]);
}

function poseOf(value: unknown): Pose {
  const lens = checkKeys(value, ['fov', 'near', 'far'], 'lens');
  const pose = new Pose();
  for (const key of ['fov', 'near', 'far'] as const) {
    if (lens[key] === undefined) continue;
    pose[key] = checkValue({ type: 'number', ...LENS_BOUNDS[key] }, lens[key], `lens.${key}`, NO_TARGETS) as number;
  }
  if (lens.near !== undefined) pose.ownNear = 0;
  if (lens.far !== undefined) pose.ownFar = 0;
  if (pose.far <= pose.near) fail('lens.far', `must be beyond the near plane, which is at ${pose.near}`);
  return pose;
}

function blendsOf(list: unknown, names: string[], transitions: TransitionInputs): Map<string, TransitionSpec> {
  const blends = new Map<string, TransitionSpec>();
  checkList(list, 'blends').forEach((value, i) => {
    const path = `blends[${i}]`;
    const blend = checkKeys(value, ['from', 'to', 'transition'], path);
    const [from, to] = (['from', 'to'] as const).map((end) => {
      const name = blend[end] as string;
      return names.includes(name)
        ? name
        : unknownName(`${path}.${end}`, `there is no camera ${describe(name)}`, name, names);
    });
    if (blends.has(pairKey(from, to))) fail(path, `there is already a blend from "${from}" to "${to}"`);
    blends.set(pairKey(from, to), checkTransition(blend.transition, transitions, `${path}.transition`, NO_TARGETS));
  });
  return blends;
}
