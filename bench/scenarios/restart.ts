// What a capture costs the worker, and how long a new worker takes to catch up.
import { CAPTURE_FRAMES } from '../../shared/records.ts';
import { dollygrip, HEAVY, type Extras } from '../contestants/dollygrip.ts';
import { HILLS } from '../contestants/hills.ts';
import { play } from '../page/timing.ts';
import type { Row, Table } from '../protocol.ts';

const ROUNDS = 5;
const JOBS: Record<string, Extras> = { simple: HILLS, heavy: HEAVY, '5,000 colliders': { triangles: 0, posts: 5000 } };

const workers: Worker[] = [];

async function rowsOf(name: string, extras: Extras): Promise<Row[]> {
  const contestant = await dollygrip('shared', extras);
  const { cameras } = contestant;
  const playUpTo = async (phase: number): Promise<void> => {
    do play(contestant);
    while (cameras.stats.frames % CAPTURE_FRAMES !== phase);
    await cameras.settled();
  };
  const capture: Row = { label: `${name}: a capture`, unit: 'ms', rounds: [], mark: 10 };
  const restart: Row = { label: `${name}: a restart`, unit: 'ms', rounds: [] };
  cameras.on('warning', () => {});
  for (let round = 0; round < ROUNDS; round++) {
    await playUpTo(CAPTURE_FRAMES - 1);
    play(contestant);
    // The next frame follows at once, so it waits for the capture. In a game, the capture has a whole frame's time.
    let start = performance.now();
    play(contestant);
    if (contestant.isBehind!()) await cameras.settled();
    capture.rounds.push(performance.now() - start);

    await playUpTo(CAPTURE_FRAMES - 2);
    start = performance.now();
    workers.at(-1)!.dispatchEvent(new ErrorEvent('error', { message: 'the benchmark ended it' }));
    play(contestant);
    await cameras.settled();
    restart.rounds.push(performance.now() - start);
  }
  await contestant.finish();
  return [capture, restart];
}

export default async function restarts(): Promise<Table> {
  globalThis.Worker = class extends Worker {
    constructor(...args: ConstructorParameters<typeof Worker>) {
      super(...args);
      workers.push(this);
    }
  };
  const rows: Row[] = [];
  for (const [name, extras] of Object.entries(JOBS)) rows.push(...(await rowsOf(name, extras)));
  return { title: 'captures and restarts on shared', rows, note: 'Each worker is lost just before its next capture.' };
}
