// The view from outside: a second picture of the game's scene, from a camera that looks at the game's camera.

import { Group, Mesh, MeshBasicMaterial, PlaneGeometry, Vector3, type Scene, type WebGLRenderer } from 'three';
import { messageOf } from '../../../../shared/errors.js';
import { COLORS, css } from './colors.js';
import { everyFrame, legend, styled } from '../dom.js';
import { RENDER_ORDER } from './lines.js';
import { Offscreen } from './offscreen.js';
import { Orbit } from './orbit.js';
import type { GizmoLines } from './gizmo-lines.js';

/** Each picture draws the whole scene again, so there are at most about 30 a second. */
const INTERVAL_MS = 30;
const MAX_PIXELS = 500_000;
/** The legend leaves out the screen zones, which are not drawn in this view. */
const { dead: _dead, soft: _soft, ...LEGEND } = COLORS;

/** Shows the view on a canvas of its own inside `element`, until the signal aborts. */
export function showOutside(
  element: HTMLElement,
  { gizmoLines, scene, renderer }: { gizmoLines: GizmoLines; scene: Scene; renderer: WebGLRenderer },
  signal: AbortSignal,
): void {
  const root = styled(
    'div',
    element,
    'display:flex;flex-wrap:wrap;justify-content:space-between;gap:5px 12px;font-size:11px',
  );
  const canvas = styled(
    'canvas',
    root,
    'width:100%;aspect-ratio:16/10;max-height:calc(100cqh - 24px);border-radius:4px;background:#10131a;cursor:grab;touch-action:none',
  );
  canvas.className = 'dollygrip-outside';
  canvas.tabIndex = 0;
  canvas.ariaLabel = 'The view from outside';
  legend(
    root,
    Object.fromEntries(Object.entries(LEGEND).map(([name, color]) => [name.replace('F', ' f'), css(color)])),
  );
  const hint = styled('div', root, 'color:#7f8898', 'Drag to orbit, scroll to zoom, double-click to reset.');
  const context = canvas.getContext('2d')!;
  const offscreen = new Offscreen(renderer);
  const orbit = new Orbit();
  orbit.listen(canvas, signal);

  // Dims the scene, so that thin lines stand out on any level.
  const veil = new Mesh(
    new PlaneGeometry(100, 4).translate(0, 0, -2),
    new MeshBasicMaterial({ color: 0x0b0e16, opacity: 0.45, transparent: true, depthTest: false, depthWrite: false }),
  );
  veil.material.fog = veil.material.toneMapped = veil.matrixWorldAutoUpdate = veil.frustumCulled = false;
  const extras = new Group().add(veil);
  extras.renderOrder = RENDER_ORDER / 2;

  let image = new ImageData(1, 1);
  let busy = false;
  let lastTime = -Infinity;

  async function draw(width: number, height: number, dt: number): Promise<void> {
    const { camera } = orbit;
    camera.aspect = width / height;
    if (image.width !== width || image.height !== height) image = new ImageData(width, height);
    orbit.update(gizmoLines, dt);
    veil.matrixWorld.copy(camera.matrixWorld).scale(new Vector3().setScalar(camera.near));
    veil.layers.mask = extras.layers.mask = gizmoLines.layers;
    const labels = gizmoLines.labels.map((label) => ({ ...label, at: new Vector3(...label.position).project(camera) }));

    // These objects are in the scene only for this one render, so the game never draws them.
    gizmoLines.everywhere.object.add(extras.add(gizmoLines.outside.object));
    const taken = offscreen.take(scene, camera, orbit.distance, image);
    extras.removeFromParent();
    await taken;

    [canvas.width, canvas.height] = [width, height];
    context.putImageData(image, 0, 0);
    const scale = width / (canvas.clientWidth || width);
    context.font = `600 ${11 * scale}px system-ui,sans-serif`;
    context.textAlign = 'center';
    context.lineJoin = 'round';
    context.lineWidth = 3 * scale;
    context.strokeStyle = '#000b';
    for (const { text, color, at } of labels) {
      if (Math.abs(at.z) > 1) continue;
      const [x, y] = [((1 + at.x) / 2) * width, ((1 - at.y) / 2) * height - 12 * scale];
      context.fillStyle = css(color);
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
    }
  }

  everyFrame((time) => {
    if (busy || time - lastTime < INTERVAL_MS || !gizmoLines.shown) return;
    const { clientWidth, clientHeight } = canvas;
    const area = clientWidth * clientHeight;
    // Until the game has drawn, there are no shadow maps to borrow.
    if (area === 0 || renderer.info.render.frame <= 0 || renderer.getContext().isContextLost()) return;
    busy = true;
    const scale = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / area));
    draw(Math.ceil(clientWidth * scale), Math.ceil(clientHeight * scale), (time - lastTime) / 1000).then(
      () => (busy = false),
      (error: unknown) => {
        // A lost context may come back; any other fault would only repeat.
        busy = !renderer.getContext().isContextLost();
        if (busy) hint.textContent = `The view from outside has stopped: ${messageOf(error)}`;
      },
    );
    lastTime = time;
  }, signal);

  signal.addEventListener('abort', () => {
    root.remove();
    offscreen.dispose();
    veil.geometry.dispose();
    veil.material.dispose();
  });
}
