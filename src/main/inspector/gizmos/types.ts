// The options and the handle of the gizmos, which draw the cameras in the game's own scene.

import type { Camera, Object3D } from 'three';

export type GizmoKind = 'frustums' | 'pivots' | 'sweeps' | 'rails' | 'volumes' | 'zones';

export interface GizmoOptions {
  /** Where the lines go. Without it there are only screen zones. */
  scene?: Object3D | undefined;
  /** Screen zones lie over its canvas. The view from outside needs a `WebGLRenderer`. */
  renderer?: { readonly domElement: HTMLCanvasElement } | undefined;
  /** The game's camera, whose layers tell what there is to see. */
  camera?: Camera | undefined;
}

export interface Gizmos {
  /** Which kinds are drawn. Read in every frame. */
  readonly show: Record<GizmoKind, boolean>;
  /** Whose gizmos are drawn. The first view is 0. */
  view: number;
  /** False hides them all. */
  enabled: boolean;
  /** Fills the element's width with the view from outside. Null without a scene and a `WebGLRenderer`. */
  mountOutside(element: HTMLElement): { dispose(): void } | null;
  dispose(): void;
}
