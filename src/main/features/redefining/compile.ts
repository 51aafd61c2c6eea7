// Has the engine compile what differs in a new set of definitions. Nothing that is running changes here.

import { checkKeys, checkName, checkRecord, own } from '../../../../shared/errors.js';
import { checkLimit, LIMITS } from '../../../../shared/limits.js';
import type { EngineConfig, Settings } from '../../../../shared/protocol.js';
import type { KnownType } from '../../core/camera-types.js';
import { checkContexts } from '../../core/contexts.js';
import type { Core } from '../../core/core.js';
import type { Stage } from '../../core/link/staging.js';
import { copyCamera, copyPlainData } from '../../core/plain-data.js';
import { keysOf, same } from '../../core/same.js';
import { NAMED_SECTIONS, WHOLE_SECTIONS, type Compiled } from './index.js';

export interface Staged {
  readonly id: number;
  readonly stage?: Stage;
}

export interface Compilation extends Compiled {
  /** Only if the engine needs new ones. */
  readonly settings?: Required<Staged>;
}

/**
 * Whatever has not changed is the same object in the result as in `before`.
 * @param staged Gains all that the engine has been given, even if this rejects.
 */
export async function compile(core: Core, before: Compiled, next: unknown, staged: Staged[]): Promise<Compilation> {
  const given = checkKeys(next, [...NAMED_SECTIONS, ...WHOLE_SECTIONS], 'definitions', 'there is no such section');
  const config = configOf(given, before.config);
  const cameraCopies = entriesOf(given.cameras, 'cameras').map(([name, definition]) => {
    const old = before.cameras.get(name)?.definition;
    return [name, same(old, definition) ? old : copyCamera(definition, `cameras.${name}`, config.stored)] as const;
  });

  const cameras = new Map<string, KnownType>();
  for (const [name, definition] of cameraCopies) {
    const old = before.cameras.get(name);
    const type = old && old.definition === definition ? old : await core.types.compile(name, definition);
    if (type !== old) staged.push(type);
    cameras.set(name, type);
  }
  const patches = new Map<string, KnownType>();
  for (const [name, definition] of entriesOf(config.patches, 'patches')) {
    const kept = own((before.config.patches ?? {}) as Record<string, unknown>, name) === definition;
    const type = kept ? before.patches.get(name)! : await compilePatch(core, name, definition);
    if (!kept) staged.push(type);
    patches.set(name, type);
  }

  // A blend names cameras, so the table is checked again when one has gone.
  const keys = ['contexts', 'realTime', 'lens', 'blends', 'patches'] as const;
  const lostCamera = [...before.cameras.keys()].some((name) => !cameras.has(name));
  if (!lostCamera && keys.every((key) => config[key] === before.config[key])) return { config, cameras, patches };
  const { contexts, realTime, lens, blends } = config;
  const patchIds = Array.from(patches.values(), ({ id }) => id);
  const settings: Settings = { contexts, realTime, lens, blends, cameras: [...cameras.keys()], patches: patchIds };
  const id = core.types.nextId();
  const stage: Stage = ({ control }) => control.defineSettings(settings, id);
  await core.link.stage(stage);
  staged.push({ id, stage });
  return { config, cameras, patches, settings: { id, stage } };
}

function configOf(given: Record<string, unknown>, old: EngineConfig): EngineConfig {
  const keep = <T>(before: T, now: T): T => (same(before, now) ? before : now);
  const copy = (before: unknown, now: unknown, path: string): unknown =>
    same(before, now) ? before : copyPlainData(now, path);
  const copyEach = (key: 'patches' | 'sequences' | 'selections'): unknown => {
    const [before, now] = [old[key] as Record<string, unknown> | undefined, given[key]];
    if (now === undefined || same(before, now)) return now && before;
    const entries = Object.entries(checkRecord(now, key));
    return Object.fromEntries(
      entries.map(([name, each]) => [name, copy(own(before ?? {}, name), each, `${key}.${name}`)]),
    );
  };
  const { contexts, realTime } = checkContexts(given.contexts, given.clocks);
  return {
    ...old,
    contexts: keep(old.contexts, contexts),
    realTime: keep(old.realTime, realTime),
    lens: copy(old.lens, given.lens, 'lens'),
    blends: copy(old.blends, given.blends, 'blends'),
    patches: copyEach('patches'),
    sequences: copyEach('sequences'),
    selections: copyEach('selections'),
  };
}

function entriesOf(section: unknown, path: string): [string, unknown][] {
  const record = checkRecord(section ?? {}, path);
  const names = keysOf(record);
  checkLimit('cameraTypes', names.length, path);
  return names.map((name) => [checkName(name, path), record[name]]);
}

function compilePatch({ sender, types }: Core, name: string, definition: unknown): Promise<KnownType> {
  sender.require('patches', `patches.${name}`);
  // The patches of the start have the ids from -1 down.
  const id = -LIMITS.cameraTypes - types.nextId();
  return types.stage(definition, ({ control }, places) => control.definePatch(name, definition, id, places));
}
