// The judge of bench/feel, given poses whose faults are planted by geometry.
import { Group, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { around, block } from '../../../bench/feel/blocks.ts';
import { Judge } from '../../../bench/feel/judge.ts';
import { quaternionOf } from '../../support/scene.js';

const HERO = { position: new Vector3() };
const HEAD = 1.65;

const poseAt = (x, y, z, yaw = 0, cut = false) => {
  return { position: { x, y, z }, quaternion: quaternionOf([yaw]), fov: 60, aspect: 2, near: 0.1, cut };
};
const behind = (z) => poseAt(0, HEAD, z);
const orbit = (yaw, boom = 5) => {
  const { x, z } = new Vector3(0, 0, boom).applyQuaternion(quaternionOf([yaw]));
  return poseAt(x, HEAD, z, yaw);
};
const wall = (z, x: [number, number] = [-9, 9], top = 9) => block(x, [0, top], z);

/** Judges frames on a floor among `meshes`. Each is a pose, or the fields of a frame. */
function judge(meshes, frames, fps = 60) {
  const judging = new Judge(new Group().add(block([-50, 50], [-1, 0], [-50, 50]), ...meshes));
  const findings = frames.map((frame) =>
    judging.see({ dt: 1 / fps, hero: HERO, ...(frame.pose ? frame : { pose: frame }) }),
  );
  return { ...judging.verdict(), walls: findings.map((finding) => finding.wall) };
}
const during = (seconds, fps, at) => Array.from({ length: seconds * fps + 1 }, (_, frame) => at(frame / fps));

describe('pops', () => {
  it.each([30, 60, 144])('are moves of over 21 m/s, at %i fps', (fps) => {
    const retreat = (speed) =>
      judge(
        [],
        during(0.5, fps, (time) => behind(2 + speed * time)),
        fps,
      ).pops;
    expect(retreat(20.5).count).toBe(0);
    expect(retreat(21.5).count).toBe(1);
    expect(retreat(21.5).worst!.size).toBeCloseTo(21.5 / 60);
  });

  it.each([30, 60, 144])('count a jump once, and say when it was, at %i fps', (fps) => {
    const { pops } = judge(
      [],
      during(1, fps, (time) => behind(time < 0.5 ? 5 : 3)),
      fps,
    );
    expect(pops.count).toBe(1);
    expect(pops.first).toEqual({ frame: fps / 2, time: expect.closeTo(0.5) });
    expect(pops.worst!.size).toBeCloseTo(fps === 30 ? 1 : 2);
  });

  it('leave out the arc of a turn that the twin makes too, and no other', () => {
    const flick = (free) =>
      judge(
        [],
        during(0.5, 60, (time) => ({ pose: orbit(600 * time), free: free(time) })),
      );
    expect(flick((time) => orbit(600 * time)).pops.count).toBe(0);
    expect(flick(() => orbit(0)).pops.worst!.size).toBeCloseTo(10 * Math.sin(Math.PI / 36));
  });

  it("leave out the hero's own travel, and a step that the camera does not take", () => {
    const at = (y, z) => ({ position: new Vector3(0, y, z) });
    expect(judge([], [behind(5), { hero: at(0, -3), pose: behind(2) }]).pops.count).toBe(0);
    expect(judge([], [behind(5), { hero: at(0.5, 0), pose: behind(5) }]).pops.count).toBe(0);
    expect(judge([], [behind(5), { hero: at(0.5, 0), pose: poseAt(0, HEAD - 0.4, 5) }]).pops.count).toBe(1);
  });
});

describe('the hero', () => {
  it('is hidden afar only with the lens over a metre from the head', () => {
    const { hidden, hiddenAfar } = judge([], [poseAt(0.99, HEAD, 0), poseAt(1.01, HEAD, 0), behind(5)]);
    expect([hidden.frames, hiddenAfar.frames, hiddenAfar.first!.frame]).toEqual([2, 1, 1]);
  });

  it('is hidden only if both head and chest are', () => {
    expect(judge([wall([1, 1.2])], [behind(5)]).hidden.frames).toBe(1);
    expect(judge([wall([1, 1.2], [-9, 9], 1.5)], [behind(5)]).hidden.frames).toBe(0);
    expect(judge([block([-9, 9], [1.5, 9], [1, 1.2])], [behind(5)]).hidden.frames).toBe(0);
  });

  it('is hidden by a pillar, but not by a thin pole', () => {
    const post = (width) => judge([wall(around(2, width), [-width / 2, width / 2])], [behind(5)]).hidden.frames;
    expect([post(0.2), post(0.5)]).toEqual([0, 1]);
  });

  it('is hidden past the edge of the screen, and the longest time is kept', () => {
    const edge = (Math.atan(2 * Math.tan(Math.PI / 6)) * 180) / Math.PI;
    const [on, off] = [edge - 1, edge + 1].map((yaw) => poseAt(0, HEAD, 5, yaw));
    const { hidden } = judge([], [on, off, on, off, off, poseAt(0, HEAD, 5, 180), on]);
    expect(hidden).toMatchObject({ frames: 4, count: 2, first: { frame: 1 }, worst: { frame: 3 } });
    expect(hidden.longest).toBeCloseTo(3 / 60);
  });

  it('holds a camera whose near plane is in the capsule, which is lower in a crouch', () => {
    const inHero = (pose, height = 1.8) => judge([], [{ pose, hero: { ...HERO, height } }]).inHero.frames;
    expect([0.3, 0.49, 0.51].map((z) => inHero(poseAt(0, 1, z)))).toEqual([1, 1, 0]);
    expect([1.8, 1].map((height) => inHero(poseAt(0, 1.5, 0), height))).toEqual([1, 0]);
  });
});

describe('walls', () => {
  it('hold a camera deep inside, also where two overlap or one is mirrored, but not one beyond them', () => {
    const mirrored = wall([2, 8]);
    mirrored.scale.x *= -1;
    expect(judge([wall([2, 8])], [behind(5)]).walls).toEqual(['inside']);
    expect(judge([mirrored], [behind(5)]).walls).toEqual(['inside']);
    expect(judge([wall([2, 4]), wall([3, 8])], [behind(5)]).walls).toEqual(['inside']);
    expect(judge([wall([2, 4]), wall([3, 4.5])], [behind(5)]).walls).toEqual([null]);
  });

  it('cut a near plane that reaches them, as does a wire between its corners', () => {
    const halfWidth = 0.1 * 2 * Math.tan(Math.PI / 6);
    const beside = (gap) => judge([wall([0, 9], [gap, 3])], [behind(5)]).walls[0];
    expect([beside(halfWidth - 0.005), beside(halfWidth + 0.005)]).toEqual(['near plane', null]);
    expect(judge([wall(around(4.92, 0.01), [0.02, 0.03])], [behind(5)]).walls).toEqual(['near plane']);
  });

  it('are crossed between frames, unless the pose says that it is a cut', () => {
    const cross = (cut) => judge([wall([3, 3.1])], [poseAt(0, HEAD, 5, 0, true), poseAt(0, HEAD, 2, 0, cut)]);
    expect(cross(false)).toMatchObject({ walls: [null, 'crossed'], pops: { count: 1 }, cuts: { count: 0 } });
    expect(cross(true)).toMatchObject({ walls: [null, null], pops: { count: 0 }, cuts: { count: 1 } });
  });
});

it("measures the boom and the yaw against the twin's", () => {
  const { boom, yaw } = judge(
    [],
    [
      { pose: orbit(175, 5), free: orbit(175) },
      { pose: orbit(-170, 2), free: orbit(175) },
    ],
  );
  expect(boom).toBeCloseTo((1 + 2 / 5) / 2);
  expect(yaw).toMatchObject({ frame: 1, size: expect.closeTo(15) });
});

it('refuses a pose that is not finite, which would pass every comparison', () => {
  expect(() => judge([], [behind(NaN)])).toThrow('not finite');
});
