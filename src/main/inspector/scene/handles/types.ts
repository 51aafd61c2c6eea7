// What a definition offers to be dragged. Nothing in this folder touches the page. Places are in the game's coordinates.

import type { loadTracks } from '../../../core/transport/load-tracks.js';
import type { Draft } from '../../document/camera-document.js';
import type { GizmoShape, PlainPose, Triple } from '../../model/types.js';

/** The engine's own curves. */
export type Tracks = Awaited<ReturnType<typeof loadTracks>>;

/** A frame in which a node's places are written. */
export type Space = Pick<PlainPose, 'position' | 'quaternion'>;

/** What the handles need to know beside the definitions. */
export interface Surroundings {
  readonly tracks: Tracks;
  /** What `shiftOrigin` has taken off so far. */
  readonly origin: Triple;
  /** The decimal places to which a moved length is rounded. */
  readonly digits: number;
  readonly aspect: number;
  /** Where the target of a parameter with this name is, if that is known. */
  target(param: string): Space | undefined;
}

export interface Handle {
  /** It stays the same while the handle is moved. */
  readonly id: string;
  readonly label: string;
  readonly role: 'frustum' | 'aim' | 'rail' | 'confine' | 'forceField' | 'selection';
  /** A `gap` is a place for a new point. It cannot be picked, and a click on it inserts that point. */
  readonly marker: 'camera' | 'point' | 'target' | 'small' | 'face' | 'gap';
  readonly position: Triple;
  /** The axes along which it moves, if they are not the world's. */
  readonly axes?: Space['quaternion'];
  /** The only one of those that it moves along. */
  readonly axis?: number;
  /** Yaw, pitch and roll, if it can be turned. */
  readonly rotation?: Triple;
  /** Each of these writes absolute values, so a drag may call it again and again. */
  readonly move?: (draft: Draft, to: Triple) => void;
  readonly turn?: (draft: Draft, to: Triple) => void;
  readonly remove?: (draft: Draft) => void;
  /** Adds a point after this one, whose handle will have the id `inserted`. */
  readonly insert?: (draft: Draft) => void;
  readonly inserted?: string;
  /** The node's key, or the rule's number, that it belongs to. */
  readonly node?: string;
  readonly rule?: number;
}

/** The handles of a definition, and the lines that show what they belong to. */
export interface Layout {
  readonly handles: Handle[];
  readonly shapes: GizmoShape[];
}
