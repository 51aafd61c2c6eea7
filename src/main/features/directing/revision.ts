// Has a running selection or sequence take a new version of its definition. A rule or a shot that keeps its camera keeps
// its handle, and so the instance that is running.

import type { Rule, SelectionSpec } from '../../../../shared/directing.js';
import { isRecord, own } from '../../../../shared/errors.js';
import type { Value } from '../../../../shared/values.js';
import type { KnownType } from '../../core/camera-types.js';
import type { Core } from '../../core/core.js';
import type { LiveCamera } from '../../core/live-camera.js';
import { carriedValue, retypingOf, type Retyping } from '../../core/retype.js';
import { same } from '../../core/same.js';
import { callOf, checkManager, MANAGER_KINDS, type CheckedManager, type Scope } from './check-manager.js';
import type { LiveManager } from './live-manager.js';
import { chooseValue, givenValue, readNamed, takesGiven, type Naming, type ReadNamed } from './named.js';

type Named = Pick<Naming, 'name' | 'definition'>;

export interface Revision extends CheckedManager {
  readonly manager: LiveManager;
  readonly named?: Named;
  /** For each rule or shot, the handle that it keeps. */
  readonly kept: readonly (LiveCamera | undefined)[];
  /** Those of them whose type or values change. */
  readonly retypings: readonly Retyping[];
  /** The targets that the spec names. */
  readonly held: readonly number[];
}

/**
 * Returns nothing if it is to go on as it was: if its context is another, or if it is a sequence that now needs more
 * than the game gave it. A selection, which has no end to wait for, throws in that case.
 * @param typeOf The type that a live camera is about to have.
 */
export function planRevision(
  core: Core,
  manager: LiveManager,
  named: Named,
  scope: Scope,
  typeOf: (camera: LiveCamera) => KnownType,
): Revision | undefined {
  const { call: kind, spec, cameras } = manager.call;
  const { subject } = spec as SelectionSpec;
  const token = subject === undefined ? undefined : {};
  try {
    const read = readNamed(core, kind, named, scope, [token, (value) => (value === token ? subject! : -1)]);
    if (read.context !== cameras[0].context) return undefined;
    const [olds, news] = [manager.naming!, named].map(({ definition }) => listOf(manager, definition));
    const places = matchEntries(
      olds,
      news,
      (i, j) => typeOf(manager.handles[i]) === read.entries[j].type,
      cameras.length,
    );
    const values = places.map((place, j) => valuesOf(core, manager, read, named, j, place));
    const kept = places.map((place) => manager.handles[place] as LiveCamera | undefined);
    const retypings = kept.flatMap((camera, j) => {
      const { type } = read.entries[j];
      const changes = camera && (camera.type !== type || !same(camera.activation.params, values[j]));
      return changes ? retypingOf(camera, type, values[j]) : [];
    });
    if (kind === 'select') keepSteering(manager, read.spec as SelectionSpec, named, places);
    return { ...callOf(core, kind, read, values), manager, named, kept, retypings, held: subject ? [subject] : [] };
  } catch (error) {
    if (kind === 'select') throw error;
    return undefined;
  }
}

/** The handles that are kept must have their new types by now. */
export function revise(core: Core, { manager, named, call, types, kept, held }: Revision): void {
  if (named) Object.assign(manager.naming!, named);
  const sameHandles = kept.length === manager.handles.length && kept.every((each, i) => each === manager.handles[i]);
  if (sameHandles && same(call.spec, manager.call.spec)) return;
  const view = { id: manager.handles[0].view, alive: true };
  const cameras = call.cameras.map((each, i) => kept[i]?.activation ?? each);
  core.sender.send({ call: 'revise', handle: manager.call.cameras[0].handle, spec: call.spec, cameras }, view.id);
  const handles = cameras.map(
    (each, i) => kept[i] ?? Object.assign(core.cameras.add(view, types[i], each, held), { isTemplate: true }),
  );
  manager.revise({ ...call, cameras }, handles);
}

/**
 * For a replay: gives it the options that the recorded one took.
 * @param keep For each rule or shot, the handle that it is to keep.
 */
export function reviseTo(core: Core, manager: LiveManager, options: unknown, keep: (LiveCamera | undefined)[]): void {
  const held: number[] = [];
  const checked = checkManager(
    core,
    manager.call.call,
    options,
    (value) => held[held.push(core.targets.idOf(value)) - 1],
  );
  const free = new Set(manager.handles);
  const kept = checked.types.map((type, i) => (keep[i]?.type === type && free.delete(keep[i]) ? keep[i] : undefined));
  revise(core, { ...checked, manager, kept, retypings: [], held });
}

const field = (value: unknown, key: string): unknown => (isRecord(value) ? own(value, key) : undefined);

function listOf({ call }: LiveManager, definition: unknown): unknown[] {
  return (field(definition, MANAGER_KINDS[call.call].list) ?? []) as unknown[];
}

/**
 * For each new rule or shot, the place of the old one that it continues, or -1. Among those that `fit`, one that is
 * unchanged comes first, then one in the same place, then any.
 */
function matchEntries(
  olds: unknown[],
  news: unknown[],
  fit: (old: number, now: number) => boolean,
  count: number,
): number[] {
  const free = new Set(Array.from({ length: count }, (_, i) => i));
  const places = news.map(() => -1);
  const tests = [(i: number, j: number) => same(olds[i], news[j]), (i: number, j: number) => i === j, () => true];
  for (const test of tests) {
    for (const j of places.keys()) {
      if (places[j] < 0) places[j] = [...free].find((i) => fit(i, j) && test(i, j)) ?? -1;
      free.delete(places[j]);
    }
  }
  return places;
}

/** The parameters of the rule or shot `index`. A value stays as the game has left it, unless the edit is to that value. */
function valuesOf(
  core: Core,
  manager: LiveManager,
  read: ReadNamed,
  named: Named,
  index: number,
  place: number,
): (Value | null)[] {
  const naming = manager.naming!;
  const { type, path } = read.entries[index];
  const writtenIn = (definition: unknown, at: number, name: string): unknown[] =>
    [listOf(manager, definition)[at], definition].map((each) => field(field(each, 'params'), name));
  const carried = (at: number, k: number): Value | null => carriedValue(manager.handles[at], type, 'params', k);

  return read.written[index].map((param, k) => {
    const { name } = param.shape;
    const unedited =
      place >= 0 && same(writtenIn(naming.definition, place, name), writtenIn(named.definition, index, name));
    let value = unedited ? carried(place, k) : null;
    if (value === null && takesGiven(naming, param)) {
      // A camera that has taken the game's value knows it best: a snapshot keeps that, and the game's own object may change.
      const took = (at: number): boolean =>
        at >= 0 &&
        takesGiven(naming, { ...param, own: (writtenIn(naming.definition, at, name)[0] ?? null) as Value | null });
      for (const at of [place, ...manager.handles.keys()].filter(took)) value ??= carried(at, k);
      value ??= givenValue(core, naming, param, path);
    }
    return chooseValue(param, value, path);
  });
}

/** Keeps the state and the priorities that the game has set, except those that the edit is to. */
function keepSteering(manager: LiveManager, spec: SelectionSpec, named: Named, places: number[]): void {
  const live = manager.call.spec as SelectionSpec;
  const [before, after] = [manager.naming!.definition, named.definition];
  const [olds, news] = [before, after].map((each) => listOf(manager, each));
  if (field(before, 'state') === field(after, 'state')) spec.state = live.state;
  spec.rules.forEach((rule: Rule, j) => {
    const i = places[j];
    if (i >= 0 && field(olds[i], 'priority') === field(news[j], 'priority')) rule.priority = live.rules[i].priority;
  });
}
