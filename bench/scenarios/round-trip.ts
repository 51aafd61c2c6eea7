import { bareNotify } from '../contestants/bare.ts';
import { dollygrip } from '../contestants/dollygrip.ts';
import { HILLS } from '../contestants/hills.ts';
import { timeAt60Hz } from '../page/timing.ts';
import type { Table } from '../protocol.ts';
import { median } from '../statistics.ts';

export default async function roundTrip(): Promise<Table> {
  const contestants = {
    peer: await bareNotify(true),
    colliding: await dollygrip('shared', HILLS),
    free: await dollygrip('shared'),
  };
  const { peer, colliding, free } = await timeAt60Hz(contestants, 40, median);
  return {
    title: "from submit to that frame's pose, at 60 Hz",
    rows: [
      { label: 'bare round trip', unit: 'µs', rounds: peer },
      { label: 'colliding with 100k triangles', unit: 'µs', rounds: colliding, peer },
      { label: 'without collision', unit: 'µs', rounds: free, peer },
    ],
  };
}
