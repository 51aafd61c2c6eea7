import { CAPTURE_FRAMES } from '../../shared/records.ts';
import type { Contestant } from '../contestants/contestant.ts';
import type { Allocations, Row } from '../protocol.ts';
import { sum } from '../statistics.ts';
import { warmUp } from './timing.ts';

/** Each round holds one capture. */
const FRAMES = CAPTURE_FRAMES;
/** Compiling a function allocates too, and the profiler makes V8 compile some again. The least round is the steady cost. */
const ROUNDS = 5;
/** Long enough for a worker to answer and go back to sleep, as it does at 60 Hz. */
const PERIOD_MS = 2;

function runPaced(frame: () => void, isDone: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    // A timer of its own keeps `frame` at the root of its stack, where it cannot be inlined out of the profile.
    const timers = [frame, stopIfDone].map((callback) => setInterval(callback, PERIOD_MS));
    function stopIfDone(): void {
      if (!isDone()) return;
      timers.forEach(clearInterval);
      resolve();
    }
  });
}

/** Bytes of JavaScript heap a frame, garbage included: a row for the main thread, and one for a worker if there is one. */
export async function allocationRows(label: string, contestant: Contestant, mark?: number): Promise<Row[]> {
  let frames = 0;
  function measuredFrame(): void {
    frames++;
    contestant.move();
    contestant.frame();
  }
  async function profile(): Promise<Allocations> {
    frames = 0;
    await window.startHeapSampling(contestant.hasWorker);
    await runPaced(measuredFrame, () => frames >= FRAMES);
    return window.stopHeapSampling();
  }

  await warmUp(contestant, measuredFrame);
  // A thread's first profile holds the profiler's own table of each script's lines.
  await profile();
  const profiles: Allocations[] = [];
  for (let round = 0; round < ROUNDS; round++) profiles.push(await profile());
  await contestant.finish();

  const row = (thread: keyof Allocations): Row => {
    const rounds = profiles.map((each) => sum(each[thread].map(({ bytes }) => bytes)) / FRAMES);
    const least = Math.min(...rounds);
    const leanest = profiles[rounds.indexOf(least)][thread];
    const allocators = leanest.map(({ stack, bytes }) => ({ stack, bytes: bytes / FRAMES }));
    return {
      label: `${label}: ${thread}`,
      unit: 'B',
      rounds: [least],
      mark: thread === 'main' ? mark : undefined,
      allocators,
    };
  };
  return [row('main'), ...(contestant.hasWorker ? [row('worker')] : [])];
}
