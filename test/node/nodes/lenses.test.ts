import { MathUtils } from 'three';
import { expect, it } from 'vitest';
import { FOE, HERO, startRig } from '../../support/rig.js';

const DEFAULTS = { projection: 'perspective', fov: 50, near: 0.1, far: 2000 };

it.each([
  [[{ node: 'lens' }], {}],
  [[{ node: 'lens', fov: 75 }], { fov: 75 }],
  [
    [
      { node: 'lens', near: 2, far: 30 },
      { node: 'lens', far: 40 },
    ],
    { near: 2, far: 40 },
  ],
  [[{ node: 'orthographic', height: 18 }], { projection: 'orthographic', orthoHeight: 18 }],
])('%j sets what is given, and leaves the rest', async (nodes, expected) => {
  expect((await startRig(nodes)).first).toMatchObject({ ...DEFAULTS, ...expected });
});

it.each([
  [90, 1920, 1080],
  [100, 3440, 1440],
  [60, 390, 844],
])('holds a horizontal angle of %d° at %d by %d', async (fov, width, height) => {
  const { cameras, step } = await startRig([{ node: 'lens', fov, axis: 'horizontal' }]);
  cameras.setViewport(width, height);
  const halfWidth = (Math.tan(MathUtils.degToRad(step().fov / 2)) * width) / height;
  expect(2 * MathUtils.radToDeg(Math.atan(halfWidth))).toBeCloseTo(fov, 9);
});

it.each([
  [{ axis: 'horizontal' }, (aspect) => 1 / aspect],
  [{ maxAspect: 2 }, (aspect) => Math.min(2 / aspect, 1)],
])('with %j, suits a new shape of screen on the very frame', async (inputs, heightAt) => {
  const { cameras, step } = await startRig([{ node: 'lens', fov: 90, ...inputs }]);
  for (const aspect of [4, 0.5, 2.5, 3, 1]) {
    cameras.setViewport(100 * aspect, 100);
    expect(Math.tan(MathUtils.degToRad(step().fov / 2))).toBeCloseTo(heightAt(aspect), 9);
  }
});

it.each([0, 5000])('keeps the projection usable when a wire carries %d', async (distance) => {
  const wire = { from: 'gap.distance' };
  const { foe, step } = await startRig([
    { node: 'distanceBetween', id: 'gap', a: HERO, b: FOE },
    { node: 'lens', fov: wire, near: wire, far: wire },
    { node: 'orthographic', height: wire },
  ]);
  foe.object.position.z = distance;
  const { fov, near, far, orthoHeight } = step();
  expect(Math.min(fov, 180 - fov, near, far - near, orthoHeight)).toBeGreaterThan(0);
});
