import { aimRay, movementBasis, worldToScreen } from 'dollygrip';
import { Object3D, Ray, Vector3 } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { createLateService } from '../../support/late/late-service.js';
import { DT } from '../../support/scene.js';
import { basis, cameraOf, expectNear } from './drawn.js';

test('on late, shaken poses round a planet and across a shift of origin, the answers are those of the frame', async () => {
  const hero = { param: 'hero' };
  const nodes = [
    { node: 'worldUp', target: hero, center: [0, 0, 0] },
    { node: 'follow', target: hero },
    { node: 'lookInput', pitch: -25 },
    { node: 'boom', offset: [0, 0, 6] },
    { node: 'noise', position: 0.3, rotation: [5, 5, 5], frequency: 4 },
  ];
  const { cameras, deliver } = await createLateService('stand-in', {
    contexts: ['gameplay'],
    cameras: { main: { params: { hero: { type: 'target' } }, nodes } },
  });
  onTestFinished(() => cameras.dispose());
  const walker = new Object3D();
  const origin = new Vector3();
  cameras.activate('main', { params: { hero: cameras.track(walker) } });

  for (let frame = 0; frame < 150; frame++) {
    if (frame === 70) cameras.shiftOrigin(origin.set(300, -20, 10));
    const up = new Vector3(Math.sin(frame / 20), Math.cos(frame / 20), 0);
    walker.position.copy(up).multiplyScalar(20).sub(origin);
    cameras.look(3, 0);
    cameras.submit(DT);
    await deliver(frame === 0 ? 0 : 2);
    const pose = cameras.read();
    expect(frame + 1 - pose.frame).toBe(Math.min(frame, 2));

    const aim = aimRay(pose, new Ray());
    expectNear(aim.at(6, new Vector3()), walker.position, 1e-6);
    expectNear(pose.up, up, 1e-6);
    expectNear(movementBasis(pose, basis()).forward, aim.direction.projectOnPlane(up).normalize(), 1e-6);
    const place = new Vector3();
    expect(worldToScreen(pose, walker.position, place)).toBe(true);
    expectNear(place.setZ(0), walker.position.clone().project(cameraOf(pose)).setZ(0));
  }
});
