// The handles of a box and of a sphere.

import { round } from '../../common/numbers.js';
import type { Draft } from '../../document/camera-document.js';
import { boxLine } from '../../model/box-line.js';
import type { Triple, VolumeRole } from '../../model/types.js';
import { between, fromGame, minus, plus, rounded, toGame, type Point } from './space.js';
import type { Layout, Space } from './types.js';

interface Volume {
  readonly space: Space;
  readonly digits: number;
  readonly role: VolumeRole;
}

export interface Box extends Volume {
  readonly min: Point;
  readonly max: Point;
  /** Without these it cannot be moved, or resized. */
  readonly move: ((draft: Draft, min: Triple, max: Triple) => void) | undefined;
  readonly resize: Box['move'];
}

export interface Sphere extends Volume {
  readonly center: Point;
  readonly radius: number;
  readonly move: ((draft: Draft, center: Triple) => void) | undefined;
  readonly resize: ((draft: Draft, radius: number) => void) | undefined;
}

/** Adds a handle in the middle of a box, and one on each face. A face stops at the opposite one. */
export function addBoxHandles({ handles, shapes }: Layout, { space, digits, role, min, max, move, resize }: Box): void {
  const center = between(min, max);
  const common = { role, axes: space.quaternion };
  shapes.push({ kind: 'line', role, points: boxLine(min, max).map((at) => toGame(space, at)), closed: false });
  if (move) {
    handles.push({
      ...common,
      id: 'Box',
      label: 'Box',
      marker: 'point',
      position: toGame(space, center),
      move(draft, to) {
        // The step is rounded, and not the corners, so that the box keeps its size.
        const step = rounded(minus(fromGame(space, to), center), digits);
        move(draft, rounded(plus(min, step), EXACT_DIGITS, min), rounded(plus(max, step), EXACT_DIGITS, max));
      },
    });
  }
  for (let face = 0; resize && face < 6; face++) {
    const [axis, high] = [face >> 1, face % 2 === 1];
    const label = `Box ${high ? '+' : '−'}${'xyz'[axis]}`;
    const own = high ? max : min;
    handles.push({
      ...common,
      id: label,
      label,
      marker: 'face',
      axis,
      position: toGame(space, center.with(axis, own[axis]) as Triple),
      move(draft, to) {
        const part = round(fromGame(space, to)[axis], digits);
        if (high) resize(draft, [...min], max.with(axis, Math.max(part, min[axis])) as Triple);
        else resize(draft, min.with(axis, Math.min(part, max[axis])) as Triple, [...max]);
      },
    });
  }
}

/** Rounding to this many places only takes off the dust of floating-point sums. */
export const EXACT_DIGITS = 8;

export function addSphereHandles({ handles, shapes }: Layout, sphere: Sphere): void {
  const { space, digits, role, center, radius, move, resize } = sphere;
  const common = { role, axes: space.quaternion };
  const position = toGame(space, center);
  shapes.push({ kind: 'sphere', role, center: position, radius });
  if (move) {
    handles.push({
      ...common,
      id: 'Sphere',
      label: 'Sphere',
      marker: 'point',
      position,
      move: (draft, to) => move(draft, rounded(fromGame(space, to), digits, center)),
    });
  }
  if (resize) {
    handles.push({
      ...common,
      id: 'Radius',
      label: 'Radius',
      marker: 'face',
      axis: 0,
      position: toGame(space, plus(center, [radius, 0, 0])),
      move: (draft, to) => resize(draft, Math.max(round(fromGame(space, to)[0] - center[0], digits), 0)),
    });
  }
}
