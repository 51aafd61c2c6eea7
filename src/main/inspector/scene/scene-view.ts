// The scene view: a second picture of the game's scene, in which the user flies about and drags handles.

import { Vector3, type Scene, type WebGLRenderer } from 'three';
import { element, everyFrame, identityWatch } from '../dom.js';
import type { Editor, Part } from '../editor.js';
import type { Gizmos } from '../gizmos/index.js';
import type { FocusLayout } from './focus-layout.js';
import { HandleTool } from './handle-tool.js';
import { minus } from './handles/space.js';
import { Keys } from './keys.js';
import { paintOverlay } from './overlay.js';
import type { SceneParts } from './parts.js';
import { Picture } from './picture.js';
import { listenToPointer } from './pointer.js';
import { createToolStrips } from './tool-strips.js';
import { ViewCamera } from './view-camera.js';

/** A following view that has moved by less than this share of its distance needs no new picture. */
const UNSEEN_MOVE = 1e-3;

/** Lengths are rounded to centimetres, or from within a metre or so, to about what a pixel covers. */
function digitsAt(distance: number): number {
  return Math.max(2, Math.min(Math.ceil(2 - Math.log10(distance)), 6));
}

export function createSceneView(
  editor: Editor,
  gizmos: Gizmos,
  focus: FocusLayout,
  scene: Scene,
  renderer: WebGLRenderer,
): Part {
  const { signal, stage } = editor;
  const view = new ViewCamera();
  const picture = new Picture(gizmos.lines, scene, renderer, signal);
  const tool = new HandleTool(editor, focus, picture);
  const canvas = element('canvas', 'scene-overlay');
  Object.assign(canvas, { tabIndex: 0, role: 'application', ariaLabel: 'Scene view' });
  const parts: SceneParts = { editor, view, focus, tool, canvas, moved: () => picture.ask('user') };
  const strips = createToolStrips(parts);
  const root = element('div', 'scene-view', picture.canvas, canvas, ...strips.elements);
  const keys = new Keys(root, parts);
  listenToPointer(parts, () => keys.flying);
  const sizes = new ResizeObserver(([{ contentRect }]) => (tool.size = [contentRect.width, contentRect.height]));
  sizes.observe(root);
  signal.addEventListener('abort', () => sizes.disconnect());

  const [edited, played, repaints] = [identityWatch(), identityWatch(), identityWatch()];
  const isShown = (): boolean => editor.isOpen && stage.mode === 'scene' && Math.min(...tool.size) > 1;
  let [lastTime, origin] = [0, editor.live.origin];
  let aims = false;
  everyFrame((time) => {
    if (!isShown() || !editor.live.alive) return;
    const { size, manipulator } = tool;
    // A view that has been flown stays by the same scenery when the game shifts its origin.
    const shift = new Vector3(...minus(origin, (origin = editor.live.origin)));
    view.center.add(shift);
    picture.shift(shift);
    keys.update();
    view.camera.aspect = size[0] / size[1];
    view.update(gizmos.lines, (time - lastTime) / 1000);
    lastTime = time;
    focus.digits = digitsAt(view.distance);

    const { layout } = focus;
    const { shown, document } = editor;
    if (edited(document.value, JSON.stringify([editor.focus, gizmos.show]), size, shown)) picture.ask('user');
    const drifted = view.camera.position.distanceTo(picture.seen.position) > UNSEEN_MOVE * view.distance;
    if (played(layout, shown.frame) || drifted) picture.ask('game');
    picture.update(view, ...size);

    tool.update();
    const { picked, hovered, turning, dragging } = tool;
    if (repaints(picture.seen, layout, size, picked, hovered, turning, manipulator.axis, aims, dragging && time))
      paintOverlay(canvas, picture, tool, aims);
  }, signal);

  return {
    element: root,
    update() {
      if (!isShown()) return;
      strips.update(picture);
      aims = focus.nodes.some(({ type }) => type === 'rail');
    },
  };
}
