import { splitScreenControls } from '../contestants/camera-controls.ts';
import { dollygrip } from '../contestants/dollygrip.ts';
import { HILLS } from '../contestants/hills.ts';
import { timeAt60Hz } from '../page/timing.ts';
import type { Table } from '../protocol.ts';

const VIEWS = 4;

export default async function views(): Promise<Table> {
  const { peer, overlapped, atOnce } = await timeAt60Hz({
    peer: splitScreenControls(HILLS.triangles, VIEWS),
    overlapped: await dollygrip('shared', { ...HILLS, views: VIEWS, otherWorkMs: 1 }),
    atOnce: await dollygrip('shared', { ...HILLS, views: VIEWS }),
  });
  return {
    title: 'main-thread time a frame at 60 Hz, for four split-screen views',
    rows: [
      { label: 'four camera-controls', unit: 'µs', rounds: peer },
      { label: 'shared, read 1 ms later', unit: 'µs', rounds: overlapped, peer },
      { label: 'shared, read at once', unit: 'µs', rounds: atOnce, peer },
    ],
  };
}
