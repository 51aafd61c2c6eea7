// A game's own worker file, whose nodes let a test stall the worker and see what it was given.
import { builtInNodes, builtInTransitions, defineNode, pin, serveCameras } from 'dollygrip/worker';
import { Engine } from '../../../src/worker/core/engine.js';

let gate: Int32Array | undefined;
addEventListener('message', ({ data }) => {
  gate ??= data?.gate;
  if (!data?.crash) return;
  Engine.prototype.advance = () => {
    throw new Error('out of film');
  };
});

/** Blocks on its first tick: until the test opens the gate, or for 100 ms where there is no shared memory. */
const stall = defineNode({
  tick(_pins, _pose, frame) {
    if (!frame.first) return;
    if (gate) Atomics.wait(gate, 0, 0);
    else for (const end = performance.now() + 100; performance.now() < end;);
  },
});

/** Posts what each tick sees to the page. */
const report = defineNode({
  inputs: { target: pin.target(), value: pin.number(), text: pin.string() },
  tick({ target, value, text }, _pose, { dt, input, first, teleported }) {
    const { yaw, pitch } = input;
    postMessage({ tick: { dt, yaw, pitch, value, text, x: target?.position.x, fresh: first || teleported } });
  },
});

const rise = defineNode({
  inputs: { speed: pin.number(1) },
  state: { height: pin.number() },
  tick({ speed, state }, pose, frame) {
    pose.position.y = state.height += speed * frame.dt;
  },
});

export default serveCameras({ nodes: { ...builtInNodes, stall, report, rise }, transitions: builtInTransitions });
