import { dollygrip } from '../contestants/dollygrip.ts';
import { FINE_HILLS, HILLS } from '../contestants/hills.ts';
import { timeAt60Hz } from '../page/timing.ts';
import type { Table } from '../protocol.ts';

const HEAVY = { ...HILLS, blend: 'inertialized', count: 8 } as const;
/** The same time, give or take the noise between rounds. */
const SAME = 1.1;

export default async function load(): Promise<Table> {
  const { empty, hills, fine, heavy, inline, inlineHeavy } = await timeAt60Hz({
    empty: await dollygrip('shared', { triangles: 0 }),
    hills: await dollygrip('shared', HILLS),
    fine: await dollygrip('shared', FINE_HILLS),
    heavy: await dollygrip('shared', HEAVY),
    inline: await dollygrip('inline', HILLS),
    inlineHeavy: await dollygrip('inline', HEAVY),
  });
  return {
    title: 'main-thread time a frame at 60 Hz, as the cameras do more',
    rows: [
      { label: 'shared, no collider', unit: 'µs', rounds: empty },
      { label: 'shared, 100k triangles', unit: 'µs', rounds: hills, peer: empty, mark: SAME },
      { label: 'shared, 1M triangles', unit: 'µs', rounds: fine, peer: empty, mark: SAME },
      { label: `shared, 100k, ${HEAVY.count} blending`, unit: 'µs', rounds: heavy, peer: empty },
      { label: 'inline, 100k triangles', unit: 'µs', rounds: inline },
      { label: `inline, 100k, ${HEAVY.count} blending`, unit: 'µs', rounds: inlineHeavy, peer: inline },
    ],
    note: 'The peer is the first row of the same transport.',
  };
}
