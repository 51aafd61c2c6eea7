// Holds a key, both sticks and a trigger, and samples the heap. The pad is a stand-in, so the browser makes no list of pads.
import { createCameraService } from 'dollygrip';
import { createCameraInput } from 'dollygrip/input';

const FRAMES = 500;

const cameras = await createCameraService({ transport: 'inline' });
const input = createCameraInput(cameras, document.querySelector('canvas')!, { scheme: 'map', stickCurve: 1.5 });
const buttons = Array.from({ length: 17 }, (_, index) => ({ value: index === 7 ? 0.6 : 0.01 }));
const pads: any = [{ mapping: 'standard', axes: [0.3, 0.4, -0.5, 0.2], buttons }];
navigator.getGamepads = () => pads;
dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyW' }));

function step() {
  input.update(1 / 60);
}

/** The sampler counts what is allocated under a function of this name. */
function measuredFrame(done) {
  for (let i = 0; i < FRAMES; i++) step();
  done();
}

/** Who allocated, in bytes a frame. */
export async function sample() {
  const { startHeapSampling, stopHeapSampling } = globalThis as any;
  for (let round = 0; round < 100; round++) measuredFrame(() => {});
  await startHeapSampling(false);
  await new Promise((done) => setTimeout(measuredFrame, 0, done));
  return (await stopHeapSampling()).main.map(({ stack, bytes }) => ({ stack, bytes: bytes / FRAMES }));
}
