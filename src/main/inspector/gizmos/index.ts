// Redraws the gizmos whenever the game reads a pose, and keeps them in its scene while they are enabled.

import { Vector2, Vector3, type Scene, type WebGLRenderer } from 'three';
import type { InspectorModel } from '../model/index.js';
import { everyFrame } from '../dom.js';
import { showOutside } from './outside.js';
import { GizmoLines } from './gizmo-lines.js';
import type { GizmoOptions, Gizmos } from './types.js';
import { Zones } from './zones.js';

export type { GizmoKind, GizmoOptions, Gizmos } from './types.js';

/** A camera within this many metres of a view's eye is taken to be the one that draws that view. */
const SAME_PLACE = 1e-3;

const size = new Vector2();
const place = new Vector3();

/** Draws a view's cameras in the game's scene and over its canvas. The game's loop needs no change. */
export function createGizmos(model: InspectorModel, { scene, renderer, camera }: GizmoOptions): Gizmos {
  const life = new AbortController();
  const gizmoLines = new GizmoLines();
  const zones = renderer && new Zones(renderer.domElement);
  const webgl = renderer && 'isWebGLRenderer' in renderer ? (renderer as unknown as WebGLRenderer) : null;
  const { object, passes } = gizmoLines.everywhere;
  let drawnByRead = false;

  function draw(): void {
    const on = gizmos.enabled && model.alive;
    if (!on && !gizmoLines.shown) return;
    if (on) model.update();
    const shown = on ? model.shown(gizmos.view) : null;
    const shapes = shown ? model.shapes(gizmos.view) : [];
    gizmoLines.layers = camera?.layers.mask ?? 1;
    gizmoLines.draw(shapes, shown, gizmos.show);
    zones?.draw(gizmos.show.zones ? shapes : []);
    if (!shown) object.removeFromParent();
    else if (scene && object.parent !== scene) scene.add(object);
  }

  // In split-screen, a view's part of the canvas is the viewport in which a camera at its eye is drawn.
  passes[0].onBeforeRender = (_renderer, _scene, drawing) => {
    if (!webgl || !zones || webgl.getRenderTarget()) return;
    if (place.setFromMatrixPosition(drawing.matrixWorld).distanceTo(gizmoLines.eye) > SAME_PLACE) return;
    const { x, y, z, w } = webgl.getViewport(zones.region);
    webgl.getSize(size);
    zones.region.set(x / size.x, y / size.y, z / size.x, w / size.y);
  };

  // The game reads just before it renders, so lines that are set then belong to that very picture.
  const stopReading = model.onRead(({ view }) => {
    if (view !== gizmos.view) return;
    drawnByRead = true;
    draw();
  });
  // A game that is paused may never call `read`, and its gizmos must still follow the switches.
  everyFrame(() => {
    if (!drawnByRead) draw();
    drawnByRead = false;
  }, life.signal);

  const gizmos: Gizmos = {
    show: { frustums: true, pivots: true, sweeps: true, rails: true, volumes: true, zones: true },
    view: 0,
    enabled: true,

    mountOutside(element) {
      if (!scene || !webgl || life.signal.aborted) return null;
      const mount = new AbortController();
      life.signal.addEventListener('abort', () => mount.abort(), { signal: mount.signal });
      showOutside(element, { gizmoLines, scene: scene as Scene, renderer: webgl }, mount.signal);
      return { dispose: () => mount.abort() };
    },

    dispose() {
      if (life.signal.aborted) return;
      life.abort();
      stopReading();
      gizmoLines.dispose();
      zones?.dispose();
    },
  };
  return gizmos;
}
