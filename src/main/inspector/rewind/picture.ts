// Covers the game's picture with that of a past frame. The scene is as it is now, so markers show where the targets were.

import { PerspectiveCamera, Vector3, type Scene, type WebGLRenderer } from 'three';
import { messageOf } from '../../../../shared/errors.js';
import type { CameraPose } from '../../core/api/pose.js';
import { applyPose } from '../../three/apply-pose.js';
import { element, write } from '../dom.js';
import type { Editor } from '../editor.js';
import { css } from '../gizmos/colors.js';
import { Offscreen } from '../gizmos/offscreen.js';
import { PAST_COLORS } from './colors.js';
import { MARKER } from './markers.js';
import type { PastFrame } from './paths.js';
import type { PastPose } from './track.js';

const MAX_PIXELS = 900_000;
/** Milliseconds after which the same frame is drawn again, since the scene and the gizmos may have changed. */
const STALE_MS = 400;

export class Picture {
  readonly #editor: Editor;
  readonly #canvas = element('canvas');
  readonly #label = element('div', 'past-label');
  readonly #root = element('div', 'past', this.#canvas, this.#label);
  readonly #camera = new PerspectiveCamera();
  readonly #renderer: WebGLRenderer | undefined;
  #offscreen: Offscreen | undefined;
  #image: ImageData | undefined;
  /** What the canvas shows, and since when. */
  #drawn: unknown[] = [];
  #drawnAt = 0;
  #busy = false;
  /** Why there is no picture. */
  #fault: string | undefined;

  constructor(editor: Editor) {
    const { scene, renderer } = editor.world;
    this.#editor = editor;
    if (scene && renderer && 'isWebGLRenderer' in renderer) this.#renderer = renderer as unknown as WebGLRenderer;
    else this.#fault = 'This picture is live. That of the past needs the scene and a WebGLRenderer.';
    this.#canvas.role = 'img';
    this.#canvas.ariaLabel = 'The picture in the past';
    this.#canvas.hidden = true;
  }

  /** @param title Says which moment this is. */
  draw(frame: PastFrame, title: string): void {
    const { session, view, origin } = frame;
    const { replay, cursor } = session;
    if (!this.#root.isConnected) this.#editor.stage.picture.prepend(this.#root);
    const pose = replay?.tracks.get(view)?.pose(cursor);
    const missing = replay && !pose?.ready ? 'No camera was running.' : undefined;
    write(this.#label, [title, this.#fault ?? missing].filter(Boolean).join(' · '));
    const { clientWidth, clientHeight } = this.#root;
    const renderer = this.#renderer;
    if (!replay || !renderer || this.#fault || this.#busy || clientWidth * clientHeight === 0) return;
    if (!pose?.ready) return this.#clear();
    // Until the game has drawn, there are no shadow maps to borrow.
    if (renderer.info.render.frame <= 0 || renderer.getContext().isContextLost()) return;

    const state = [replay, cursor, view, session.past?.model.report, clientWidth, clientHeight, ...origin.toArray()];
    if (state.every((each, i) => each === this.#drawn[i]) && performance.now() - this.#drawnAt < STALE_MS) return;
    this.#drawn = state;
    this.#busy = true;
    void this.#render(renderer, pose, frame, Math.min(clientWidth, clientHeight * pose.aspect))
      .catch((error: unknown) => {
        // A lost context may come back; any other fault would only repeat.
        if (renderer.getContext().isContextLost()) return;
        this.#fault = `This picture is live. That of the past has failed: ${messageOf(error)}`;
        this.#canvas.hidden = true;
      })
      .finally(() => {
        this.#busy = false;
        this.#drawnAt = performance.now();
        if (!this.#root.isConnected) this.hide();
      });
  }

  hide(): void {
    this.#root.remove();
    this.#canvas.hidden = true;
    this.#drawn = [];
    if (this.#busy) return;
    this.#offscreen?.dispose();
    this.#offscreen = this.#image = undefined;
  }

  #clear(): void {
    this.#canvas.width = 1;
    this.#canvas.hidden = false;
    this.#drawn = [];
  }

  /** @param across The CSS pixels that the picture is wide. */
  async #render(
    renderer: WebGLRenderer,
    pose: PastPose,
    { markers, origin, layers }: PastFrame,
    across: number,
  ): Promise<void> {
    const [camera, canvas] = [this.#camera, this.#canvas];
    const { scene, camera: own } = this.#editor.world;
    const { zoom = 1, filmOffset = 0, filmGauge = camera.filmGauge } = (own ?? {}) as Partial<PerspectiveCamera>;
    Object.assign(camera, { zoom, filmOffset, filmGauge });
    camera.layers.mask = layers;
    pose.position.sub(origin);
    applyPose(pose as unknown as CameraPose, camera);
    camera.updateMatrixWorld();
    const posts = markers.map(({ position, quaternion }) =>
      [0, MARKER.height].map((y) =>
        new Vector3(0, y, 0).applyQuaternion(quaternion).add(position).sub(origin).project(camera),
      ),
    );

    const scale = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS * pose.aspect) / across);
    const [width, height] = [across, across / pose.aspect].map((side) => Math.ceil(side * scale));
    if (this.#image?.width !== width || this.#image.height !== height) this.#image = new ImageData(width, height);
    await (this.#offscreen ??= new Offscreen(renderer)).take(scene as Scene, camera, true, this.#image);

    Object.assign(canvas, { width, height, hidden: false });
    const context = canvas.getContext('2d')!;
    context.putImageData(this.#image, 0, 0);
    context.font = `600 ${11 * scale}px system-ui,sans-serif`;
    context.textAlign = 'center';
    context.lineJoin = 'round';
    context.lineCap = 'round';
    context.fillStyle = css(PAST_COLORS.marker);
    posts.forEach((ends, i) => {
      if (!ends.every(({ z }) => Math.abs(z) <= 1)) return;
      const [foot, head] = ends.map(({ x, y }) => [((1 + x) / 2) * width, ((1 - y) / 2) * height] as const);
      // The lines in the scene are one pixel wide, which is lost on a bright level.
      const post = new Path2D(`M${foot.join()}L${head.join()}`);
      Object.assign(context, { strokeStyle: '#000c', lineWidth: 4 * scale }).stroke(post);
      context.strokeText(markers[i].name, head[0], head[1] - 7 * scale);
      context.fillText(markers[i].name, head[0], head[1] - 7 * scale);
      Object.assign(context, { strokeStyle: context.fillStyle, lineWidth: 2 * scale }).stroke(post);
    });
  }
}
