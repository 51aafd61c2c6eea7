import { builtInNodes } from 'dollygrip/worker';
import { describe, expect, it } from 'vitest';
import { createRig, expectSamePose, RATES, startRig } from '../../support/rig.js';
import { seeded } from '../../support/scene.js';
import { NODE_RIGS, wander } from './rigs.js';

it('has a rig for every node', () => {
  const covered = Object.values(NODE_RIGS).flatMap((nodes) => nodes.map(({ node }) => node));
  expect(new Set(covered)).toEqual(new Set(Object.keys(builtInNodes)));
});

/**
 * Radians by which frame rates may differ, where a goal that is damped does not move in a straight line. The bearing of a
 * foe 10 m off at 9.3 m/s bends by under (9.3 / 10)² a second squared; a chord of 0.05 s misses that by an eighth of a t².
 */
const BENDS = { lockOn: (0.93 * 0.05) ** 2 / 8 };

const lensOf = ({ fov, near, far, orthoHeight }) => [fov, near, far, orthoHeight];

describe.each(Object.entries(NODE_RIGS))('%s', (title, nodes) => {
  it('moves the same at any frame rate', async () => {
    const ends = [];
    for (const dts of Object.values(RATES)) {
      const rig = await startRig(nodes);
      ends.push([rig.play(1, wander(rig), dts).at(-1), rig.play(0.5, undefined, dts).at(-1)]);
    }
    // Metres at the end of a 6 m arm, and degrees.
    const within = title in BENDS ? [6 * BENDS[title], (BENDS[title] * 180) / Math.PI] : [];
    for (const poses of ends) poses.forEach((pose, i) => expectSamePose(pose, ends[0][i], ...within));
  });

  it('does not drift while no time passes', async () => {
    const rig = await startRig(nodes);
    const last = rig.play(0.5, wander(rig)).at(-1);
    for (let i = 0; i < 100; i++) expectSamePose(rig.step(0), last, 1e-10, 1e-10);
  });

  it('holds still when its targets are released, and ignores a newcomer', async () => {
    const rig = await startRig(nodes);
    rig.play(0.5, wander(rig));
    // The player's damped turn runs on, so it is left to settle while the targets keep moving.
    let last = rig.play(8, wander(rig, 0)).at(-1);
    rig.hero.target.release();
    rig.foe.target.release();
    rig.spawn(-50, 0, 0);
    // A wire does not tell that its source was released, so the aim first settles on the held point.
    if (title === 'lookAt a wired point') last = rig.step(30);
    for (const pose of rig.play(0.5, wander(rig, 0))) {
      // Noise has no target, and sways on: by up to 0.02 m on each axis and 2.2° in all, either way.
      if (title === 'noise') expectSamePose(pose, last, 2 * 0.02 * Math.sqrt(3), 2 * 2.2);
      else expectSamePose(pose, last);
      expect(lensOf(pose)).toEqual(lensOf(last));
    }
    expect(rig.eventsOf('error')).toEqual([]);
  });

  // Past 1e150, squares overflow: a node may then fail, and its camera holds the last good pose.
  it.each([1e12, Number.MAX_VALUE])('gives a finite pose for any input up to %d', async (largest) => {
    const random = seeded(3);
    const sizes = [0, 0, 5e-324, 1e-9, 1, 90, 180, 1e6, largest];
    const any = () => sizes[Math.floor(random() * sizes.length)] * (random() < 0.5 ? -1 : 1);
    // Crossed ends are refused as literals, so these values come through variables.
    const scramble = (step, index, variables) => {
      const declared = builtInNodes[step.node].inputs ?? {};
      const inputs = Object.entries<any>(declared).flatMap(([name, pin]): [string, unknown][] => {
        const { type, min = -Infinity, max = Infinity } = pin;
        const part = () => Math.min(Math.max(any(), min), max);
        if (step[name]?.from || random() < 0.3) return [];
        if (type === 'number') return [[name, part()]];
        return ['vec3', 'point', 'rotation'].includes(type) ? [[name, [part(), part(), part()]]] : [];
      });
      const fed = inputs.map(([name, value]) => {
        const { type, atMost } = declared[name];
        if (!atMost && !Object.values<any>(declared).some((pin) => pin.atMost === name)) return [name, value];
        variables[name + index] = { type, default: value };
        return [name, { variable: name + index }];
      });
      return { ...step, ...Object.fromEntries(fed) };
    };
    const names = Array.from({ length: 30 }, (_, i) => `camera${i}`);
    const scrambled = (variables = {}) => ({ variables, nodes: nodes.map((step, i) => scramble(step, i, variables)) });
    const rig = await createRig(Object.fromEntries(names.map((name) => [name, scrambled()])));
    for (const name of names) {
      rig.activate(name, { transition: random() < 0.5 ? 'cut' : { type: 'inertialized', duration: 100 } });
      for (let i = 0; i < 8; i++) {
        for (const { object } of [rig.hero, rig.foe]) object.position.set(any(), any(), any());
        if (random() < 0.2) rig.hero.target.warp();
        rig.cameras.look(any(), any());
        const pose = rig.step(Math.abs(any()));
        const { x, y, z, w } = pose.quaternion;
        expect([...Object.values(pose.position), ...lensOf(pose)].every(Number.isFinite)).toBe(true);
        expect(Math.hypot(x, y, z, w)).toBeCloseTo(1, 9);
        expect(pose.fov > 0 && pose.fov < 180 && pose.near > 0 && pose.far > pose.near).toBe(true);
      }
    }
    if (largest < 1e150) expect(rig.eventsOf('error')).toEqual([]);
  });
});
