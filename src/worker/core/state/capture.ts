// A capture is the engine's whole state between two packets. A new worker that is given one, and then the packets that
// came after it, goes on exactly as the lost worker would have. Each view is stored as in a snapshot. The rest is what a
// snapshot leaves to the game that restores it: ids, targets, watches, the features' own state, and what has been reported already.

import type { Arrival, Channels, EventMark, SavedState } from '../../../../shared/protocol.js';
import { CAPTURE_HEADER, CAPTURE_SIZE } from '../../../../shared/records.js';
import { WordReader, type Resumable, type Words } from '../../../../shared/words.js';
import type { CameraType } from '../compile/camera-type.js';
import type { Engine } from '../engine.js';
import type { View } from '../view.js';
import type { CapturedWatch } from '../watches.js';
import type { Camera } from '../tree/camera.js';
import { loadView } from './load-view.js';
import { saveView } from './save-view.js';

interface CapturedView {
  id: number;
  stored: SavedState['views'][number];
  /** For each stored camera: the id of its type, and how far its start has got. */
  types: number[];
  startsDone: number[];
  cuts: number;
  /** For an inspector: how the camera of each context came, and then how each blend did. */
  arrivals: (Arrival | null)[];
}

interface Captured {
  /** The id of the settings in force. */
  settings: number;
  views: CapturedView[];
  /** Types that a later `define` has replaced, and that live cameras still use. The main thread has let go of them. */
  replaced: [name: string, definition: unknown, id: number, places: Channels][];
  /** The ids of the types that have no skipped step left to report. */
  reported: number[];
  watches: CapturedWatch[];
}

const camerasOf = ({ templates, stack }: View): Camera[] => [...templates, ...stack.cameras];
const partsOf = ({ rest, hooks }: View): Partial<Resumable>[] => [rest, ...hooks];
export const arrivingIn = ({ stack }: View): { arrival: Arrival | undefined }[] => [
  ...stack.directors,
  ...stack.blends,
];

/** Replaces the contents of `words` by a capture. */
export function capture(engine: Engine, words: Words): void {
  const { runtime, views } = engine;
  const { library } = runtime;
  const inUse = new Set(views.flatMap(camerasOf).map(({ type }) => type));
  const replaced = [...inUse].filter(({ manifest }) => !library.cameras.has(manifest.id));
  const isReported = ({ skipped }: CameraType): boolean => skipped.length === 0;

  words.length = 0;
  words.push(0, engine.result.evaluated, runtime.frame);
  words.appendJson({
    settings: library.settings.id,
    views: views.map((view) => captureView(view)),
    replaced: replaced.map((type) => [
      type.manifest.name,
      library.definitions.get(type),
      type.manifest.id,
      type.manifest.channels,
    ]),
    reported: [...library.cameras.values(), ...replaced].filter(isReported).map(({ manifest }) => manifest.id),
    watches: engine.watches.capture(),
  } satisfies Captured);
  for (const part of [runtime.targets, ...engine.hooks, ...views.flatMap(partsOf)]) part.capture?.(words);
  words.data[CAPTURE_SIZE] = words.length;
}

/** Gives a new engine the state in a capture. Its camera types and colliders must have been staged again. */
export function resume(engine: Engine, words: Float64Array): void {
  const { runtime } = engine;
  const { library, outbox } = runtime;
  const reader = new WordReader(words);
  const [, evaluated, frame] = reader.take(CAPTURE_HEADER);
  const { settings, views, replaced, reported, watches } = reader.json() as Captured;
  engine.result.evaluated = evaluated;
  runtime.frame = frame | 0;
  // Putting the cameras back raises the events of a restore, which are no news to the game.
  outbox.heard = { packet: evaluated, index: Infinity } satisfies EventMark;

  if (settings !== 0) library.useSettings(settings);
  for (const [name, definition, id, places] of replaced) library.define(name, definition, id, true, places);
  for (const id of reported) library.cameras.get(id)?.skipped.splice(0);
  for (const part of [runtime.targets, ...engine.hooks]) part.resume?.(reader);
  for (const captured of views) {
    const view = engine.view(captured.id);
    resumeView(view, captured);
    for (const part of partsOf(view)) part.resume?.(reader);
  }
  for (const [, , id] of replaced) library.cameras.delete(id);
  engine.watches.resume(watches, engine.handles);
}

function captureView(view: View): CapturedView {
  return {
    id: view.id,
    stored: saveView(view, new Set()),
    types: camerasOf(view).map(({ type }) => type.manifest.id),
    startsDone: camerasOf(view).map(({ rig }) => rig.startsDone),
    cuts: view.cuts,
    arrivals: arrivingIn(view).map(({ arrival }) => arrival ?? null),
  };
}

function resumeView(view: View, { stored, types, startsDone, cuts, arrivals }: CapturedView): void {
  const instances = stored.cameras.map(({ handle }, i) => ({ handle, type: types[i] }));
  const { loaded, install } = loadView(view, { stored, path: 'capture', instances, map: (id) => id });
  install();
  loaded.cameras.forEach(({ rig }, i) => (rig.startsDone = startsDone[i]));
  view.cuts = cuts;
  arrivingIn(view).forEach((each, i) => (each.arrival = arrivals[i] ?? undefined));
}
