import type { Contestant } from '../contestants/contestant.ts';
import { dollygrip } from '../contestants/dollygrip.ts';
import { HILLS } from '../contestants/hills.ts';
import { play, warmUp } from '../page/timing.ts';
import type { Row, Table } from '../protocol.ts';

const SHOWN = 24;
const HOT_FRAMES = 500_000;
const COLD_FRAMES = 900;

async function at60Hz(contestant: Contestant): Promise<void> {
  for (let frame = 0; frame < COLD_FRAMES; frame++) {
    await new Promise(requestAnimationFrame);
    play(contestant);
  }
}

function inHotLoop(contestant: Contestant): void {
  for (let frame = 0; frame < HOT_FRAMES; frame++) play(contestant);
}

async function rowsOf(
  label: string,
  contestant: Contestant,
  run: typeof at60Hz | typeof inHotLoop,
  inWorker = false,
): Promise<Row[]> {
  await warmUp(contestant, () => play(contestant));
  await window.startProfile(inWorker);
  await run(contestant);
  const shares = await window.stopProfile(inWorker ? 'answer' : 'frame');
  await contestant.finish();
  return shares.slice(0, SHOWN).map(([name, share]) => ({ label: `${label}: ${name}`, unit: '%', rounds: [share] }));
}

export default async function profile(): Promise<Table> {
  return {
    title: "each function's own share of a colliding camera's frame, with its caller",
    rows: [
      ...(await rowsOf('inline, hot', await dollygrip('inline', HILLS), inHotLoop)),
      ...(await rowsOf('inline, 60 Hz', await dollygrip('inline', HILLS), at60Hz)),
      ...(await rowsOf('shared, read at once', await dollygrip('shared', HILLS), at60Hz)),
      ...(await rowsOf('worker', await dollygrip('shared', HILLS), at60Hz, true)),
    ],
    note: "Pass --source to see the worker's names.",
  };
}
