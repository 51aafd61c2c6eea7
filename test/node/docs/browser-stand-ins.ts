// As little of a browser as the manual's code needs to run in Node.
import { setMaxListeners } from 'node:events';
import { vi } from 'vitest';

// Node warns of an eleventh listener on one signal, which a browser does not.
setMaxListeners(100);

function element(ownerDocument) {
  const style = { cssText: '', getPropertyValue: () => '', getPropertyPriority: () => '', setProperty() {} };
  return Object.assign(new EventTarget(), {
    ownerDocument,
    style,
    hasAttribute: () => true,
    getRootNode: () => ownerDocument,
    getBoundingClientRect: () => ({ left: 0, top: 0, width: innerWidth, height: innerHeight }),
  });
}

/** The function last given to a renderer's `setAnimationLoop`, and what was last drawn. */
export const display: { loop?; scene?; camera? } = {};

export class Renderer {
  domElement = document.createElement('canvas');
  xr = { isPresenting: false };
  setSize() {}
  setAnimationLoop(loop) {
    display.loop = loop;
  }
  render(scene, camera) {
    Object.assign(display, { scene, camera });
  }
}

/** Sets up a fresh page. */
export function openPage() {
  const defaultView = Object.assign(new EventTarget(), { navigator: { getGamepads: () => [] } });
  const document = Object.assign(new EventTarget(), {
    defaultView,
    body: { appendChild: (child) => child },
    createElement: () => element(document),
  });
  const globals = {
    document,
    innerWidth: 1280,
    innerHeight: 720,
    localStorage: {},
    matchMedia: () => ({ matches: false }),
    addEventListener: defaultView.addEventListener.bind(defaultView),
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  display.loop = display.scene = display.camera = undefined;
}
