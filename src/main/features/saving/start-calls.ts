// The calls that bring a replay's targets and cameras to the state that a service is in.

import type { SavedState } from '../../../../shared/protocol.js';
import type { Core } from '../../core/core.js';
import type { LiveCamera } from '../../core/live-camera.js';
import { descriptionOf, type Tracked } from '../../core/targets.js';
import { Layers } from '../layers/index.js';
import { captureState } from './capture-state.js';
import type { RecordedCall } from './recording-format.js';
import { snapshotOf } from './snapshot.js';

/**
 * Captures the state as of the last `submit`. The last of the calls is the `restore`.
 * @param ids The numbers by which the recording knows things, if those are not the service's own.
 */
export async function captureCalls(core: Core, ids?: ReadonlyMap<object, number>): Promise<RecordedCall[]> {
  const idOf = (handle: Tracked | LiveCamera | null | undefined, own: number): number =>
    ids ? ((handle && ids.get(handle)) ?? 0) : own;
  const described = core.targets.all
    .filter(({ step, platform }) => step > 0 || platform)
    .map((target) => {
      const call = descriptionOf(target);
      return { ...call, target: idOf(target, target.id), platform: idOf(target.platform, call.platform) };
    });
  const layers = new Map(core.hooks.find(Layers).live);
  const patches = [...layers].flatMap(([handle, { kind, values }]) =>
    kind === 'patch' ? [[handle, values] as const] : [],
  );
  const defaulted = new Map(
    [...core.cameras.byHandle, ...patches].map(([handle, each]) => [handle, defaultedIn(each)]),
  );
  const capture = await captureState(core);
  const { views, viewIds } = capture.state;
  views.forEach((view, i) => {
    dropDefaults(view, defaulted);
    view.why = { arrivals: capture.state.arrivals[i] };
  });
  const stored = new Set(capture.state.targets.map(({ id }) => id));
  const cameras = views.flatMap((view) => view.cameras).filter((each) => !('template' in each));
  return [
    ...described,
    {
      call: 'restore',
      snapshot: snapshotOf(capture, core),
      onlyGiven: true,
      views: viewIds,
      instances: cameras.map(({ handle }) => idOf(capture.cameras.get(handle), handle)),
      layers: views.flatMap((view) => view.layers ?? []).map(({ handle }) => idOf(layers.get(handle)?.values, handle)),
      targets: capture.targets.filter(({ id }) => stored.has(id)).map((each) => [each.id, idOf(each, each.id)]),
    },
  ];
}

/** The names of the parameters that the game has given no value. */
function defaultedIn({ type, activation }: LiveCamera): string[] {
  return type.params.flatMap(({ name }, i) => (activation.params[i] === null ? name : []));
}

/** The engine stores a default as it does a given value. Without it, the parameter goes on following its definition. */
function dropDefaults({ cameras, layers = [] }: SavedState['views'][number], defaulted: Map<number, string[]>): void {
  type Stored = { handle: number; template?: number; params: Record<string, unknown> };
  const all = [...cameras, ...layers] as Stored[];
  // An instance comes before its template, from which it differs where a sequence has keyed it.
  for (const { handle, template, params } of all.toReversed()) {
    const first = all[template!]?.params ?? params;
    for (const name of defaulted.get(handle) ?? [])
      if (JSON.stringify(params[name]) === JSON.stringify(first[name])) Reflect.deleteProperty(params, name);
  }
}
