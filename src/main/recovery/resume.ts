// Reads the last result's checkpoints, after the worker that wrote them is gone.

import { CHECKPOINT, LIVE_BLEND, RUNNING } from '../../../shared/checkpoint.js';
import type { LayerCall } from '../../../shared/layers.js';
import type { Call } from '../../../shared/protocol.js';
import * as R from '../../../shared/records.js';
import type { Core } from '../core.js';
import type { LiveProgram } from '../directing/live-program.js';
import { layersOf } from '../layers.js';
import type { LiveCamera } from '../live-camera.js';

/** The record and the checkpoint of each view that has been evaluated. */
function viewsOf(result: Float64Array): { record: Float64Array; checkpoint: Float64Array }[] {
  return Array.from({ length: result[R.RESULT_VIEWS] }, (_, view) => {
    const record = result.subarray(R.RESULT_HEADER + view * R.VIEW_WORDS, R.RESULT_HEADER + (view + 1) * R.VIEW_WORDS);
    const at = record[R.VIEW_CHECKPOINT];
    return { record, checkpoint: result.subarray(at, at + result[at + CHECKPOINT.words]) };
  });
}

function runningIn(checkpoint: Float64Array, { cameras }: Core): LiveCamera[] {
  const running: LiveCamera[] = [];
  let at = CHECKPOINT.size + checkpoint[CHECKPOINT.blends] * LIVE_BLEND.size;
  for (; at < checkpoint[CHECKPOINT.shake]; at += checkpoint[at + RUNNING.words]) {
    const camera = cameras.get(checkpoint[at + RUNNING.handle]);
    if (camera) running.push(camera);
  }
  return running;
}

/** The selections and sequences that were running, with their records. */
function programsIn(result: Float64Array, { cameras }: Core): { program: LiveProgram; record: number[] }[] {
  const first = R.RESULT_HEADER + result[R.RESULT_VIEWS] * R.VIEW_WORDS;
  return Array.from({ length: result[R.RESULT_WATCHES] }, (_, i) => first + i * R.WATCH_WORDS).flatMap((at) => {
    const program = cameras.get(result[at])?.program;
    return program ? [{ program, record: [...result.subarray(at + 1, at + R.WATCH_WORDS)] }] : [];
  });
}

function forJson(words: Float64Array): (number | string)[] {
  return Array.from(words, (word) => (Number.isFinite(word) ? word : String(word)));
}

/** Ends what does not start again: the blends, and the cameras that were only being blended from. */
export function reportLosses(core: Core): void {
  const { result } = core.link;
  const frame = result[R.RESULT_FRAME];
  const transitions = Object.keys(core.types.transitions);
  const running = new Set<LiveCamera>();
  for (const { checkpoint } of viewsOf(result)) {
    for (const camera of runningIn(checkpoint, core)) running.add(camera);
    for (let i = 0; i < checkpoint[CHECKPOINT.blends]; i++) {
      const at = CHECKPOINT.size + i * LIVE_BLEND.size;
      const camera = core.cameras.get(checkpoint[at + LIVE_BLEND.handle]);
      const transition = transitions[checkpoint[at + LIVE_BLEND.transition]];
      if (camera) core.report({ type: 'blendFinished', ...camera.identity, frame, transition, interrupted: true });
      // Once is enough, if the next worker fails too.
      checkpoint[at + LIVE_BLEND.handle] = 0;
    }
  }
  const programs = new Set(programsIn(result, core).map(({ program }) => program));
  for (const camera of core.cameras.values()) {
    if (camera.startsAfter >= frame || programs.has(camera.program!)) continue;
    // What an ended program left running starts again as a plain camera.
    if (running.has(camera)) camera.standing = false;
    else core.report({ type: camera.standing ? 'retired' : 'destroyed', ...camera.identity, frame });
  }
}

/** What brings a new worker, which has the definitions and the geometry, to where the last result was. */
export function resumeCalls(core: Core): [view: number, call: Call][] {
  const { result } = core.link;
  const frame = result[R.RESULT_FRAME];
  const calls: [number, Call][] = (core.colliders?.resumeCalls() ?? []).map((call) => [0, call]);
  const programs = programsIn(result, core);
  viewsOf(result).forEach(({ record, checkpoint }) => {
    const view = record[R.VIEW_ID];
    const running = runningIn(checkpoint, core);
    const cameras = running.map((camera) => camera.activationAfter(frame));
    const layers = layersOf(core, view).map(({ values }) => values.activationAfter(frame) as unknown as LayerCall);
    calls.push([
      view,
      { call: 'resume', frame, record: forJson(record), checkpoint: forJson(checkpoint), cameras, layers },
    ]);
    for (const { program, record: state } of programs) {
      const { handles } = program;
      if (handles[0].view !== view) continue;
      calls.push([
        view,
        { ...program.call, cameras: handles.map((each) => each.activationAfter(frame)), record: state },
      ]);
      running.push(...handles);
    }
    for (const call of running.flatMap((camera) => camera.watchCalls)) calls.push([view, call]);
  });
  return calls;
}
