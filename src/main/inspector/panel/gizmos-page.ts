import type { Gizmos } from '../gizmos/index.js';
import { element } from '../dom.js';
import { ShadowPane } from './pane.js';

/** Fills the Gizmos page with a switch for each kind of gizmo, and the view from outside. */
export function mountGizmosPage(page: HTMLElement, gizmos: Gizmos, signal: AbortSignal): void {
  const [toggles, outside] = [element('div', 'toggles'), element('div', 'outside')];
  page.append(toggles, outside);
  const pane = new ShadowPane({ container: toggles });
  for (const kind of Object.keys(gizmos.show)) pane.addBinding(gizmos.show, kind as keyof Gizmos['show']);
  const view = gizmos.mountOutside(outside);
  if (!view)
    outside.append(
      element(
        'p',
        'dim',
        'The view from outside needs the scene and a WebGLRenderer: createInspector(cameras, { scene, renderer, camera }).',
      ),
    );
  signal.addEventListener('abort', () => {
    view?.dispose();
    pane.dispose();
  });
}
