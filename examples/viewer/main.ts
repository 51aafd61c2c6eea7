// Starts the model viewer, and turns taps and buttons into moves of its camera.
import { applyPose, createCameraService, type SavedView, screenToRay } from 'dollygrip';
import { createCameraInput } from 'dollygrip/input';
import { orbitViewer } from 'dollygrip/presets';
import { CircleGeometry, type Object3D, PerspectiveCamera, Raycaster } from 'three';
import {
  addDaylight,
  ball,
  createStage,
  element,
  followDevice,
  listenForTaps,
  part,
  showFailure,
  write,
} from '../kit/index.js';
import { createEngine } from './engine.js';

/** Milliseconds within which a second tap on a part frames it. */
const DOUBLE_TAP = 400;

async function start(): Promise<void> {
  const stage = createStage();
  const { canvas, scene } = stage;
  const model = createEngine();
  const floor = Object.assign(part(new CircleGeometry(6, 48).rotateX(-Math.PI / 2), 0xd9d2c3), { receiveShadow: true });
  const marker = Object.assign(ball(1, 0xffffff), { visible: false, castShadow: false });
  addDaylight(scene, { zenith: '#5f8fc4', horizon: '#b9cde0', fog: false, shadowRange: 7 });
  scene.add(model, floor, marker);

  const camera = new PerspectiveCamera();
  const cameras = await createCameraService({ cameras: { viewer: orbitViewer({ yaw: 50, pitch: -15 }) } });
  cameras.activate('viewer');
  const input = createCameraInput(cameras, canvas, { scheme: 'orbit' });
  stage.onResize((width, height) => cameras.setViewport(width, height));
  cameras.fit(model, { duration: 0 });

  const raycaster = new Raycaster();
  let last: { picked?: Object3D; time: number } = { time: 0 };
  function tap(x: number, y: number): void {
    screenToRay(cameras.read(), x, y, raycaster.ray);
    const hit = raycaster.intersectObject(model).at(0);
    if (hit) cameras.setOrbitPoint(hit.point);

    const picked = hit?.object.parent ?? model;
    const again = picked === last.picked && performance.now() - last.time < DOUBLE_TAP;
    if (again) cameras.fit(picked, { padding: picked === model ? 0.05 : 0.3 });
    last = { picked, time: performance.now() };
    marker.visible = hit !== undefined && !again;
    if (hit) marker.position.copy(hit.point);
    write('part', picked.name || 'Pick a part.');
  }
  listenForTaps(canvas, { tap });

  function showFrom(yaw: number, pitch: number): void {
    cameras.turnTo({ yaw, pitch });
    cameras.fit(model);
  }

  let saved: SavedView;
  /** By the id of each one's button. */
  const commands = {
    all: () => cameras.fit(model),
    cab: () => cameras.setLookAt([-2.4, 3.4, 0.7], [2.7, 3.3, 0], { duration: 1.2 }),
    side: () => showFrom(0, 0),
    top: () => showFrom(0, -89),
    save() {
      saved = cameras.saveView();
      element('back').removeAttribute('disabled');
    },
    back: () => cameras.restoreView(saved),
  };
  for (const [id, run] of Object.entries(commands)) {
    element(id).addEventListener('click', () => {
      marker.visible = false;
      run();
    });
  }

  followDevice();

  stage.run(
    {
      update(dt, realDt) {
        input.update(realDt);
        cameras.submit(dt, realDt);
        scene.updateMatrixWorld();
      },
      draw() {
        const pose = cameras.read();
        applyPose(pose, camera);
        // The marker keeps its size on screen.
        marker.scale.setScalar(0.006 * marker.position.distanceTo(camera.position));
        marker.updateMatrixWorld();
        stage.render(camera);
        write('angles', `Yaw ${Math.round(pose.yaw)}° · Pitch ${Math.round(pose.pitch)}°`);
      },
    },
    { cameras, camera, model, marker },
  );
}

start().catch(showFailure);
