// How `fit`, `setLookAt` and their like reach the nodes that keep the player's turn, pivot and zoom.

import type { Vec2 } from '../../../../shared/definition.js';
import type { Vector3 } from '../math.js';
import type { Heading } from '../pose/angles.js';
import type { Pose } from '../pose/pose.js';

/** Where a trip ends. */
export interface Destination {
  readonly eye: Vector3;
  readonly pivot: Vector3;
  /** Metres right and up from the pivot to the view's axis. */
  readonly aside: Vec2;
  /** Metres from the eye to the pivot, along that axis; 0 to keep the present distance. */
  readonly distance: number;
  /** For an orthographic view, half its height in metres; 0 to keep it. */
  readonly halfHeight: number;
  /** For a `fit`: the metres that the subject reaches from the pivot, and its least depth as a share of `distance`. Else 0. */
  readonly radius: number;
  readonly front: number;
}

/** One frame of a move that the game has asked for. */
export interface Trip {
  /** The share of the remaining way to go in this frame, from 0 to 1. */
  readonly share: number;
  /** Whether it takes no time. */
  readonly instant: boolean;
  /** What it still drives. The player, a `set` or a newer action can take over each. */
  readonly slides: boolean;
  readonly zooms: boolean;
  readonly turns: boolean;
  /** The degrees of yaw and pitch that it has turned the heading by in this frame. */
  readonly step: Float64Array;
  /** The pitch that it turns to. */
  readonly pitch: number;
  /** Works out the destination for a pose's lens and horizon. The result lasts until the next call on any trip. */
  solve(
    pose: Pose,
    frame: { readonly aspect: number; readonly heading: Heading; readonly lastPose: Pose },
  ): Destination;
}
