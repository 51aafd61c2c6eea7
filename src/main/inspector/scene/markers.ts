// Where the handles' markers lie in the pane, in pixels from its top left.

import { Vector3, type PerspectiveCamera } from 'three';
import type { Pair } from '../model/types.js';
import type { Point } from './handles/space.js';
import type { Handle } from './handles/types.js';

export interface Marker {
  readonly handle: Handle;
  readonly at: Pair;
}

/** A marker is hit within this many pixels. A gap that is within twice that of a real marker is left out. */
const REACH = 9;

const place = new Vector3();

/** Returns undefined for a point that is not in front of the camera. */
export function project(point: Point, camera: PerspectiveCamera, [width, height]: Pair): Pair | undefined {
  if (place.set(...point).applyMatrix4(camera.matrixWorldInverse).z > -camera.near) return undefined;
  const { x, y } = place.applyMatrix4(camera.projectionMatrix);
  return [((1 + x) / 2) * width, ((1 - y) / 2) * height];
}

export function apart(a: Pair, b: Pair): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function markersOf(handles: readonly Handle[], camera: PerspectiveCamera, size: Pair): Marker[] {
  const all = handles.flatMap((handle) => {
    const at = project(handle.position, camera, size);
    return at?.every((part, i) => part > -REACH && part < size[i] + REACH) ? { handle, at } : [];
  });
  const real = all.filter(({ handle }) => handle.marker !== 'gap');
  const gaps = all.filter(
    ({ handle, at }) => handle.marker === 'gap' && real.every((each) => apart(each.at, at) > 2 * REACH),
  );
  return [...gaps, ...real];
}

/** Returns the nearest marker within reach. Of two in one place, the picked one wins, so that it can be dragged away. */
export function markerAt(markers: readonly Marker[], at: Pair, picked: string | undefined): Handle | undefined {
  const gap = (marker: Marker): number => apart(marker.at, at) - (marker.handle.id === picked ? 2 : 0);
  return markers.filter((marker) => gap(marker) <= REACH).toSorted((a, b) => gap(a) - gap(b))[0]?.handle;
}
