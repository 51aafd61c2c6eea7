import { dollygrip } from '../contestants/dollygrip.ts';
import { createHills, FINE_HILLS, HILLS } from '../contestants/hills.ts';
import { play, warmUp } from '../page/timing.ts';
import { type LongestTask, type Memory, type Row, type Table, THREAD_MARK } from '../protocol.ts';

const ROUNDS = 3;
/** Frames played on after a collider has come or gone, so that the engine has used the change and made a capture. */
const AFTERMATH = 40;
/** Megabytes that may stay behind: compiled code, mostly. */
const RESIDUE = 1;

interface Round {
  frames: number;
  missed: number;
  task: LongestTask;
  before: Memory;
  added: Memory;
  removed: Memory;
}

export default async function streaming(): Promise<Table> {
  const contestant = await dollygrip('shared', HILLS);
  const { cameras } = contestant;
  const level = createHills(FINE_HILLS.triangles);
  await warmUp(contestant, () => play(contestant));

  /** Plays until `work` is done, and counts the frames whose pose did not arrive in time. */
  async function playThrough(work: Promise<unknown>): Promise<Pick<Round, 'frames' | 'missed'>> {
    let done = false;
    const watched = work.finally(() => (done = true));
    const before = contestant.missedFrames!();
    let frames = 0;
    for (let left = AFTERMATH; left > 0; left -= done ? 1 : 0, frames++) {
      await new Promise(requestAnimationFrame);
      play(contestant);
    }
    await watched;
    return { frames, missed: contestant.missedFrames!() - before };
  }

  async function measureMemory(): Promise<Memory> {
    // A worker collects garbage in a task, and only leaves `Atomics.wait` for its event loop when the game awaits an answer.
    const waking = setInterval(() => void cameras.inspect(), 20);
    const memory = await window.measureMemory();
    clearInterval(waking);
    await cameras.inspect();
    return memory;
  }

  async function addAndRemove(): Promise<Round> {
    const before = await measureMemory();
    await window.startTaskTrace();
    performance.mark(THREAD_MARK);
    const adding = cameras.addCollider(level);
    const counts = await playThrough(adding);
    const task = await window.stopTaskTrace();
    const added = await measureMemory();
    await playThrough(adding.then((collider) => collider.remove()));
    return { ...counts, task, before, added, removed: await measureMemory() };
  }

  const results: Round[] = [];
  for (let round = 0; round < ROUNDS; round++) results.push(await addAndRemove());
  await contestant.finish();

  const row = (label: string, unit: Row['unit'], pick: (each: Round) => number, mark?: number): Row => ({
    label,
    unit,
    rounds: results.map(pick),
    mark,
  });
  return {
    title: 'adding 1M triangles during play, on shared',
    rows: [
      row('longest main-thread task', 'ms', ({ task }) => task.elapsed, 16),
      row("the same, by the thread's clock", 'ms', ({ task }) => task.running),
      row('until the collider is in', 'frames', ({ frames }) => frames - AFTERMATH),
      row('missed meanwhile', 'frames', ({ missed }) => missed, 0),
      ...(['main', 'worker'] as const).flatMap((thread) => [
        row(`${thread}: memory before`, 'MB', ({ before }) => before[thread]),
        row(`${thread}: with the collider`, 'MB', ({ added }) => added[thread]),
        row(`${thread}: after removal`, 'MB', ({ removed }) => removed[thread]),
        row(`${thread}: left behind`, 'MB', ({ before, removed }) => removed[thread] - before[thread], RESIDUE),
      ]),
    ],
    note: "The main thread's memory includes the game's own copy of the level throughout.",
  };
}
