// Puts together all that is edited by hand in the scene: the scene view, its handles, and the zones on the picture.

import type { Scene } from 'three';
import { element } from '../dom.js';
import type { Editor } from '../editor.js';
import { webglOf, type Gizmos } from '../gizmos/index.js';
import { FocusLayout } from './focus-layout.js';
import { createSceneView } from './scene-view.js';
import { SCENE_STYLES } from './styles.js';
import { showZones } from './zones.js';

const NEEDS =
  'The scene view needs the scene and a WebGLRenderer: createInspector(cameras, { scene, renderer, camera }).';

/** Fills the stage. Returns what refreshes the scene view's buttons. */
export function mountScene(editor: Editor, gizmos: Gizmos): () => void {
  const { world, stage } = editor;
  const focus = new FocusLayout(editor);
  editor.addStyles(SCENE_STYLES);
  gizmos.edited = () => focus.gizmos;
  showZones(editor, gizmos, focus);
  const renderer = webglOf(world);
  const view = world.scene && renderer && createSceneView(editor, gizmos, focus, world.scene as Scene, renderer);
  stage.scene.append(view?.element ?? element('p', 'empty', NEEDS));
  return () => view?.update(undefined);
}
