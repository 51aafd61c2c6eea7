import { createCameraService } from 'dollygrip';
import { BoxGeometry, Mesh } from 'three';

// A 5 m boom from (1, 2, 3), inside a room whose wall is at z = 6.
const cameras = await createCameraService({
  cameras: {
    indoors: {
      nodes: [{ node: 'fixedPose', position: [1, 2, 3] }, { node: 'boom' }, { node: 'collisionPush', radius: 0.25 }],
    },
  },
});
await cameras.addCollider(new Mesh(new BoxGeometry(12, 12, 12, 4, 4, 4)));
cameras.activate('indoors');
cameras.submit(0);
await cameras.settled();
const { x, y, z } = cameras.read().position;
window.outcome = { position: [x, y, z] };
