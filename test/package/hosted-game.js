// Makes every lazy import of the library, behind a top-level await as in the README.
import { createCameraService } from 'dollygrip';
import { BoxGeometry, Mesh, Object3D, Quaternion, Vector3 } from 'three';

function viewOf({ position, quaternion: { x, y, z, w }, frame }) {
  const ahead = new Vector3(0, 0, -1).applyQuaternion(new Quaternion(x, y, z, w));
  return { frame, position: [position.x, position.y, position.z], ahead: ahead.toArray() };
}

// A 5 m boom from (1, 2, 3), inside a room whose wall is at z = 6, turning to a foe.
async function play(transport) {
  const nodes = [
    { node: 'fixedPose', position: [1, 2, 3] },
    { node: 'boom' },
    { node: 'collisionPush', radius: 0.25 },
    { node: 'compose', target: { param: 'foe' } },
  ];
  const indoors = { params: { foe: { type: 'target' } }, nodes };
  const cameras = await createCameraService({
    transport,
    cameras: { indoors },
  });
  await cameras.addCollider(new Mesh(new BoxGeometry(12, 12, 12, 4, 4, 4)));
  const foe = new Object3D();
  foe.position.set(1, 2, 1.75);
  cameras.activate('indoors', { params: { foe: cameras.track(foe, { key: 'foe' }) } });
  cameras.submit(1 / 60);
  await cameras.settled();
  foe.position.x += 3;
  cameras.submit(1 / 60);
  await cameras.settled();
  const view = viewOf(cameras.read());
  await cameras.restore(await cameras.snapshot());
  (await cameras.record()).stop();
  await cameras.define('indoors', indoors, { live: true });
  return { transport: cameras.transport, ...view };
}

window.outcome = { auto: await play('auto'), message: await play('message') };
