// The frame that first uses a long path, for each way that a path can come, and the frames after it.
import { type CameraReference, createCameraService, defineCamera } from 'dollygrip';
import { Object3D } from 'three';
import type { Row, Table } from '../protocol.ts';
import { cpuTime } from './cpu-time.ts';

const ROUNDS = 5;
/** The usual size and ten times that. A call takes no longer a path than the larger of its two. */
const SIZES = { literal: [4000, 40_000], parameter: [2000, 20_000], set: [2000, 20_000], transition: [2000, 20_000] };
const LATER_FRAMES = 2000;

const pointsOf = (count: number): [number, number, number][] =>
  Array.from({ length: count }, (_, i) => [i, 5, 10 * Math.sin(i / 25)]);

type Way = keyof typeof SIZES;

/** Milliseconds: for `define`, for the call and its frame, and for a later frame. */
async function ride(way: Way, count: number): Promise<Record<'defined' | 'first' | 'later', number>> {
  const path = pointsOf(count);
  const rail = { node: 'rail', by: 'nearest', target: { param: 'target' } } as const;
  const cameras = await createCameraService({ transport: 'inline' });
  const definition = defineCamera({
    params: { target: { type: 'target' }, path: { type: 'path', default: pointsOf(2) } },
    nodes: [{ ...rail, path: way === 'literal' ? path : { param: 'path' } }],
  });
  let camera!: CameraReference<typeof definition>;
  const defined = await cpuTime(async () => (camera = await cameras.define('rail', definition)));
  const hero = new Object3D().translateX(count / 2);
  const params = { target: cameras.track(hero) };
  const running = way === 'literal' ? null : cameras.activate(camera, { params });
  cameras.submit(1 / 60);
  const first = await cpuTime(() => {
    if (way === 'set') running!.set('path', path);
    else if (way === 'transition')
      cameras.activate(camera, { params, transition: { type: 'path', path, duration: 99 } });
    else cameras.activate(camera, { params: way === 'literal' ? params : { ...params, path } });
    cameras.submit(1 / 60);
  });
  const later = await cpuTime(() => {
    for (let i = 0; i < LATER_FRAMES; i++) cameras.submit((hero.translateX(0.1), 1 / 60));
  });
  cameras.dispose();
  return { defined, first, later: later / LATER_FRAMES };
}

export async function paths(): Promise<Table> {
  const rows: Row[] = [];
  for (const way of Object.keys(SIZES) as Way[]) {
    for (const count of SIZES[way]) {
      await ride(way, count);
      const rounds: Awaited<ReturnType<typeof ride>>[] = [];
      while (rounds.length < ROUNDS) rounds.push(await ride(way, count));
      const label = `${way}, ${count.toLocaleString('en')} points`;
      rows.push({ label, unit: 'ms', rounds: rounds.map(({ first }) => first), mark: 300 });
      if (way === 'literal')
        rows.push(
          { label: '  define, in all', unit: 'ms', rounds: rounds.map(({ defined }) => defined) },
          { label: '  a later frame', unit: 'µs', rounds: rounds.map(({ later }) => 1000 * later) },
        );
    }
  }
  return {
    title: "both threads' processor time for the call and its frame, inline",
    rows,
    note: 'The mark is half of hangTimeout.',
  };
}
