import { topDown } from 'dollygrip/presets';
import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { expectPosition, expectRotation } from '../../support/scene.js';
import { margins, screenOf } from '../framing/screen.js';
import { groundAt, startPreset } from './scrolling.js';

const ROOM = { min: [-40, 0, -30], max: [35, 0, 25] } as const;
const chest = (feet) => new Vector3(0, 1, 0).add(feet);

it('is plain data that works with no options, and declares `target` first', async () => {
  const definition = topDown();
  expect(JSON.parse(JSON.stringify(definition))).toStrictEqual(definition);
  expect(Object.keys(definition.params)[0]).toBe('target');
  const pose = (await startPreset(definition)).step(0);
  expect(pose).toMatchObject({ projection: 'perspective', fov: 40 });
  expectPosition(pose, [0, 1 + 20 * Math.sin(Math.PI / 3), 10]);
  expectRotation(pose, [0, -60, 0]);
});

it('looks straight down with -Z at the top, and ahead of a run', async () => {
  const { step, run } = await startPreset(topDown({ pitch: -90, orthoHeight: 14 }));
  expect(screenOf(step(0), { x: 0, y: 0, z: -7 }).y).toBeCloseTo(1, 9);
  const last = run(4, [0, 0, -8]).at(-1);
  expect(screenOf(last, last.hero).y).toBeLessThan(-0.1);
});

it.each([{}, { orthoHeight: 14 }, { pitch: -90 }, { orthoHeight: 13.3, pitch: -40, pixelsPerUnit: 16 }])(
  'with %j shows ground up to the edges of the room, and the player in its corners',
  async (options) => {
    const { run } = await startPreset(topDown({ bounds: ROOM, ...options }));
    const out = [...run(3, [11, 0, -9]), ...run(1)];
    const back = [...run(3, [-23.5, 0, 16.5]), ...run(1)];
    for (const pose of [...out, ...back]) {
      const [left, right, top] = [groundAt(pose, -1, -1), groundAt(pose, 1, -1), groundAt(pose, 0, 1)];
      expect(Math.min(left.x + 40, 35 - right.x, top.z + 30, 25 - left.z)).toBeGreaterThan(-1e-6);
      const { x, y } = screenOf(pose, pose.hero);
      expect(Math.max(Math.abs(x), Math.abs(y))).toBeLessThan(1);
    }
    expect(groundAt(out.at(-1), 0, 1).z).toBeLessThan(-29.9);
    expect(groundAt(back.at(-1), -1, -1).x).toBeLessThan(-39.9);
  },
);

it.each([{}, { yaw: 45, pitch: -35, orthoHeight: 14 }])('with %j gives way to hold two players', async (options) => {
  const { step, run, join } = await startPreset(topDown(options));
  join();
  const first = step(0);
  const poses = [...run(3, [-7, 0, 2], [6, 0, -5]), ...run(3, [7, 0, -2], [-6, 0, 5])];
  for (const pose of poses) {
    expect(Math.min(...margins(pose, [chest(pose.hero), chest(pose.friend)], 1))).toBeGreaterThan(-1e-6);
  }
  const last = run(4).at(-1);
  expect(last.orthoHeight).toBe(first.orthoHeight);
  expect(screenOf(last, chest(last.hero)).z).toBeCloseTo(screenOf(first, chest(first.hero)).z, 6);
});

it('backs off no further than `maxDistance`, and stays with the first player', async () => {
  const { step, run, join } = await startPreset(topDown({ pitch: -90, maxDistance: 30 }));
  join();
  step(0);
  const poses = run(4, [0, 0, 0], [20, 0, 0]);
  for (const pose of poses) expect(Math.min(...margins(pose, [chest(pose.hero)], 1))).toBeGreaterThan(-1e-6);
  expect(poses.at(-1).position.y).toBeCloseTo(31, 6);
});
