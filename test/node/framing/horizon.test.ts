import { Quaternion, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { expectSamePose, FOE, follow, GROUP, HERO, vectorOf } from '../../support/rig.js';
import { startPicture } from './screen.js';

const offset = [0, 1.5, 0];
const STAND = [follow({ offset: [0, 2, 0] }), { node: 'lookInput', yaw: 10, pitch: -20 }, { node: 'boom' }];
const ZONES = { target: FOE, offset, screen: [0.3, 0.2], deadZone: [0.05, 0.05], halfLife: 0.2 };
const RIGS = Object.entries({
  'compose by turning': [{ node: 'compose', ...ZONES }],
  'compose by moving': [{ node: 'compose', by: 'moving', ...ZONES }],
  frameGroup: [{ node: 'frameGroup', targets: GROUP, offset, radius: 1, halfLife: 0.1 }],
  lookAhead: [{ node: 'lookAhead', target: HERO }],
  lockOn: [{ node: 'lockOn', target: FOE, offset }],
  dollyZoom: [{ node: 'dollyZoom', target: FOE, offset }],
  shot: [{ node: 'shot', target: HERO, offset, screen: [-0.4, -0.2], other: FOE, otherOffset: offset }],
});

it.each(RIGS)('%s gives the same picture in a world that is tipped over', async (_, nodes) => {
  const runs = [];
  const tip = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3(0.6, -0.48, 0.64));
  for (const turn of [new Quaternion(), tip]) {
    const place = ({ hero, foe }, time = 0) => {
      hero.object.position.set(4 * time, Math.sin(3 * time), 0).applyQuaternion(turn);
      foe.object.position.set(-3 * time, time, -12).applyQuaternion(turn);
    };
    const up = new Vector3(0, 1, 0).applyQuaternion(turn).toArray();
    const rig = await startPicture([{ node: 'worldUp', up }, ...STAND, ...nodes], undefined, place);
    runs.push(rig.play(1, (time) => place(rig, time)).at(-1));
  }
  const { position, quaternion, fov } = runs[0];
  const turned = new Quaternion().copy(quaternion).premultiply(tip);
  expectSamePose(runs[1], { position: vectorOf(position).applyQuaternion(tip), quaternion: turned });
  expect(runs[1].fov).toBeCloseTo(fov, 9);
});
