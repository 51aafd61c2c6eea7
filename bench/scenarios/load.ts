import { dollygrip } from '../contestants/dollygrip.ts';
import { timeAt60Hz } from '../page/timing.ts';
import type { Table } from '../protocol.ts';

const HEAVY = { blend: 'inertialized', count: 8 } as const;

export default async function load(): Promise<Table> {
  const { shared, sharedHeavy, inline, inlineHeavy } = await timeAt60Hz({
    shared: await dollygrip('shared'),
    sharedHeavy: await dollygrip('shared', HEAVY),
    inline: await dollygrip('inline'),
    inlineHeavy: await dollygrip('inline', HEAVY),
  });
  return {
    title: 'main-thread time at 60 Hz as the cameras do more',
    rows: [
      { label: 'shared, 1 camera', unit: 'µs', rounds: shared },
      { label: `shared, ${HEAVY.count} blending`, unit: 'µs', rounds: sharedHeavy, peer: shared },
      { label: 'inline, 1 camera', unit: 'µs', rounds: inline },
      { label: `inline, ${HEAVY.count} blending`, unit: 'µs', rounds: inlineHeavy, peer: inline },
    ],
    note: 'The peer is one camera on the same transport.',
  };
}
