import { describe, expect, it } from 'vitest';
import { createRig, fixed, follow, RATES } from '../support/rig.js';
import { expectPosition, expectRotation } from '../support/scene.js';

const ease = (exponent) => (t) => (t < 0.5 ? (2 * t) ** exponent / 2 : 1 - (2 - 2 * t) ** exponent / 2);
const smoother = (t) => 6 * t ** 5 - 15 * t ** 4 + 10 * t ** 3;

const CURVES: [any, (t: number) => number][] = [
  [{ type: 'linear' }, (t) => t],
  [{ type: 'ease' }, ease(2)],
  [{ type: 'ease', exponent: 0.5 }, ease(0.5)],
  [{ type: 'ease', exponent: 4.5 }, ease(4.5)],
  [{ type: 'cubic' }, ease(3)],
  [{ type: 'smooth' }, (t) => 3 * t ** 2 - 2 * t ** 3],
  [{ type: 'smoother' }, smoother],
  // From rest, the quintic is `smoother`.
  [{ type: 'inertialized' }, smoother],
];

async function startBlend(transition, to: any[] = []) {
  const rig = await createRig({
    from: [fixed([2, 0, -4], [10, 20, 0]), { node: 'lens', fov: 40, near: 1, far: 100 }],
    to: [fixed([12, 5, -4], [70, -10, 0]), { node: 'lens', fov: 80, near: 2, far: 300 }, ...to],
  });
  rig.activate('from');
  rig.step(0);
  rig.activate('to', { transition });
  return rig;
}

describe.each(CURVES)('%o', (transition, curve) => {
  it.each(Object.entries(RATES))('moves, turns and zooms along its curve at %s', async (_, dts) => {
    const rig = await startBlend({ ...transition, duration: 1.5 });
    for (const pose of rig.play(2, undefined, dts)) {
      const weight = curve(Math.min(1, pose.time / 1.5));
      expectPosition(pose, [2 + 10 * weight, 5 * weight, -4]);
      expectRotation(pose, [10 + 60 * weight, 20 - 30 * weight], 1e-5);
      expect(pose.fov).toBeCloseTo(40 + 40 * weight, 5);
      expect(pose.near).toBeCloseTo(1 + weight, 5);
      expect(pose.far).toBeCloseTo(100 + 200 * weight, 4);
      expect(pose.cut).toBe(false);
    }
  });

  it('finishes one second on the tenth step of 0.1', async () => {
    const rig = await startBlend({ ...transition, duration: 1 });
    const last = rig.play(1, undefined, [0.1])[9];
    expect(rig.eventsOf('blendFinished')).toMatchObject([{ frame: last.frame, interrupted: false }]);
    expect(last.position).toEqual({ x: 12, y: 5, z: -4 });
  });

  it('is a cut when it has no length', async () => {
    const pose = (await startBlend({ ...transition, duration: 0 })).step(0);
    expectPosition(pose, [12, 5, -4]);
    expect(pose.cut).toBe(true);
  });
});

it('keeps both ends live', async () => {
  const rig = await createRig({ from: [follow()], to: [follow({ offset: [0, 8, 0] })] });
  rig.activate('from');
  rig.step(0);
  rig.activate('to', { transition: { type: 'linear', duration: 2 } });
  for (const pose of rig.play(2, (time) => (rig.hero.object.position.x = 30 * time))) {
    expectPosition(pose, [30 * pose.time, 4 * pose.time, 0]);
  }
});

it("switches projection once, at each side's own size if neither has a subject", async () => {
  const rig = await startBlend({ type: 'linear', duration: 1 }, [{ node: 'orthographic', height: 25 }]);
  expect(rig.step(0.4)).toMatchObject({ projection: 'perspective', fov: 40 });
  expect(rig.step(0.2)).toMatchObject({ projection: 'orthographic', orthoHeight: 25 });
});
