// The camera of the view from outside, and the input that orbits and zooms it.

import { Euler, MathUtils, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import type { GizmoLines } from './gizmo-lines.js';

/** Half-lives in seconds. The distance follows the rig's size slowly, so that a boom's own motion stays visible. */
const SPAN_HALF_LIFE = 1;
const FOCUS_HALF_LIFE = 0.15;
const DEGREES_PER_PIXEL = 0.4;
/** A perspective rig is first seen from this many degrees to its side, and above it. */
const [FIRST_YAW, FIRST_PITCH] = [70, -25];
/** The distance at a zoom of 1, as a multiple of the rig's size. */
const DISTANCE_PER_SPAN = 1.7;
/** How far the wheel scrolls to double the distance. */
const [DOUBLING_PIXELS, DOUBLING_LINES] = [400, 12];
const KEYS: Record<string, [across: number, down: number, zoom: number]> = {
  ArrowLeft: [-25, 0, 1],
  ArrowRight: [25, 0, 1],
  ArrowUp: [0, -25, 1],
  ArrowDown: [0, 25, 1],
  '+': [0, 0, 0.8],
  '=': [0, 0, 0.8],
  '-': [0, 0, 1.25],
};

/** A camera that moves along with the game's camera rig, and turns only when the user turns it. */
export class Orbit {
  readonly camera: PerspectiveCamera = new PerspectiveCamera(40);
  /** Metres from the middle of the rig. */
  distance = 0;
  /** The offset from the game's eye to the focus. Easing an offset keeps up with a camera at any speed. */
  private readonly offset = new Vector3();
  private yaw = 0;
  private pitch = 0;
  private zoom = 1;
  /** The eased size of the rig in metres, or 0 until the rig has been framed. */
  private span = 0;

  move(across: number, down: number, zoom: number): void {
    this.yaw -= across * DEGREES_PER_PIXEL;
    this.pitch = MathUtils.clamp(this.pitch - down * DEGREES_PER_PIXEL, -89, 89);
    this.zoom = MathUtils.clamp(this.zoom * zoom, 0.1, 100);
  }

  update({ shown, eye, focus, span, layers }: GizmoLines, dt: number): void {
    if (!shown) return;
    const { camera, offset } = this;
    if (this.span === 0) {
      const { x, y } = new Euler().setFromQuaternion(new Quaternion().fromArray(shown.quaternion), 'YXZ');
      // The layers of a flat game sort as they should only from the front.
      const flat = shown.projection === 'orthographic';
      this.yaw = MathUtils.radToDeg(y) + (flat ? 0 : FIRST_YAW);
      this.pitch = flat ? MathUtils.radToDeg(x) : FIRST_PITCH;
      this.zoom = 1;
      this.span = span;
      offset.subVectors(focus, eye);
    }
    this.span = MathUtils.lerp(span, this.span, 2 ** (-dt / SPAN_HALF_LIFE));
    this.distance = DISTANCE_PER_SPAN * this.span * this.zoom;
    camera.rotation.set(MathUtils.degToRad(this.pitch), MathUtils.degToRad(this.yaw), 0, 'YXZ');
    offset.lerp(camera.position.subVectors(focus, eye), 1 - 2 ** (-dt / FOCUS_HALF_LIFE));
    camera.position.addVectors(eye, offset);
    camera.translateZ(this.distance);
    camera.near = this.distance / 50;
    camera.far = shown.far + 2 * this.distance;
    camera.layers.mask = layers;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** Listens for drags, the wheel and keys. The events that it uses do not reach the game. */
  listen(element: HTMLElement, signal: AbortSignal): void {
    const pointers = new Map<number, PointerEvent>();
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ): void => element.addEventListener(type, listener, { signal, passive: false });

    on('pointerdown', (event) => {
      event.stopPropagation();
      element.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, event);
    });
    on('lostpointercapture', (event) => pointers.delete(event.pointerId));
    on('pointermove', (event) => {
      const last = pointers.get(event.pointerId);
      if (!last) return;
      event.stopPropagation();
      pointers.set(event.pointerId, event);
      const other = [...pointers.values()].find((each) => each !== event);
      if (other) this.move(0, 0, gap(last, other) / gap(event, other));
      else this.move(event.clientX - last.clientX, event.clientY - last.clientY, 1);
    });
    on('wheel', (event) => {
      consume(event);
      this.move(0, 0, 2 ** (event.deltaY / (event.deltaMode === 0 ? DOUBLING_PIXELS : DOUBLING_LINES)));
    });
    on('keydown', (event) => {
      if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey) return;
      consume(event);
      this.move(...KEYS[event.key]);
    });
    on('dblclick', () => (this.span = 0));
  }
}

function gap(a: PointerEvent, b: PointerEvent): number {
  return Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);
}

function consume(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
