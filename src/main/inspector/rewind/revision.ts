// Fits a stretch's recorded calls to other definitions than it was played under.

import { isRecord, own } from '../../../../shared/errors.js';
import type { CameraDefinition } from '../../../../shared/definition.js';
import { checkValue, NO_TARGETS } from '../../../../shared/values.js';
import type { Definitions } from '../../core/definitions.js';
import type { Player } from '../../features/saving/player.js';
import type { RecordedCall } from '../../features/saving/recording-format.js';
import { same } from '../../core/same.js';
import type { Owner } from '../document/written.js';
import type { Hold } from '../model/holds.js';

type Fields = Record<string, unknown>;

export class Revision {
  /** The edited definitions, and those of the stretch that they lack, such as a camera that has been deleted since. */
  readonly definitions: Definitions;
  readonly #recorded: Definitions;
  readonly #edited: Definitions;
  readonly #holds: readonly Hold[];

  /** @param recorded Every definition that the stretch uses, each as it first was. */
  constructor(recorded: Definitions, edited: Definitions, holds: readonly Hold[] = []) {
    this.definitions = overlay(recorded, edited);
    this.#recorded = recorded;
    this.#edited = edited;
    this.#holds = holds;
  }

  /** Returns the call to make in the place of a recorded one, if any. */
  revise(call: RecordedCall, player: Player): RecordedCall | undefined {
    switch (call.call) {
      case 'define':
        return own(this.#edited.cameras, call.camera) ? undefined : call;
      case 'set': {
        const type = player.instance(call.instance)?.type;
        // A patch's id is negative.
        return type && this.#holdOn({ kind: type.id < 0 ? 'patch' : 'camera', name: type.name }, call.param)
          ? undefined
          : call;
      }
      case 'activate':
        return { ...call, options: this.#fit({ kind: 'camera', name: call.camera }, call.options) };
      case 'addLayer':
        if (call.kind !== 'patch') return call;
        return { ...call, options: this.#fit({ kind: 'patch', name: call.name }, call.options as Fields) };
      case 'select':
      case 'playSequence': {
        const list = call.call === 'select' ? 'rules' : 'shots';
        const entries = (call.options[list] as Fields[]).map((entry) =>
          this.#fit({ kind: 'camera', name: entry.camera as string }, entry),
        );
        return { ...call, options: { ...call.options, [list]: entries } };
      }
      case 'restore':
        return { ...call, snapshot: this.#fitSnapshot(call.snapshot as Fields, call.onlyGiven) };
      default:
        return call;
    }
  }

  #definitionOf({ kind, name }: Owner, within = this.definitions): CameraDefinition | undefined {
    return own<CameraDefinition>((kind === 'camera' ? within.cameras : within.patches) ?? {}, name);
  }

  #holdOn({ kind, name }: Owner, param: string): Hold | undefined {
    return this.#holds.find((hold) => hold.kind === kind && hold.name === name && hold.param === param);
  }

  /** Leaves out the values that nothing takes any more, and puts in the held ones. */
  #fit(owner: Owner, options: Fields): Fields {
    const definition = this.#definitionOf(owner);
    if (!definition) return options;
    const fitted = { ...options };
    for (const key of ['params', 'variables'] as const) {
      if (!isRecord(options[key])) continue;
      const kept = Object.entries(options[key]).filter(([name]) => own(definition[key] ?? {}, name));
      const held = key === 'params' ? this.#heldBy(owner).map(({ param, value }) => [param, value]) : [];
      fitted[key] = Object.fromEntries([...kept, ...held]);
    }
    return fitted;
  }

  #heldBy(owner: Owner): Hold[] {
    return Object.keys(this.#definitionOf(owner)?.params ?? {}).flatMap((param) => this.#holdOn(owner, param) ?? []);
  }

  #fitSnapshot(snapshot: Fields, onlyGiven = false): Fields {
    const fit = (owner: Owner, stored: Fields): Fields => {
      const [was, is] = [this.#definitionOf(owner, this.#recorded), this.#definitionOf(owner, this.#edited)];
      if (!is) return stored;
      // Other snapshots store a default as they do a given value, so one that equals the default is taken for it.
      const given = Object.entries(stored.params as Record<string, [type: string, value: unknown]>).filter(
        ([name, [, value]]) => onlyGiven || !same([value].flat(), [own(was?.params ?? {}, name)?.default].flat()),
      );
      const held = this.#heldBy(owner).map(({ param, value }) => {
        const { type, options } = is.params![param];
        const checked = checkValue({ type, options }, value, param, NO_TARGETS);
        return [param, [type, typeof checked === 'number' ? [checked] : checked]];
      });
      const definition = same(was, is) ? stored.definition : undefined;
      return { ...stored, definition, params: Object.fromEntries([...given, ...held]) };
    };
    const views = (snapshot.views as { cameras: Fields[]; layers?: Fields[] }[]).map((view) => ({
      ...view,
      cameras: view.cameras.map((each) => fit({ kind: 'camera', name: each.camera as string }, each)),
      layers: view.layers?.map((each) => (each.kind === 'patch' ? fit(each as unknown as Owner, each) : each)),
    }));
    return { ...snapshot, views };
  }
}

/** Returns `edited`, with what only `recorded` has. The base context stays the stretch's, since it cannot change. */
export function overlay(recorded: Definitions, edited: Definitions): Definitions {
  const [before, now] = [recorded, edited].map(({ contexts = ['gameplay'] }) => contexts);
  const isEdited = (camera: string): boolean => Object.hasOwn(edited.cameras, camera);
  const clocks = Object.entries(recorded.clocks ?? {}).filter(([context]) => !now.includes(context));
  const blends = recorded.blends?.filter(({ from, to }) => !isEdited(from) || !isEdited(to)) ?? [];
  return {
    ...edited,
    contexts: [...new Set([...before, ...now])],
    clocks: { ...Object.fromEntries(clocks), ...edited.clocks },
    cameras: { ...recorded.cameras, ...edited.cameras },
    patches: { ...recorded.patches, ...edited.patches },
    blends: [...blends, ...(edited.blends ?? [])],
  };
}
