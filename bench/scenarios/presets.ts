// What the `thirdPerson` preset costs indoors, where it sweeps most, beside the simple camera on the hills.
import { dollygrip } from '../contestants/dollygrip.ts';
import { HILLS } from '../contestants/hills.ts';
import { indoors } from '../contestants/indoors.ts';
import { timeAt60Hz, timeWorkerAt60Hz } from '../page/timing.ts';
import type { Table } from '../protocol.ts';

const OTHER_WORK_MS = 0.3;

export default async function presets(): Promise<Table> {
  const { simple, preset, inlineSimple, inlinePreset } = await timeAt60Hz({
    simple: await dollygrip('shared', { ...HILLS, otherWorkMs: OTHER_WORK_MS }),
    preset: await indoors('shared', OTHER_WORK_MS),
    inlineSimple: await dollygrip('inline', HILLS),
    inlinePreset: await indoors('inline'),
  });
  const worker = await timeWorkerAt60Hz({
    simple: await dollygrip('shared', { ...HILLS, otherWorkMs: OTHER_WORK_MS }),
    preset: await indoors('shared', OTHER_WORK_MS),
  });
  return {
    title: 'time a frame at 60 Hz, for thirdPerson() indoors',
    rows: [
      { label: 'main thread, read 0.3 ms later, simple', unit: 'µs', rounds: simple },
      { label: 'main thread, read 0.3 ms later, thirdPerson', unit: 'µs', rounds: preset, peer: simple, mark: 1.2 },
      { label: 'worker, simple', unit: 'µs', rounds: worker.simple },
      { label: 'worker, thirdPerson', unit: 'µs', rounds: worker.preset, peer: worker.simple },
      { label: 'inline, simple', unit: 'µs', rounds: inlineSimple },
      { label: 'inline, thirdPerson', unit: 'µs', rounds: inlinePreset, peer: inlineSimple },
    ],
    note: 'Simple is the camera of 4 nodes, on hills of 100k triangles. The peer is the row above.',
  };
}
