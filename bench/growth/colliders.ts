// What one collider's coming and going costs in a small world and a large one, and what a long stream leaves behind.
import { type ColliderHandle, createCameraService } from 'dollygrip';
import { thirdPerson } from 'dollygrip/presets';
import { Object3D } from 'three';
import type { Row, Table } from '../protocol.ts';
import { cpuTime } from './cpu-time.ts';

const ROUNDS = 9;
const TURNS = 2000;

/** A colliding camera among still spheres on a grid, 4 m apart. */
async function createWorld(count: number): Promise<Record<'frame' | 'addAndRemove' | 'replaceOne', () => unknown>> {
  const cameras = await createCameraService({ transport: 'inline', cameras: { chase: thirdPerson() } });
  const side = Math.ceil(Math.sqrt(count));
  const add = (i: number, radius = 1): Promise<ColliderHandle> => {
    const [x, z] = [i % side, Math.floor(i / side)].map((cell) => 4 * (cell - (side >> 1)) + 2);
    return cameras.addCollider({ type: 'sphere', radius, position: [x, 1, z] });
  };
  const handles = await Promise.all(Array.from({ length: count }, (_, i) => add(i)));
  cameras.activate('chase', { params: { target: cameras.track(new Object3D()) } });
  const anyPlace = (): number => Math.floor(Math.random() * count);
  const frame = (): void => {
    cameras.look(1, 0);
    cameras.submit(1 / 60);
  };
  return {
    frame,
    async addAndRemove() {
      const handle = await add(anyPlace(), 0.5 + Math.random());
      frame();
      handle.remove();
      frame();
    },
    async replaceOne() {
      const i = anyPlace();
      handles[i].remove();
      handles[i] = await add(i);
      frame();
    },
  };
}

/** Microseconds for each job, by round. They take turns, after a round of warming up. */
async function compare(turns: number, ...jobs: (() => unknown)[]): Promise<number[][]> {
  const times = jobs.map((): number[] => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [i, job] of jobs.entries()) {
      const ms = await cpuTime(async () => {
        for (let turn = 0; turn < turns; turn++) await job();
      });
      if (round > 0) times[i].push((1000 * ms) / turns);
    }
  }
  return times;
}

export async function colliders(): Promise<Table> {
  const worlds = [await createWorld(500), await createWorld(5000), await createWorld(50_000)];
  const [few, many, most] = await compare(TURNS, ...worlds.map((world) => world.addAndRemove));
  const streamed = await createWorld(5000);
  for (let i = 0; i < 50_000; i++) await streamed.replaceOne();
  const [fresh, worn] = await compare(5 * TURNS, worlds[1].frame, streamed.frame);
  const rows: Row[] = [
    { label: 'add, frame, remove, frame: among 500', unit: 'µs', rounds: few },
    { label: 'among 5,000', unit: 'µs', rounds: many, peer: few, mark: 2 },
    { label: 'among 50,000', unit: 'µs', rounds: most, peer: few, mark: 2 },
    { label: 'a frame among 5,000', unit: 'µs', rounds: fresh },
    { label: 'after 50,000 replacements', unit: 'µs', rounds: worn, peer: fresh, mark: 1.2 },
  ];
  return { title: "both threads' processor time, inline", rows };
}
