// Draws nothing. The canvas is off the page's corner, on a page that can scroll.
import { applyPose, createCameraService } from 'dollygrip';
import { createCameraInput, forwardCameraInput } from 'dollygrip/input';
import { Euler, MathUtils, PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from 'three';

const canvas = document.querySelector('canvas')!;
const cameras = await createCameraService({
  hangTimeout: Infinity,
  cameras: {
    free: {
      nodes: [
        { node: 'lookInput', yaw: 0, pitch: -50 },
        { node: 'pan', point: [0, 0, 0], distance: 30, inertia: 0, zoomHalfLife: 0, edgeSize: 0.1 },
      ],
    },
  },
});
cameras.setViewport(canvas.clientWidth, canvas.clientHeight);
cameras.activate('free');

const camera = new PerspectiveCamera();
const inputs: ReturnType<typeof createCameraInput>[] = [];

function groundAt([x, y]: number[]) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height), camera);
  return caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3())!;
}

Object.assign(window, {
  inputs,
  attach: (options) => void inputs.push(createCameraInput(cameras, canvas, options)),

  /** Starts a game in a worker, and forwards the input to it. `playInWorker` then gives that game's pose. */
  async forward(options) {
    const game = new Worker(new URL('./game-worker.ts', import.meta.url), { type: 'module' });
    const answer = () =>
      new Promise((done) => game.addEventListener('message', ({ data }) => done(data), { once: true }));
    const { port } = forwardCameraInput(canvas, options);
    await answer();
    game.postMessage(port, [port]);
    await answer();
    async function playInWorker(dt: number) {
      for (let i = 0; i < 6; i++) await new Promise(requestAnimationFrame);
      game.postMessage(dt);
      return answer();
    }
    Object.assign(window, { playInWorker });
    await playInWorker(0);
  },

  /** Plays frames, and tells where the camera is, and what ground lies under a pixel of the page. */
  async play(frames: number, dt: number, pixel: number[]) {
    // The browser holds moves back until its next frame.
    await new Promise(requestAnimationFrame);
    for (let frame = 0; frame < frames; frame++) {
      for (const input of inputs) input.update(dt);
      cameras.submit(dt);
      await cameras.settled();
    }
    applyPose(cameras.read(), camera);
    camera.updateMatrixWorld();
    const angles = new Euler().setFromQuaternion(camera.quaternion, 'YXZ');
    return {
      yaw: MathUtils.radToDeg(angles.y),
      pitch: MathUtils.radToDeg(angles.x),
      distance: camera.position.y / Math.sin(-angles.x),
      ground: groundAt(pixel).toArray(),
      scrolled: scrollY,
    };
  },
});
