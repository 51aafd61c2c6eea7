import { useThree } from '@react-three/fiber';
import { useEffect, useRef } from 'react';
import type { CameraView } from '../api.js';
import { type CameraInput, createCameraInput } from '../input/camera-input.js';
import type { CameraInputOptions } from '../input/options.js';
import type { SteeredView } from '../input/surface.js';
import { contentKey } from './content-key.js';
import { useHandle, useProvided } from './context.js';
import { useStableEffect } from './use-stable-effect.js';

/** Steers the camera by the mouse, touch, keys and gamepads. The handle is null in the first render. */
export function useCameraInput(options: CameraInputOptions & { enabled?: boolean } = {}): CameraInput | null {
  const { binding, region } = useProvided('useCameraInput');
  const { enabled = true, ...given } = options;
  const settings = { ...given, region: given.region ?? region };
  const canvas = useThree((state) => state.gl.domElement);
  const source: unknown = useThree((state) => state.events.connected);
  const invalidate = useThree((state) => state.invalidate);
  const [input, setInput] = useHandle<CameraInput>(binding);
  // An option that a later render leaves out must go back to its default, so the names that were set are kept.
  const applied = useRef<{ input: CameraInput; names: string[] } | null>(null);

  useStableEffect(() => {
    // When Fiber is given an `eventSource`, it turns off the canvas's pointer events.
    const usesSource = source instanceof HTMLElement && getComputedStyle(canvas).pointerEvents === 'none';
    const created = createCameraInput(wakingOnInput(binding.view, invalidate), usesSource ? source : canvas);
    applied.current = { input: created, names: [] };
    binding.inputs = [...binding.inputs, created];
    setInput(created);
    return () => {
      binding.inputs = binding.inputs.filter((other) => other !== created);
      created.dispose();
    };
  }, [binding, canvas, source, invalidate, setInput]);

  const key = contentKey(settings);
  useEffect(() => {
    const now = applied.current!;
    now.input.set({ ...Object.fromEntries(now.names.map((name) => [name, undefined])), ...settings });
    now.names = Object.keys(settings);
  }, [input, key]);
  useEffect(() => void (applied.current!.input.enabled = enabled), [input, enabled]);

  return input;
}

/** Wraps a view so that input wakes a canvas that draws on demand, which then shows a drag in the very next frame. */
function wakingOnInput(view: CameraView, wake: () => void): SteeredView {
  return {
    get alive() {
      return view.alive;
    },
    look(yaw, pitch) {
      view.look(yaw, pitch);
      wake();
    },
    pan(x, y) {
      view.pan(x, y);
      wake();
    },
    zoom(factor) {
      view.zoom(factor);
      wake();
    },
    setCursor(x: number | null, y?: number, dragging?: boolean) {
      if (x === null) view.setCursor(null);
      else view.setCursor(x, y!, dragging);
      if (dragging) wake();
    },
  };
}
