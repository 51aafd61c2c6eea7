import type { Contestant } from '../contestants/contestant.ts';
import { dollygrip, type Extras } from '../contestants/dollygrip.ts';
import { FINE_HILLS, HILLS } from '../contestants/hills.ts';
import { timeHotLoop, timeWorkerAt60Hz } from '../page/timing.ts';
import type { Row, Table } from '../protocol.ts';

async function rowsOf(pace: string, transport: 'shared' | 'inline', time: typeof timeHotLoop): Promise<Row[]> {
  const engine = (extras: Extras): Promise<Contestant> =>
    dollygrip(transport, { triangles: 0, ...extras, otherWorkMs: 1 });
  const { hills, fine, few, many } = await time({
    hills: await engine(HILLS),
    fine: await engine(FINE_HILLS),
    few: await engine({ posts: 10 }),
    many: await engine({ posts: 1000 }),
  });
  return [
    { label: `${pace}: 100k triangles`, unit: 'µs', rounds: hills },
    { label: `${pace}: 1M triangles`, unit: 'µs', rounds: fine, peer: hills, mark: 2 },
    { label: `${pace}: 10 colliders`, unit: 'µs', rounds: few },
    { label: `${pace}: 1,000 colliders`, unit: 'µs', rounds: many, peer: few, mark: 3 },
  ];
}

export default async function worldSize(): Promise<Table> {
  return {
    title: "the engine's time for a colliding camera's frame",
    rows: [
      ...(await rowsOf('worker, 60 Hz', 'shared', timeWorkerAt60Hz)),
      ...(await rowsOf('inline submit, hot loop', 'inline', timeHotLoop)),
    ],
    note: 'The peer is the row above.',
  };
}
