import { advance, createRoot, extend } from '@react-three/fiber';
import { CameraProvider, useCameras } from 'dollygrip/react';
import { builtInNodes, builtInTransitions } from 'dollygrip/worker';
import { Component, Fragment, StrictMode, useEffect } from 'react';
import * as THREE from 'three';
import { expect, onTestFinished, vi } from 'vitest';
import { gameWorker } from '../support/game.js';

extend(THREE as any);

export const until = (check) => vi.waitFor(check, { interval: 2, timeout: 20_000 });

export const fixedAt = (x) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }] });

/** Rigid, `back` metres behind its target. */
export const chase = {
  params: { hero: { type: 'target', required: true }, back: { type: 'vec3', default: [0, 0, 5] } },
  nodes: [
    { node: 'follow', target: { param: 'hero' }, halfLife: 0 },
    { node: 'lookInput' },
    { node: 'boom', offset: { param: 'back' } },
    { node: 'collisionPush', radius: 0.25 },
  ],
};

/** React and Fiber also report what a boundary has caught. */
export function expectErrors() {
  const swallow = (event: Event) => event.preventDefault();
  vi.spyOn(console, 'error').mockImplementation(() => {});
  window.addEventListener('error', swallow);
  onTestFinished(() => window.removeEventListener('error', swallow));
}

class Boundary extends Component<any> {
  override state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });
  override componentDidCatch(error) {
    this.props.errors.push(error);
  }
  override render() {
    return this.state.failed ? null : this.props.children;
  }
}

/** A Fiber root under StrictMode, with real workers and a renderer that notes where the camera was for each picture. */
export async function createStage({ frameloop = 'never', transport = 'auto' }: any = {}) {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  const pictures: THREE.Vector3[] = [];
  const errors: Error[] = [];
  const workers = { started: 0, live: new Set<Worker>() };
  const render = (_, camera) => pictures.push(new THREE.Vector3().setFromMatrixPosition(camera.matrixWorld));
  const gl = { domElement: canvas, render, setSize() {}, setPixelRatio() {} };
  const size = { width: 600, height: 400, top: 0, left: 0 };
  const root = createRoot(canvas);
  // Fiber 8 configures at once, and 9 by a promise.
  await Promise.resolve(root.configure({ gl, frameloop, size, camera: { position: [0, -99, 0] } } as any));
  const store = root.render(null);
  let commits = 0;
  let time = 0;
  onTestFinished(async () => {
    await stage.render(null);
    root.unmount();
    canvas.remove();
  });

  function worker() {
    const started = gameWorker();
    const terminate = started.terminate.bind(started);
    started.terminate = () => (workers.live.delete(started), terminate());
    workers.live.add(started);
    workers.started++;
    return started;
  }

  function Expose() {
    const cameras = useCameras();
    useEffect(() => void (stage.cameras = cameras), [cameras]);
    return null;
  }

  function Committed({ done }) {
    useEffect(() => done(), [done]);
    return null;
  }

  const stage = {
    canvas,
    store,
    pictures,
    errors,
    workers,
    cameras: null as any,

    /** Resolves once the effects of this render have run. */
    render: (tree) =>
      new Promise<void>((done) => {
        root.render(
          <StrictMode>
            <Boundary errors={errors}>{tree}</Boundary>
            <Committed key={commits++} done={done} />
          </StrictMode>,
        );
      }),

    /** Every option is written anew, as it is inline. The wait is long, so that a busy machine misses no frame. */
    provide(children, props = {}, Outer: any = Fragment) {
      const cameras = structuredClone({ chase, a: fixedAt(1), b: fixedAt(2), c: fixedAt(3) });
      const inline = async () => ({ default: { nodes: builtInNodes, transitions: builtInTransitions } });
      // On `message` the read comes before the submit.
      const engine = {
        transport,
        worker: () => worker(),
        inline,
        submitPriority: transport === 'message' ? 3 : undefined,
      };
      return stage.render(
        <Outer>
          <CameraProvider cameras={cameras} contexts={['gameplay', 'menu']} {...engine} maxWaitMs={10_000} {...props}>
            <Expose />
            {children}
          </CameraProvider>
        </Outer>,
      );
    },

    async frame(dt = 1 / 60) {
      advance((time += dt), true, store.getState());
      if (stage.cameras?.alive) await stage.cameras.settled();
    },

    /** Plays frames until one is drawn from there. */
    drawsFrom: (...place: [number, number, number]) =>
      until(async () => {
        if (frameloop === 'never') await stage.frame();
        expect(errors).toEqual([]);
        expect(pictures.at(-1)?.toArray()).toEqual(place.map((value) => expect.closeTo(value, 2)));
      }),
  };
  return stage;
}
