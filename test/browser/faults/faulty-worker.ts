// A worker that fails as the test tells it to: in a frame, or in a control call.
import { builtInNodes, builtInTransitions, defineNode, pin, serveCameras } from 'dollygrip/worker';
import { ContextStack } from '../../../src/worker/core/tree/context-stack.js';
import type { Runtime } from '../../../src/worker/core/runtime.js';
import { Host } from '../../../src/worker/core/host/host.js';

function spin(ms) {
  for (const end = performance.now() + ms; performance.now() < end;);
}

const WAYS = {
  throw() {
    throw new Error('out of film');
  },
  close: () => self.close(),
  /** It comes back after `ms`, if it is let, and writes on. It sleeps where it can, to leave the cores to others. */
  hang({ ms = 1500 }) {
    if (crossOriginIsolated) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    else spin(ms);
  },
};

function before(prototype, method, action) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    action(this);
    return original.apply(this, args);
  };
}

function arm(fault) {
  const strike = () => WAYS[fault.how](fault);
  // Comlink would answer a throw with a rejection, so in a call it is raised beside it.
  const inCall = fault.how === 'throw' ? () => queueMicrotask(strike) : strike;
  if (fault.call in Host.prototype) return before(Host.prototype, fault.call, inCall);
  if (fault.call) {
    // A feature's requests are added to the host when it starts.
    const { start } = Host.prototype;
    Host.prototype.start = function (config) {
      const manifest = start.call(this, config);
      before(this, fault.call, inCall);
      return manifest;
    };
    return;
  }
  let runtime: Runtime;
  before(Host.prototype, 'answer', (host) => (runtime = host.engine.runtime));
  // At the end of the frame, when its cameras have ticked and some of its events are written.
  before(ContextStack.prototype, 'settle', () => runtime.frame === fault.frame && strike());
}

if (typeof document === 'undefined') {
  addEventListener('message', ({ data }) => {
    if (data?.fault) arm(data.fault);
    if (!data?.countRounds) return;
    before(Atomics, 'wait', () => postMessage('round'));
    before(Host.prototype, 'answer', () => postMessage('round'));
  });
}

const nodes = {
  climb: defineNode({
    state: { height: pin.number() },
    start: ({ state }) => void (state.height = 10),
    tick: ({ state }, pose, frame) => void (pose.position.y = state.height += frame.dt),
  }),
  slow: defineNode({ inputs: { ms: pin.number() }, tick: ({ ms }) => spin(ms) }),
  jam: defineNode({
    inputs: { jammed: pin.boolean() },
    tick({ jammed }) {
      if (jammed) WAYS.throw();
    },
  }),
};

export default serveCameras({ nodes: { ...builtInNodes, ...nodes }, transitions: builtInTransitions });
