// Draws the pictures of the mounted `SplitView` components, each into its region of the canvas.

import type { RootState } from '@react-three/fiber';
import { Vector4 } from 'three';
import type { Layout, Pane } from './context.js';

const box = new Vector4();
const viewport = new Vector4();
const scissor = new Vector4();

/** Each pane that draws calls this in every frame, and it acts for the first of them. */
export function drawPanes(state: RootState, { panes, ready }: Layout, caller: Pane): void {
  const { gl, scene, size } = state;
  let drawing = 0;
  let area = 0;
  for (let i = 0; i < panes.length; i++) {
    if (!panes[i].draws) continue;
    if (drawing++ === 0 && panes[i] !== caller) return;
    area += panes[i].region[2] * panes[i].region[3];
  }
  // Fiber has stopped drawing the main picture. It is still due, unless the game draws it or the panes have replaced it.
  const inHeadset = gl.xr?.isPresenting;
  const replaced = !ready && area > 0.999 && !inHeadset;
  if (state.internal.priority === drawing && !replaced) gl.render(scene, state.camera);
  if (inHeadset) return;

  const scissored = gl.getScissorTest();
  gl.getViewport(viewport);
  gl.getScissor(scissor);
  gl.setScissorTest(true);
  for (let i = 0; i < panes.length; i++) {
    const { draws, region, camera } = panes[i];
    if (!draws) continue;
    // The edges are rounded, so that neighbours meet. `WebGLRenderer` counts from the bottom, and the other from the top.
    const top = Math.round(region[1] * size.height);
    const bottom = Math.round((region[1] + region[3]) * size.height);
    box.x = Math.round(region[0] * size.width);
    box.y = 'isWebGPURenderer' in gl ? top : size.height - bottom;
    box.z = Math.round((region[0] + region[2]) * size.width) - box.x;
    box.w = bottom - top;
    gl.setViewport(box);
    gl.setScissor(box);
    // An effect composer turns automatic clearing off.
    if (!gl.autoClear) gl.clear();
    gl.render(scene, camera!);
  }
  gl.setViewport(viewport);
  gl.setScissor(scissor);
  gl.setScissorTest(scissored);
}
