import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { expectSamePose, startRig, vectorOf } from '../../support/rig.js';
import { NODE_RIGS, wander } from './rigs.js';

const SHIFT = new Vector3(4096, -64, 1024);

it.each(Object.entries(NODE_RIGS))('%s shows the same picture after the origin shifts', async (_, nodes) => {
  const [still, shifted] = [await startRig(nodes), await startRig(nodes)];
  for (const rig of [still, shifted]) rig.play(0.5, wander(rig));
  shifted.cameras.shiftOrigin(SHIFT);
  for (const { object } of [shifted.hero, shifted.foe]) object.position.sub(SHIFT);

  const [expected, poses] = [still, shifted].map((rig) => rig.play(0.5, wander(rig)));
  poses.forEach((pose, i) => {
    expectSamePose({ ...pose, position: vectorOf(pose.position).add(SHIFT) }, expected[i]);
    expect(pose.fov).toBeCloseTo(expected[i].fov, 6);
    expect(pose.cut).toBe(false);
  });
});
