// The options of the gizmos, which draw the cameras in the game's own scene.

import type { Camera, Object3D } from 'three';

export type GizmoKind = 'frustums' | 'pivots' | 'sweeps' | 'rails' | 'volumes' | 'zones';

export interface GizmoOptions {
  /** Where the lines go. Without it there are only screen zones. */
  scene?: Object3D | undefined;
  /** Screen zones lie over its canvas. The scene view needs a `WebGLRenderer`. */
  renderer?: { readonly domElement: HTMLCanvasElement } | undefined;
  /** The game's camera, whose layers tell what there is to see. */
  camera?: Camera | undefined;
}
