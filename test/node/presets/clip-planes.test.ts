import { orbitViewer, sideScroller, strategy, topDown } from 'dollygrip/presets';
import { expect, it } from 'vitest';
import { createScene } from '../../support/scene.js';
import { depthOf, expectOnScreen } from '../framing/screen.js';
import { groundAt, startPreset } from './scrolling.js';

const ORIGIN = { x: 0, y: 0, z: 0 };

function expectBetweenPlanes(pose, point) {
  expect(depthOf(pose, point)).toBeGreaterThan(pose.near);
  expect(depthOf(pose, point)).toBeLessThan(pose.far);
}

function expectGroundWhole(pose) {
  for (const x of [-1, 1]) for (const y of [-1, 1]) expectBetweenPlanes(pose, groundAt(pose, x, y));
}

it.each([
  [-25, 26],
  [-35, 40],
  [-8, 14],
  [-45, 3000],
])('an orthographic topDown at %d° and %d m shows all its ground', async (pitch, orthoHeight) => {
  const { step, run, join } = await startPreset(topDown({ yaw: 30, pitch, orthoHeight }));
  const first = step(0);
  expect(first.orthoHeight).toBe(orthoHeight);
  expectOnScreen(first, { x: 0, y: 1, z: 0 }, [0, 0]);
  join();
  for (const pose of [first, ...run(2, [9, 0, 9], [-20, 0, -20])]) expectGroundWhole(pose);
});

it.each([sideScroller, topDown])('%o reaches a player who is beyond the far plane', async (preset) => {
  expectBetweenPlanes((await startPreset(preset({ distance: 3000 }))).step(0), ORIGIN);
});

const flatMap = strategy({ pitch: -35 });

it.each([
  ['orbitViewer', 0.8, orbitViewer({ distance: 0.8 }), 10],
  ['orbitViewer', 0.02, orbitViewer({ distance: 0.02 }), 10],
  ['orbitViewer', 250, orbitViewer({ distance: 250 }), 0.1],
  ['strategy', 900, strategy({ distance: 900, pitch: -35 }), 0.4],
  ['strategy', 0.2, strategy({ distance: 0.2 }), 4],
  ['a flat strategy', 0, { ...flatMap, nodes: [{ node: 'orthographic', height: 50 }, ...flatMap.nodes] }, 0.4],
])('%s at %d m zooms all the way between its planes', async (name, distance, camera, most) => {
  const { cameras, step } = await createScene({ cameras: { camera, plain: orbitViewer() } });
  cameras.activate('camera');
  step(0);
  cameras.zoom(most ** 2);
  const poses = Array.from({ length: 150 }, () => step());
  for (const pose of poses) {
    expectBetweenPlanes(pose, ORIGIN);
    if (name.includes('strategy')) expectGroundWhole(pose);
  }
  if (distance) expect(depthOf(poses.at(-1), ORIGIN) / distance).toBeCloseTo(1 / most, 6);
  cameras.activate('plain');
  expect(step(), 'the next camera has its own planes').toMatchObject({ near: 0.1, far: 2000 });
});
