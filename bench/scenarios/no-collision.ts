import { cameraControls } from '../contestants/camera-controls.ts';
import { dollygrip } from '../contestants/dollygrip.ts';
import { timeAt60Hz, timeHotLoop } from '../page/timing.ts';
import type { Table } from '../protocol.ts';

export default async function noCollision(): Promise<Table> {
  const { peer, shared, inline } = await timeAt60Hz({
    peer: cameraControls(),
    shared: await dollygrip('shared'),
    inline: await dollygrip('inline'),
  });
  const hot = await timeHotLoop({ peer: cameraControls(), inline: await dollygrip('inline') });
  return {
    title: 'main-thread time a frame, for follow and orbit alone',
    rows: [
      { label: '60 Hz: camera-controls', unit: 'µs', rounds: peer },
      { label: '60 Hz: shared', unit: 'µs', rounds: shared, peer },
      { label: '60 Hz: inline', unit: 'µs', rounds: inline, peer },
      { label: 'hot loop: camera-controls', unit: 'µs', rounds: hot.peer },
      { label: 'hot loop: inline', unit: 'µs', rounds: hot.inline, peer: hot.peer },
    ],
  };
}
