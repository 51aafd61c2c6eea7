// Draws the cameras' paths and the targets' markers in the game's scene.

import { Vector3, type Object3D } from 'three';
import { identityWatch } from '../dom.js';
import { diamond } from '../gizmos/figures.js';
import { Lines } from '../gizmos/lines.js';
import { PAST_COLORS } from './colors.js';
import { MARKER, type Marker } from './markers.js';
import type { Session } from './session.js';

/** The paths of a long file are drawn for this many frames on each side of the cursor, or up to twice as many. */
const REACH_FRAMES = 4000;
const RING_SIDES = 24;
/** Metres. Nearer to the eye than this, a path would only be a streak across the picture. */
const CLEAR = 0.6;

const [from, to, eye] = [new Vector3(), new Vector3(), new Vector3()];

export interface PastFrame {
  readonly session: Session;
  readonly view: number;
  readonly markers: readonly Marker[];
  /** The game's origin now, and the layers that its camera sees. */
  readonly origin: Vector3;
  readonly layers: number;
}

export class Paths {
  readonly #lines = new Lines(0.3);
  readonly #scene: Object3D;
  #changed = identityWatch();

  constructor(scene: Object3D) {
    this.#scene = scene;
  }

  draw({ session, view, markers, origin, layers }: PastFrame): void {
    const { original, retried, replay, cursor } = session;
    if (!this.#changed(original, retried, replay, view, cursor, layers, ...origin.toArray())) return;
    const lines = this.#lines;
    eye.copy(origin);
    replay?.tracks.get(view)?.position(cursor, eye);
    lines.begin(eye.sub(origin), layers);
    const middle = Math.round(cursor / REACH_FRAMES) * REACH_FRAMES;
    const [first, last] = [
      Math.max(middle - 2 * REACH_FRAMES, 1),
      Math.min(middle + 2 * REACH_FRAMES, session.count - 1),
    ];

    for (const which of ['original', 'retried'] as const) {
      const track = session[which]?.tracks.get(view);
      if (!track) continue;
      lines.pen(PAST_COLORS[which], 1);
      for (let i = first; i <= last; i++) {
        if (!track.isReady(i) || !track.isReady(i - 1) || track.isCut(i)) continue;
        track.position(i - 1, from).sub(origin);
        track.position(i, to).sub(origin);
        if (Math.max(from.distanceTo(eye), to.distanceTo(eye)) > CLEAR) lines.add(from, to);
      }
      // The replay on show has its frustum there.
      track.position(cursor, to).sub(origin);
      if (track.isReady(cursor) && to.distanceTo(eye) > CLEAR) diamond(lines, to.toArray(), 0.12);
    }
    lines.pen(PAST_COLORS.marker, 1);
    for (const marker of markers) this.#drawMarker(marker, origin);
    lines.end();
    this.#scene.add(lines.object);
  }

  hide(): void {
    this.#lines.object.removeFromParent();
    this.#changed = identityWatch();
  }

  dispose(): void {
    this.#lines.dispose();
  }

  #drawMarker({ position, quaternion }: Marker, origin: Vector3): void {
    const { radius, height } = MARKER;
    const at = (out: Vector3, x: number, y: number, z: number): Vector3 =>
      out.set(x, y, z).applyQuaternion(quaternion).add(position).sub(origin);
    const rim = (out: Vector3, side: number): Vector3 => {
      const angle = (2 * Math.PI * side) / RING_SIDES;
      return at(out, radius * Math.sin(angle), 0.02, -radius * Math.cos(angle));
    };
    for (let side = 0; side < RING_SIDES; side++) this.#lines.add(rim(from, side), rim(to, side + 1));
    for (const side of [-3, 3]) this.#lines.add(rim(from, side), at(to, 0, 0.02, -2 * radius));
    this.#lines.add(at(from, 0, 0, 0), at(to, 0, height, 0));
  }
}
