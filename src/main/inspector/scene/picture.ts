// The scene view's picture: a second render of the game's scene, off screen, copied to a canvas.

import { Group, Mesh, MeshBasicMaterial, PerspectiveCamera, PlaneGeometry, Vector3 } from 'three';
import type { Scene, WebGLRenderer } from 'three';
import { messageOf } from '../../../../shared/errors.js';
import { element } from '../dom.js';
import type { GizmoLines, Label } from '../gizmos/gizmo-lines.js';
import { RENDER_ORDER } from '../gizmos/lines.js';
import { Offscreen } from '../gizmos/offscreen.js';
import type { Pair } from '../model/types.js';
import { project } from './markers.js';
import { restAfter, type Need } from './pace.js';
import type { ViewCamera } from './view-camera.js';

const MAX_PIXELS = 500_000;
/** If a whole picture takes more milliseconds than this, those that are taken in flight have half its width. */
const SLOW_MS = 60;

export class Picture {
  readonly canvas: HTMLCanvasElement = element('canvas', 'scene-picture');
  /** The camera of the picture on show, which is behind the view's own on a slow GPU. */
  seen: PerspectiveCamera = new PerspectiveCamera();
  /** Each is placed in shares of the picture's width and height. */
  labels: readonly (Label & { at: Pair | undefined })[] = [];
  /** Why it has stopped, if it has. */
  fault = '';
  readonly #lines: GizmoLines;
  readonly #scene: Scene;
  readonly #renderer: WebGLRenderer;
  readonly #offscreen: Offscreen;
  /** Dims the scene, so that thin lines stand out on any level. */
  readonly #veil = new Mesh(
    new PlaneGeometry(100, 4).translate(0, 0, -2),
    new MeshBasicMaterial({ color: 0x0b0e16, opacity: 0.35, transparent: true, depthTest: false, depthWrite: false }),
  );
  readonly #extras = new Group().add(this.#veil);
  #latest = this.seen;
  #image = new ImageData(1, 1);
  #busy = false;
  /** When the last picture was done, its milliseconds, those expected of the next, and the renderer's count of frames. */
  #last = { time: -Infinity, took: 0, cost: 0, frame: 0 };
  #slow = false;
  /** The strongest reason for a new picture that has come up since the last. */
  #need: Need = 'none';

  constructor(lines: GizmoLines, scene: Scene, renderer: WebGLRenderer, signal: AbortSignal) {
    this.#lines = lines;
    this.#scene = scene;
    this.#renderer = renderer;
    this.#offscreen = new Offscreen(renderer);
    const veil = this.#veil;
    veil.material.fog = veil.material.toneMapped = veil.matrixWorldAutoUpdate = veil.frustumCulled = false;
    this.#extras.renderOrder = RENDER_ORDER / 2;
    signal.addEventListener('abort', () => {
      this.#offscreen.dispose();
      veil.geometry.dispose();
      veil.material.dispose();
    });
  }

  get blank(): boolean {
    return this.#last.time < 0;
  }

  /** Moves the picture on show, and any that is being taken, along with the game's origin. */
  shift(by: Vector3): void {
    for (const camera of new Set([this.seen, this.#latest])) {
      camera.position.add(by);
      camera.updateMatrixWorld();
    }
  }

  /** Says that the picture is out of date. */
  ask(need: Exclude<Need, 'none'>): void {
    if (this.#need !== 'user') this.#need = need;
  }

  /** Takes a new picture if one is due. The size is in CSS pixels. */
  update(view: ViewCamera, width: number, height: number): void {
    const renderer = this.#renderer;
    const { frame } = renderer.info.render;
    if (frame !== this.#last.frame) this.ask('game');
    const start = performance.now();
    if (this.#busy || this.fault || start - this.#last.time < restAfter(this.#last.cost, this.#need)) return;
    // Until the game has drawn, there are no shadow maps to borrow.
    if (frame <= 0 || renderer.getContext().isContextLost()) return;

    const rough = this.#slow && this.#need === 'user';
    const scale = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (width * height))) / (rough ? 2 : 1);
    // A rough picture is followed by a sharp one.
    this.#need = rough ? 'game' : 'none';
    this.#busy = true;
    const taken = this.#take(view, Math.ceil(width * scale), Math.ceil(height * scale));
    this.#last.frame = renderer.info.render.frame;
    void taken
      .catch((error: unknown) => {
        // A lost context may come back; any other fault would only repeat.
        if (!renderer.getContext().isContextLost()) this.fault = `The scene view has stopped: ${messageOf(error)}`;
      })
      .finally(() => {
        this.#busy = false;
        const time = performance.now();
        // One slow picture, as when shaders are compiled, says nothing of the next.
        const cost = Math.min(time - start, this.#last.took);
        this.#last = { ...this.#last, time, cost, took: time - start };
        if (!rough) this.#slow = cost > SLOW_MS;
      });
  }

  async #take(view: ViewCamera, width: number, height: number): Promise<void> {
    const [lines, veil, extras, { canvas }] = [this.#lines, this.#veil, this.#extras, this];
    const camera = (this.#latest = view.camera.clone());
    const labels = lines.labels.map((label) => ({ ...label, at: project(label.position, camera, [1, 1]) }));
    if (this.#image.width !== width || this.#image.height !== height) this.#image = new ImageData(width, height);
    veil.matrixWorld.copy(camera.matrixWorld).scale(new Vector3().setScalar(camera.near));
    veil.layers.mask = extras.layers.mask = lines.layers;

    // These objects are in the scene only for this one render, so the game never draws them.
    lines.everywhere.object.add(extras.add(lines.outside.object));
    const taken = this.#offscreen.take(this.#scene, camera, false, this.#image);
    extras.removeFromParent();
    await taken;

    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    canvas.getContext('2d')!.putImageData(this.#image, 0, 0);
    [this.seen, this.labels] = [camera, labels];
  }
}
