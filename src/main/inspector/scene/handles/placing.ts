// The edits that put a camera where the scene view is.

import { freeName } from '../../common/records.js';
import type { Draft } from '../../document/camera-document.js';
import type { Triple } from '../../model/types.js';
import type { WrittenNode } from './inputs.js';
import { plus, rounded, roundedAngles, tripleOf } from './space.js';
import type { Surroundings } from './types.js';

/** Where the scene view stands, in the game's coordinates. */
export interface Standpoint {
  readonly position: Triple;
  readonly rotation: Triple;
  readonly fov: number;
}

type Around = Pick<Surroundings, 'origin' | 'digits'>;

function placeOf({ position }: Standpoint, { origin, digits }: Around): Triple {
  return rounded(plus(position, origin), digits);
}

/** Adds a camera that shows just what the scene view does. Returns its name. */
export function addCamera(draft: Draft, view: Standpoint, around: Around): string {
  const name = freeName('camera1', Object.keys(draft.cameras));
  const pose = { node: 'fixedPose', position: placeOf(view, around), rotation: roundedAngles(view.rotation) };
  draft.cameras[name] = { nodes: [pose, { node: 'lens', fov: view.fov }] };
  return name;
}

/** Adds a camera on a rail that has only its first point. Returns its name. */
export function addRail(draft: Draft, view: Standpoint, around: Around): string {
  const name = freeName('rail1', Object.keys(draft.cameras));
  const place = placeOf(view, around);
  draft.cameras[name] = {
    nodes: [
      { node: 'rail', path: [place, place], face: 'forward' },
      { node: 'lens', fov: view.fov },
    ],
  };
  return name;
}

/** Whether `moveCamera` can place this node. */
export function isMovable(node: WrittenNode): boolean {
  return node.type === 'fixedPose' && node.input('position', tripleOf).write !== undefined;
}

/** Gives a `fixedPose` the view's place, and its rotation unless that is wired. */
export function moveCamera(draft: Draft, node: WrittenNode, view: Standpoint, around: Around): void {
  node.input('position', tripleOf).write!(draft, placeOf(view, around));
  node.input('rotation', tripleOf).write?.(draft, roundedAngles(view.rotation));
}
