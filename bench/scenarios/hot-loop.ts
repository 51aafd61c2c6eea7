import { cameraControls } from '../contestants/camera-controls.ts';
import { dollygrip } from '../contestants/dollygrip.ts';
import { HILLS } from '../contestants/hills.ts';
import { timeHotLoop } from '../page/timing.ts';
import type { Table } from '../protocol.ts';

export default async function hotLoop(): Promise<Table> {
  const { peer, inline } = await timeHotLoop({ peer: cameraControls(HILLS), inline: await dollygrip('inline', HILLS) });
  return {
    title: 'time a frame with warm caches, colliding with 100k triangles',
    rows: [
      { label: 'camera-controls with a BVH', unit: 'µs', rounds: peer },
      { label: 'inline, the whole job', unit: 'µs', rounds: inline, peer, mark: 0.33 },
    ],
  };
}
