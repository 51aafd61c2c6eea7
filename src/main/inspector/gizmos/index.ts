// Redraws the gizmos whenever the game reads a pose, and keeps them in its scene while they are enabled.

import { Vector2, Vector3, Vector4, type WebGLRenderer } from 'three';
import { everyFrame } from '../dom.js';
import type { Gizmo, InspectorModel } from '../model/index.js';
import { GizmoLines } from './gizmo-lines.js';
import type { GizmoKind, GizmoOptions } from './types.js';

export type { GizmoKind, GizmoOptions } from './types.js';

export interface Gizmos {
  /** Which kinds are drawn. Read in every frame. */
  readonly show: Record<GizmoKind, boolean>;
  /** Whose gizmos are drawn. The first view is 0. */
  view: number;
  /** False hides them all. */
  enabled: boolean;
  /** Returns the shapes of what is being edited, which are drawn with those of the live cameras. */
  edited: () => readonly Gizmo[];
  /** The live cameras' shapes and the lines, as they were last drawn. */
  readonly shapes: readonly Gizmo[];
  readonly lines: GizmoLines;
  /** The view's part of the canvas, in fractions from the bottom left. */
  readonly region: Vector4;
  dispose(): void;
}

/** A camera within this many metres of a view's eye is taken to be the one that draws that view. */
const SAME_PLACE = 1e-3;

const size = new Vector2();
const place = new Vector3();

export function webglOf({ renderer }: GizmoOptions): WebGLRenderer | undefined {
  return renderer && 'isWebGLRenderer' in renderer ? (renderer as unknown as WebGLRenderer) : undefined;
}

/**
 * Draws a view's cameras in the game's scene. The game's loop needs no change.
 * @param models The game's own, and the one to draw, which is read anew each time.
 */
export function createGizmos(models: Record<'live' | 'shown', InspectorModel>, world: GizmoOptions): Gizmos {
  const { scene, camera } = world;
  const life = new AbortController();
  const lines = new GizmoLines();
  const webgl = webglOf(world);
  const { object, passes } = lines.everywhere;
  let shapes: readonly Gizmo[] = [];
  let drawnByRead = false;

  function draw(): void {
    const model = models.shown;
    if (!gizmos.enabled || !model.alive) {
      shapes = [];
      return void object.removeFromParent();
    }
    model.update();
    const shown = model.shown(gizmos.view);
    shapes = shown ? model.shapes(gizmos.view) : [];
    lines.layers = camera?.layers.mask ?? 1;
    lines.draw(shapes, shown, gizmos.show, gizmos.edited());
    if (scene && object.parent !== scene) scene.add(object);
  }

  // In split-screen, a view's part of the canvas is the viewport in which a camera at its eye is drawn.
  passes[0].onBeforeRender = (_renderer, _scene, drawing) => {
    if (!webgl || webgl.getRenderTarget()) return;
    if (place.setFromMatrixPosition(drawing.matrixWorld).distanceTo(lines.eye) > SAME_PLACE) return;
    const { x, y, z, w } = webgl.getViewport(gizmos.region);
    webgl.getSize(size);
    gizmos.region.set(x / size.x, y / size.y, z / size.x, w / size.y);
  };

  // The game reads just before it renders, so lines that are set then belong to that very picture.
  const stopReading = models.live.onRead(({ view }) => {
    if (view !== gizmos.view) return;
    drawnByRead = true;
    draw();
  });
  // A game that is paused may never call `read`, and its gizmos must still follow the switches and the edits.
  everyFrame(() => {
    if (!drawnByRead) draw();
    drawnByRead = false;
  }, life.signal);

  const gizmos: Gizmos = {
    show: { frustums: true, pivots: true, sweeps: true, rails: true, volumes: true, zones: true },
    view: 0,
    enabled: true,
    edited: () => [],
    get shapes() {
      return shapes;
    },
    lines,
    region: new Vector4(0, 0, 1, 1),

    dispose() {
      if (life.signal.aborted) return;
      life.abort();
      stopReading();
      lines.dispose();
    },
  };
  return gizmos;
}
