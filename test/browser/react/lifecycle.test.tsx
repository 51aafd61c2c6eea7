import { Canvas } from '@react-three/fiber';
import * as R from 'dollygrip/react';
import { Component, StrictMode, Suspense, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import { afterEach, expect, test, vi } from 'vitest';
import { THREADED } from '../support/game.js';
import { createStage, expectErrors, fixedAt, until } from './stage.js';

afterEach(() => void vi.restoreAllMocks());

function Hero({ x = 0, children = null as any }) {
  const body = useRef<any>(null);
  R.useCamera('chase', { params: { hero: R.useTarget(body) } });
  R.useCollider({ type: 'box', size: 1, position: [0, 50, 0] });
  R.useCameraInput({ scheme: 'orbit' });
  R.useModifier({ node: 'boom', inputs: { offset: [0, 0, 5] } });
  R.useCameraEvent('popped', () => {});
  return (
    <group ref={body} position-x={x}>
      {children}
    </group>
  );
}

/** Counts the listeners that are added to these from now on, and still there. */
function countListeners(...targets: EventTarget[]) {
  const spies = targets.map((on) => [vi.spyOn(on, 'addEventListener'), vi.spyOn(on, 'removeEventListener')]);
  return () =>
    spies.flatMap(([added, removed]) =>
      added.mock.calls.filter(([type, listener, options]: any) => {
        return (
          !options?.signal?.aborted && !removed.mock.calls.some((call) => call[0] === type && call[1] === listener)
        );
      }),
    ).length;
}

test.for(THREADED)('100 mounts on %s, most ended early, keep one worker and leave nothing', async (transport) => {
  const stage = await createStage({ transport });
  const { workers, store } = stage;
  const listeners = countListeners(window, document, stage.canvas);
  const pending: Promise<unknown>[] = [];
  for (let i = 0; i < 100; i++) {
    await stage.provide(<Hero x={i} />);
    if (i % 20 === 19) {
      await stage.drawsFrom(i, 0, 5);
      expect(listeners()).toBeGreaterThan(0);
      stage.cameras.submit(0);
      pending.push(Promise.allSettled([stage.cameras.inspect(), stage.cameras.define('late', fixedAt(1))]));
    } else if (i % 3 === 0) await new Promise((resolve) => setTimeout(resolve, i % 13));
    await until(() => expect(workers.live.size).toBe(1));
    await stage.render(null);
    await until(() => expect(workers.live.size).toBe(0));
  }
  await Promise.all(pending);
  expect(workers.started).toBe(100);
  expect(listeners()).toBe(0);
  expect(store.getState().internal).toMatchObject({ subscribers: [], priority: 0 });
  expect(stage.canvas.style.touchAction).toBe('');
  expect(stage.errors).toEqual([]);
});

test('options written inline restart nothing, an edited camera changes in place, and new contexts restart', async () => {
  const stage = await createStage({ transport: THREADED[0] });
  const Shot = ({ name }) => (R.useCamera(name), null);
  for (let i = 0; i < 5; i++) {
    await stage.provide(<Shot name="a" />, { lens: { far: 90 } });
    await stage.drawsFrom(1, 0, 0);
  }
  await stage.provide(<Shot name="a" />, { lens: { far: 90 }, cameras: { a: fixedAt(7) } });
  await stage.drawsFrom(7, 0, 0);
  await stage.provide(<Shot name="fresh" />, { lens: { far: 90 }, cameras: { a: fixedAt(7), fresh: fixedAt(8) } });
  await stage.drawsFrom(8, 0, 0);
  expect(stage.workers.started).toBe(1);

  await stage.provide(<Hero x={3} />, { lens: { far: 90 } });
  await stage.drawsFrom(3, 0, 5);
  const [body] = stage.store.getState().scene.children;
  await stage.provide(<Hero x={4} />, { contexts: ['play'] });
  await stage.drawsFrom(4, 0, 5);
  expect([stage.workers.started, stage.workers.live.size]).toEqual([2, 1]);
  expect(stage.store.getState().scene.children[0]).toBe(body);
});

test('a scene that suspends, at the start and again later, keeps its worker and its camera', async () => {
  const stage = await createStage({ transport: THREADED[0] });
  const assets = [0, 1].map(() => ({ ...Promise.withResolvers<void>(), loaded: false, asked: false }));
  function Model({ asset }) {
    asset.asked = true;
    if (!asset.loaded) throw asset.promise;
    return null;
  }
  const heard: string[] = [];
  for (const [i, asset] of assets.entries()) {
    const scene = (
      <Hero x={i}>
        <Model asset={asset} />
      </Hero>
    );
    await stage.provide(scene, {}, Suspense);
    await until(() => expect(asset.asked).toBe(true));
    for (let frame = 0; frame < 3; frame++) await stage.frame();
    asset.loaded = true;
    asset.resolve();
    await stage.drawsFrom(i, 0, 5);
    for (const type of ['activated', 'warning']) stage.cameras.on(type, () => heard.push(type));
  }
  for (let frame = 0; frame < 3; frame++) await stage.frame();
  expect(heard).toEqual([]);
  expect(stage.workers.started).toBe(1);
  expect(stage.store.getState().internal.priority).toBe(0);
});

test.for([
  ['a bad definition', null, { cameras: { a: { nodes: [{ node: 'bom' }] } } }, /cameras\.a\.nodes\[0\].*"boom"/],
  ['a missing worker', null, { worker: () => new Worker('/no-such.js', { type: 'module' }) }, /"worker" option/],
  ['a bad prop', null, { timeScale: -1 }, /CameraProvider: timeScale/],
  ['an unknown camera', () => R.useCamera('chace'), {}, /"chase"/],
  ['a missing parameter', () => R.useCamera('chase'), {}, /hero/],
  ['a bad collider', () => R.useCollider({ type: 'sphere', radius: -1 }), {}, /radius/],
] as any[])('%s reaches the error boundary, and leaves no worker', async ([, hook, props, message]) => {
  expectErrors();
  const stage = await createStage({ transport: THREADED[0] });
  const User = () => (hook?.(), null);
  await stage.provide(<User />, props);
  await until(() => expect(stage.errors[0]?.message).toMatch(message));
  await until(() => expect(stage.workers.live.size).toBe(0));
});

test('a failed start inside a Canvas reaches a boundary outside it', async () => {
  expectErrors();
  class Notice extends Component<any, any> {
    override state = { message: '' };
    static getDerivedStateFromError = ({ message }) => ({ message });
    override render() {
      return this.state.message || this.props.children;
    }
  }
  const page = document.body.appendChild(document.createElement('div'));
  const root = createRoot(page);
  const gl: any = { render() {}, setSize() {}, setPixelRatio() {} };
  root.render(
    <StrictMode>
      <Notice>
        <Canvas gl={gl} style={{ height: 100 }}>
          <R.CameraProvider contexts={[]} />
        </Canvas>
      </Notice>
    </StrictMode>,
  );
  await until(() => expect(page.textContent).toMatch(/contexts: at least one/));
  root.unmount();
  page.remove();
});
