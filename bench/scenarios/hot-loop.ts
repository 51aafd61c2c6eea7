import { cameraControls } from '../contestants/camera-controls.ts';
import { dollygrip } from '../contestants/dollygrip.ts';
import { timeHotLoop } from '../page/timing.ts';
import type { Table } from '../protocol.ts';

export default async function hotLoop(): Promise<Table> {
  const { peer, inline } = await timeHotLoop({ peer: cameraControls(), inline: await dollygrip('inline') });
  return {
    title: 'time with warm caches',
    rows: [
      { label: 'camera-controls', unit: 'µs', rounds: peer },
      { label: 'inline, the whole job', unit: 'µs', rounds: inline, peer, mark: 0.5 },
    ],
  };
}
