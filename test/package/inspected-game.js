import { applyPose, createCameraService } from 'dollygrip';
import { createInspector } from 'dollygrip/inspector';
import { BoxGeometry, Mesh, PerspectiveCamera, Scene, WebGLRenderer } from 'three';

/** Runs the sample file's `chase` behind a hero at (1, 2, 3), with the inspector open. */
export async function play(definitions) {
  const renderer = new WebGLRenderer();
  document.body.append(renderer.domElement);
  const hero = new Mesh(new BoxGeometry());
  hero.position.set(1, 2, 3);
  const scene = new Scene().add(hero);
  const camera = new PerspectiveCamera();
  const cameras = await createCameraService(definitions);
  const handle = cameras.activate('chase', { params: { hero: cameras.track(hero) } });
  createInspector(cameras, { scene, renderer, camera });
  window.game = { camera, handle };
  renderer.setAnimationLoop(() => {
    cameras.submit(1 / 60);
    const pose = cameras.read();
    applyPose(pose, camera);
    renderer.render(scene, camera);
    if (pose.ready) window.outcome = { transport: cameras.transport, position: camera.position.toArray() };
  });
}
