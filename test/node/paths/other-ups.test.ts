import { Quaternion, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { createRig, expectSamePose, fixed, vectorOf } from '../../support/rig.js';

const Y = new Vector3(0, 1, 0);
const lean = new Quaternion().setFromUnitVectors(Y, new Vector3(2, -1, 2).normalize());
const watching = (at, ...position) => [fixed(at(...position)), { node: 'lookAt', point: at(0, 1, 0) }];
const blend = (type) => (at) => [watching(at, -3, 2, 6), watching(at, 7, 5, -2), { type, duration: 1 }];
const alone = (node) => (at) => [[], [node(at)], 'cut'];

it.each(
  Object.entries({
    spiral: alone((at) => ({ node: 'spiral', pivot: at(1, 2, 3), startAngle: 20, duration: 2 })),
    rail: alone((at) => ({ node: 'rail', path: [at(0, 0, 0), at(4, 2, 1), at(1, 0, 9)], face: 'forward', speed: 9 })),
    cylindrical: blend('cylindrical'),
    spherical: blend('spherical'),
    spline: blend('spline'),
  }),
)('%s does in a world that leans what it does in an upright one', async (_, shot: any) => {
  const runs = [];
  for (const turn of [new Quaternion(), lean]) {
    const at = (x, y, z) => new Vector3(x, y, z).applyQuaternion(turn).toArray();
    const [from, to, transition] = shot(at);
    const up = { node: 'worldUp', up: at(0, 1, 0) };
    const rig = await createRig({ from: [up, ...from], to: [up, ...to] });
    rig.activate('from');
    rig.step(0);
    rig.activate('to', { transition });
    runs.push(rig.play(1));
    expect(rig.eventsOf('error')).toEqual([]);
  }
  runs[0].forEach(({ position, quaternion }, i) => {
    const leant = new Quaternion().copy(quaternion).premultiply(lean);
    expectSamePose(runs[1][i], { position: vectorOf(position).applyQuaternion(lean), quaternion: leant });
  });
});
