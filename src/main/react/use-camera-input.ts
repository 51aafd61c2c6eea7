import { useThree } from '@react-three/fiber';
import { useEffect, useRef } from 'react';
import type { CameraView } from '../api.js';
import { type CameraInput, createCameraInput } from '../input/camera-input.js';
import type { CameraInputOptions } from '../input/options.js';
import type { SteeredView } from '../input/surface.js';
import { contentKey } from './content-key.js';
import { useHandle, useProvided } from './crew.js';
import { useLasting } from './use-lasting.js';

/** Steers the camera by the mouse, touch, keys and gamepads. The handle is null in the first render. */
export function useCameraInput(options: CameraInputOptions & { enabled?: boolean } = {}): CameraInput | null {
  const { enabled = true, ...settings } = options;
  const { crew } = useProvided('useCameraInput');
  const canvas = useThree((state) => state.gl.domElement);
  const source: unknown = useThree((state) => state.events.connected);
  const invalidate = useThree((state) => state.invalidate);
  const [input, setInput] = useHandle<CameraInput>(crew);
  const applied = useRef<{ input: CameraInput; names: string[] } | null>(null);

  useLasting(() => {
    // Given an `eventSource`, Fiber makes the canvas deaf to the pointer.
    const deaf = source instanceof HTMLElement && getComputedStyle(canvas).pointerEvents === 'none';
    const created = createCameraInput(waking(crew.cameras, invalidate), deaf ? source : canvas);
    applied.current = { input: created, names: [] };
    crew.inputs = [...crew.inputs, created];
    setInput(created);
    return () => {
      crew.inputs = crew.inputs.filter((other) => other !== created);
      created.dispose();
    };
  }, [crew, canvas, source, invalidate, setInput]);

  const key = contentKey(settings);
  useEffect(() => {
    const now = applied.current!;
    now.input.set({ ...Object.fromEntries(now.names.map((name) => [name, undefined])), ...settings });
    now.names = Object.keys(settings);
  }, [input, key]);
  useEffect(() => void (applied.current!.input.enabled = enabled), [input, enabled]);

  return input;
}

/** A canvas that draws on demand then shows a drag in the very next frame. */
function waking(view: CameraView, wake: () => void): SteeredView {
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
