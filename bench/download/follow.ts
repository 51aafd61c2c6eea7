// The least that a game loads: a follow camera, on the default worker or on one that holds only its nodes.
import { applyPose, createCameraService } from 'dollygrip';
import { Object3D, PerspectiveCamera } from 'three';

export async function playFollowCamera(worker?: () => Worker): Promise<void> {
  const cameras = await createCameraService({
    transport: 'shared',
    worker,
    cameras: {
      chase: {
        params: { hero: { type: 'target' } },
        nodes: [{ node: 'follow', target: { param: 'hero' }, halfLife: 0.1 }, { node: 'lookInput' }, { node: 'boom' }],
      },
    },
  });
  cameras.activate('chase', { params: { hero: cameras.track(new Object3D()) } });
  cameras.submit(0);
  await cameras.settled();
  applyPose(cameras.read(), new PerspectiveCamera());
  document.title = 'ready';
}
