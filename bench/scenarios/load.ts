import { dollygrip, HEAVY } from '../contestants/dollygrip.ts';
import { HILLS } from '../contestants/hills.ts';
import { timeAt60Hz } from '../page/timing.ts';
import type { Table } from '../protocol.ts';

export default async function load(): Promise<Table> {
  const { simple, empty, heavy, atOnce, atOnceHeavy, inline, inlineHeavy } = await timeAt60Hz({
    simple: await dollygrip('shared', { ...HILLS, otherWorkMs: 1 }),
    empty: await dollygrip('shared', { triangles: 0, otherWorkMs: 1 }),
    heavy: await dollygrip('shared', { ...HEAVY, otherWorkMs: 1 }),
    atOnce: await dollygrip('shared', HILLS),
    atOnceHeavy: await dollygrip('shared', HEAVY),
    inline: await dollygrip('inline', HILLS),
    inlineHeavy: await dollygrip('inline', HEAVY),
  });
  return {
    title: 'main-thread time a frame at 60 Hz, as the cameras do more',
    rows: [
      { label: 'shared, read 1 ms later, simple', unit: 'µs', rounds: simple },
      { label: 'shared, read 1 ms later, no collider', unit: 'µs', rounds: empty, peer: simple },
      { label: 'shared, read 1 ms later, heavy', unit: 'µs', rounds: heavy, peer: simple, mark: 1.1 },
      { label: 'shared, read at once, simple', unit: 'µs', rounds: atOnce },
      { label: 'shared, read at once, heavy', unit: 'µs', rounds: atOnceHeavy, peer: atOnce },
      { label: 'inline, simple', unit: 'µs', rounds: inline },
      { label: 'inline, heavy', unit: 'µs', rounds: inlineHeavy, peer: inline },
    ],
    note: 'Heavy is three 30-node cameras in a blend, on 1M triangles. The peer is the simple row above.',
  };
}
