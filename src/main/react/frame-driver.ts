// Runs the provider's service in Fiber's frame loop: it submits each frame, reads the pose and applies it.

import { type RenderCallback, type RootState, useFrame, useStore, useThree } from '@react-three/fiber';
import { useLayoutEffect, useMemo } from 'react';
import type { Camera } from 'three';
import { mismatch } from '../../../shared/errors.js';
import type { CameraPose } from '../core/api/pose.js';
import { applyPose } from '../three/apply-pose.js';
import { applyXRPose } from '../three/apply-xr-pose.js';
import type { Binding } from './context.js';

export interface FrameOptions {
  /** The three.js camera to move: the canvas's default one if left out, and none if null. */
  camera?: Camera | null;
  /** Its place among `useFrame` callbacks. By default it follows those of priority 0, and precedes those that render. */
  priority?: number;
  /**
   * Where it submits the frame, if not at `priority`, where it reads the pose. The callbacks that come between the two
   * run while the worker does.
   */
  submitPriority?: number;
  /** Multiplies the game's clock: 1 by default, and 0 to pause. Input and `'real'` contexts ignore it. */
  timeScale?: number;
  /** The most seconds that a frame counts for. Give the game's own limit, if it has one. With none, a frame counts in full unless it follows a hidden tab or a stall. */
  maxDelta?: number;
  /** On the `shared` transport, the most milliseconds to wait for the frame's pose. The default is that of `read`. */
  maxWaitMs?: number;
}

/** The most seconds that a step counts for after a break, or while the canvas sleeps, so that it uses up no blend. */
const LONGEST_IDLE = 0.1;

/** A frame of more seconds than this was a break, such as a dialog or a breakpoint, and not a slow frame. */
const LONGEST_FRAME = 1.5;

/** The first priority after 0, which is where a game's callbacks are unless it says otherwise. */
const AFTER_THE_GAME = Number.MIN_VALUE;

/** Steps the service once a frame. */
class Stepper {
  timeScale = 1;
  maxDelta: number | undefined;
  /** Whether the tab has been hidden or shown since the last step. */
  wasHidden = false;
  maxWaitMs: number | undefined;
  /** Whether Fiber has run a frame since `idle` was last called. */
  drew = false;
  /** The length in seconds of the last step if it was an idle one, and otherwise 0. */
  idled = 0;
  #width = 0;
  #height = 0;
  readonly #binding: Binding;

  constructor(binding: Binding) {
    this.#binding = binding;
  }

  /** Runs the first half of a frame, which updates the input and submits. */
  submit(state: RootState, delta: number): void {
    // After a sleep Fiber's delta spans all of it, which `idle` has stepped through already.
    this.#submit(state, this.idled > 0 ? Math.min(delta, this.idled) : delta);
    this.drew = true;
    this.idled = 0;
  }

  /** Runs the second half, which waits for the pose and hands it to the camera and the listeners. */
  apply(state: RootState, camera: Camera | null): void {
    const pose = this.#read(state);
    if (!pose) return;
    const { layout } = this.#binding;
    layout.ready = pose.ready;
    show(pose, camera, this.#binding, state.gl.xr);
    for (let i = 0, { panes } = layout; i < panes.length; i++) {
      const pane = panes[i];
      show(pane.binding.view.read(this.maxWaitMs), pane.camera, pane.binding);
    }
  }

  /**
   * Steps the cameras if Fiber has drawn nothing since the last call, so that a call, a key, a stick or a moved target
   * is noticed while the canvas sleeps.
   */
  idle(state: RootState, delta: number): void {
    const awake = this.drew || state.gl.xr?.isPresenting;
    this.drew = false;
    if (awake) return;
    this.#submit(state, (this.idled = Math.min(delta, LONGEST_IDLE)));
    this.#read(state);
  }

  #submit(state: RootState, delta: number): void {
    const { cameras, inputs, layout } = this.#binding;
    if (!cameras.alive) return;
    const { width, height } = state.size;
    if (width !== this.#width || height !== this.#height) {
      cameras.setViewport((this.#width = width), (this.#height = height));
    }
    const limit = this.maxDelta ?? (this.wasHidden || delta > LONGEST_FRAME ? LONGEST_IDLE : LONGEST_FRAME);
    const realDt = delta > 0 ? Math.min(delta, limit) : 0;
    this.wasHidden = false;
    for (let i = 0; i < inputs.length; i++) inputs[i].update(realDt);
    for (let pane = 0, { panes } = layout; pane < panes.length; pane++) {
      const own = panes[pane].binding.inputs;
      for (let i = 0; i < own.length; i++) own[i].update(realDt);
    }
    cameras.submit(realDt * this.timeScale, realDt);
  }

  #read(state: RootState): CameraPose | null {
    const { cameras } = this.#binding;
    if (!cameras.alive) return null;
    const pose = cameras.read(this.maxWaitMs);
    if (state.frameloop !== 'demand') return pose;
    let moving = isMoving(pose);
    const views = cameras.addedViews;
    for (let i = 0; i < views.length; i++) moving ||= isMoving(views[i].read(this.maxWaitMs));
    if (moving) state.invalidate();
    return pose;
  }
}

/** Hands a view's pose to its camera and its listeners. Only the service's own view is given a headset to drive. */
function show(pose: CameraPose, camera: Camera | null, { poseListeners }: Binding, xr?: RootState['gl']['xr']): void {
  if (!pose.ready) return;
  if (camera) {
    if (xr?.isPresenting) applyXRPose(pose, camera, xr);
    else applyPose(pose, camera);
    camera.updateWorldMatrix(true, false);
  }
  for (let i = 0; i < poseListeners.length; i++) poseListeners[i].current(pose);
}

function isMoving(pose: CameraPose): boolean {
  return pose.ready && !pose.atRest;
}

/**
 * Like `useFrame`, but it leaves rendering to Fiber at any priority.

 * Fiber stops rendering while it counts any callback with a priority above 0, yet only such a priority runs after the
 * callbacks that a game mounts later. Its public API can neither exempt a callback nor tell whether another one
 * renders, so this takes the callback off that count. That count is all that we use of `internal`, and the tests check it.
 */
function useFrameWithoutRendering(callback: RenderCallback, priority: number): void {
  const store = useStore();
  useFrame(callback, priority);
  useLayoutEffect(() => {
    if (priority <= 0) return undefined;
    store.getState().internal.priority--;
    return () => {
      store.getState().internal.priority++;
    };
  }, [store, priority]);
}

/**
 * Calls back with the seconds that each animation frame took, and returns the function that stops it. The call comes
 * from a timer, and so after Fiber's own callback for that frame, whichever of the two was requested first.
 */
function afterEachAnimationFrame(callback: (delta: number) => void): () => void {
  let previous = NaN;
  let current = NaN;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let request = requestAnimationFrame(onFrame);
  function onFrame(time: number): void {
    previous = current;
    current = time;
    timer = setTimeout(afterFrame);
  }
  function afterFrame(): void {
    request = requestAnimationFrame(onFrame);
    if (current > previous) callback((current - previous) / 1000);
  }
  return () => {
    cancelAnimationFrame(request);
    clearTimeout(timer);
  };
}

/** Drives the frames. It is apart from the provider so that the provider can render with no canvas, as on a server. */
export function FrameDriver(props: FrameOptions & { binding: Binding }): null {
  const { binding, camera, priority = AFTER_THE_GAME, timeScale = 1, maxDelta, maxWaitMs } = props;
  const { submitPriority = priority } = props;
  for (const [name, value] of Object.entries({ timeScale, maxWaitMs })) {
    if (value === undefined) continue;
    if (!Number.isFinite(value) || value < 0) mismatch(`CameraProvider: ${name}`, 'a finite number, 0 or more', value);
  }
  if (maxDelta !== undefined && !(maxDelta > 0)) mismatch('CameraProvider: maxDelta', 'seconds, above 0', maxDelta);
  for (const [name, value] of Object.entries({ priority, submitPriority })) {
    if (!Number.isFinite(value)) mismatch(`CameraProvider: ${name}`, 'a finite number', value);
  }
  if (camera != null && !camera.isCamera) mismatch('CameraProvider: camera', 'a three.js camera, or null', camera);

  const store = useStore();
  const onDemand = useThree((state) => state.frameloop === 'demand');
  const stepper = useMemo(() => new Stepper(binding), [binding]);

  useLayoutEffect(() => {
    Object.assign(stepper, { timeScale, maxDelta, maxWaitMs });
    store.getState().invalidate();
  }, [store, stepper, camera, timeScale, maxDelta, maxWaitMs]);

  useLayoutEffect(() => {
    const note = (): void => void (stepper.wasHidden = true);
    globalThis.document?.addEventListener('visibilitychange', note);
    return () => globalThis.document?.removeEventListener('visibilitychange', note);
  }, [stepper]);

  // Fiber orders equal priorities by when they were given, so with one priority a single callback does both halves.
  const apart = submitPriority !== priority;
  useFrameWithoutRendering((state, delta) => {
    if (apart) stepper.submit(state, delta);
  }, submitPriority);
  useFrameWithoutRendering((state, delta) => {
    if (!apart) stepper.submit(state, delta);
    stepper.apply(state, camera === undefined ? state.camera : camera);
  }, priority);

  useLayoutEffect(
    () => (onDemand ? afterEachAnimationFrame((delta) => stepper.idle(store.getState(), delta)) : undefined),
    [store, stepper, onDemand],
  );

  return null;
}
