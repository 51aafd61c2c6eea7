// The React component that adds a view, for split-screen or a mirror.

import { type RootState, useFrame, useThree } from '@react-three/fiber';
import { createElement, type ReactElement, type ReactNode, useLayoutEffect, useMemo, useState } from 'react';
import { type Camera, PerspectiveCamera } from 'three';
import { checkFlag, mismatch } from '../../../shared/errors.js';
import { checkRegion, type Region } from '../input/options.js';
import { CameraRequests } from './camera-requests.js';
import { type Binding, type Pane, ProviderContext, useProvided } from './context.js';
import { drawPanes } from './draw-panes.js';
import { useStableEffect } from './use-stable-effect.js';

export interface SplitViewProps {
  /** Its left, top, width and height, as fractions of the canvas. All of it by default. */
  region?: Region;
  /** The three.js camera to move: one of its own if left out, and none if null. */
  camera?: Camera | null;
  /** Whether it draws the scene into its region. True by default. */
  draw?: boolean;
  children?: ReactNode;
}

const WHOLE: Region = [0, 0, 1, 1];

/** After an effect composer, which renders at 1, and before a game that moves at 2 for the `message` transport. */
const DRAW_PRIORITY = 1.5;

/** Adds a view while it is mounted. The hooks below it act on that view, and its children mount once that exists. */
export function SplitView({ region = WHOLE, camera, draw = true, children }: SplitViewProps): ReactElement {
  const provided = useProvided('SplitView');
  const { cameras, layout, requests } = provided.binding;
  const regionKey = checkRegion(region, 'SplitView: region').join();
  checkFlag(draw, 'SplitView: draw');
  if (camera != null && !camera.isCamera) mismatch('SplitView: camera', 'a three.js camera, or null', camera);
  const { width, height } = useThree((state) => state.size);
  const invalidate = useThree((state) => state.invalidate);
  const main = useThree((state) => state.camera);
  const [ownCamera] = useState(() => likeMain(main));
  // After a restart this is the old service's until the effect has run, so that the children stay mounted.
  const [binding, setBinding] = useState<Binding | null>(null);
  const [pane] = useState(() => ({}) as Pane);

  useStableEffect(() => {
    if (!cameras.alive) return undefined;
    const view = cameras.addView();
    const own = new CameraRequests(cameras, view, requests.base);
    setBinding({ cameras, view, layout, requests: own, inputs: [], poseListeners: [] });
    return () => view.remove();
  }, [cameras]);

  useLayoutEffect(() => {
    const moved = camera === undefined ? ownCamera : camera;
    Object.assign(pane, { binding, region, camera: moved, draws: draw && moved !== null });
    binding?.view.setViewport(width * region[2], height * region[3]);
    invalidate();
  }, [pane, binding, width, height, regionKey, camera, ownCamera, draw, invalidate]);

  // This is apart from the effect above, so that a change of props keeps the order in which the panes are drawn.
  useLayoutEffect(() => {
    if (!binding) return undefined;
    const shared = binding.layout;
    shared.panes = [...shared.panes, pane];
    return () => {
      shared.panes = shared.panes.filter((other) => other !== pane);
      invalidate();
    };
  }, [pane, binding, invalidate]);

  // A priority above 0 takes the rendering over from Fiber. The first pane that draws does so for them all.
  const draws = binding !== null && draw && camera !== null;
  useFrame((state) => draws && drawPanes(state, binding.layout, pane), draws ? DRAW_PRIORITY : 0);

  const value = useMemo(() => binding && { ...provided, binding, region }, [provided, binding, regionKey]);
  return createElement(ProviderContext.Provider, { value }, value && children);
}

/** Returns a camera that sees as far as the canvas's default one, and the same layers. */
function likeMain({ near, far, layers }: RootState['camera']): Camera {
  const camera = new PerspectiveCamera(undefined, 1, near, far);
  camera.layers.mask = layers.mask;
  return camera;
}
