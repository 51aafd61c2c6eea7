import type { Contestant } from '../contestants/contestant.ts';
import { CYCLE_FRAMES } from '../contestants/job.ts';
import { trimmedMean } from '../statistics.ts';

/** Enough for V8's last tier of optimisation, on both threads. */
const WARM_UP_FRAMES = 12_000;
const ROUNDS = 9;
/** Drops frames in which the thread was descheduled. A median would only give a multiple of the timer's 5 µs. */
const TRIM = 0.1;

/** Microseconds a frame, once for each round, by contestant. */
export type Timings<Name extends string> = Record<Name, number[]>;

/**
 * Calls `frame` many times. It waits for each answer, or a worker would take frames in batches and stay cold.
 */
export function warmUp(contestant: Contestant, frame: () => void, frames = WARM_UP_FRAMES): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  let left = frames;
  return new Promise((resolve) => {
    port1.onmessage = () => {
      if (contestant.isBehind?.()) return port2.postMessage(null);
      frame();
      if (--left > 0) return port2.postMessage(null);
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export function play(contestant: Contestant): void {
  contestant.move();
  contestant.frame();
  contestant.endFrame?.();
}

async function takeTurns<Name extends string>(
  contestants: Record<Name, Contestant>,
  turnsPerRound: number,
  timeTurn: (contestant: Contestant) => number,
  average = (samples: number[]): number => trimmedMean(samples, TRIM),
): Promise<Timings<Name>> {
  const entries = Object.entries<Contestant>(contestants).map(([name, contestant]) => ({
    name,
    contestant,
    rounds: [] as number[],
  }));
  for (const { contestant } of entries) {
    await warmUp(contestant, () => play(contestant), contestant.warmUpFrames);
  }
  for (let round = 0; round < ROUNDS; round++) {
    // The peer's time depends on the ground, so the rounds are spread evenly over the job's cycle.
    for (const { contestant } of entries) {
      if (!contestant.warmUpFrames)
        await warmUp(contestant, () => play(contestant), CYCLE_FRAMES / ROUNDS - turnsPerRound);
    }
    const samples = entries.map((): number[] => []);
    // Every other round runs backwards, so that no contestant always follows the same one.
    const order = round % 2 === 0 ? [...entries.entries()] : [...entries.entries()].toReversed();
    for (let turn = 0; turn < turnsPerRound; turn++) {
      for (const [index, { contestant }] of order) {
        await new Promise(requestAnimationFrame);
        samples[index].push(timeTurn(contestant) * 1000);
      }
    }
    entries.forEach(({ rounds }, index) => rounds.push(average(samples[index])));
  }
  for (const { contestant } of entries) await contestant.finish();
  return Object.fromEntries(entries.map(({ name, rounds }) => [name, rounds])) as Timings<Name>;
}

/** Plays one frame, and returns the milliseconds of the camera's share. */
export function timeFrame(contestant: Contestant): number {
  contestant.move();
  // The first reading in a frame pays for the timer's own cold code.
  performance.now();
  const start = performance.now();
  contestant.frame();
  const paused = performance.now();
  if (!contestant.endFrame) return paused - start;
  let resumed = paused;
  while (resumed < paused + contestant.otherWorkMs!) resumed = performance.now();
  contestant.endFrame();
  return paused - start + (performance.now() - resumed);
}

/** One contestant runs one frame in each animation frame, so each meets the cold caches of a real game. */
export function timeAt60Hz<Name extends string>(
  contestants: Record<Name, Contestant>,
  turns = 40,
  average?: (samples: number[]) => number,
): Promise<Timings<Name>> {
  return takeTurns(contestants, turns, timeFrame, average);
}

/** The same turns, by the worker's own clock. Each gives the time of that contestant's frame before. */
export function timeWorkerAt60Hz<Name extends string>(contestants: Record<Name, Contestant>): Promise<Timings<Name>> {
  const totals = new Map<Contestant, number>();
  return takeTurns(contestants, 40, (contestant) => {
    const total = contestant.workerMs!();
    const spent = total - (totals.get(contestant) ?? total);
    totals.set(contestant, total);
    play(contestant);
    return spent;
  });
}

/** Contestants take turns at whole cycles of the job with no pause. Moving the target is inside the time, for all alike. */
export function timeHotLoop<Name extends string>(
  contestants: Record<Name, Contestant>,
  turns = 20,
): Promise<Timings<Name>> {
  const frames = CYCLE_FRAMES;
  return takeTurns(contestants, turns, (contestant) => {
    const start = performance.now();
    for (let frame = 0; frame < frames; frame++) {
      contestant.move();
      contestant.frame();
    }
    return (performance.now() - start) / frames;
  });
}
