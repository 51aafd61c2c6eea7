// The README's game: a preset, a collider and the input.
import { applyPose, createCameraService } from 'dollygrip';
import { createCameraInput } from 'dollygrip/input';
import { thirdPerson } from 'dollygrip/presets';
import { BoxGeometry, Mesh, Object3D, PerspectiveCamera } from 'three';

const cameras = await createCameraService({ cameras: { chase: thirdPerson() } });
await cameras.addCollider(new Mesh(new BoxGeometry(20, 20, 20)));
cameras.activate('chase', { params: { target: cameras.track(new Object3D()) } });
createCameraInput(cameras, document.body).update(0);
cameras.submit(0);
await cameras.settled();
applyPose(cameras.read(), new PerspectiveCamera());
document.title = 'ready';
