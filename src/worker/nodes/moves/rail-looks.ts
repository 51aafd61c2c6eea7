// Aims a camera on a rail at its look targets. All places here are in the rail's own space.

import type { Path } from '../../../../shared/definition.js';
import { pin, type BoundPins } from '../../core/authoring/pin.js';
import { DEGREES, UNSET, Vector3, type Quaternion } from '../../core/math.js';
import type { Heading } from '../../core/pose/angles.js';
import { Spot, type Track } from '../../maths/paths/track.js';
import { unrotate } from '../../maths/rotations.js';

export const lookInputs = {
  lookTargets: pin.path(undefined, '[Places to look at](paths.md#look-targets) on the way, in place of `face`.'),
  lookKeys: pin.curve(
    undefined,
    'Where each is looked at, as [share of the length, its number from 0]. By default they are evenly spread.',
  ),
  lookClearance: pin.number(1, 'Metres by which a look target steps aside if the rail runs through it or over it.', {
    inMetres: true,
    min: 0,
  }),
};

export const lookState = {
  sweep: pin.vec3(undefined, 'In x the key ahead, from 1; in y the progress to it; in z the degrees of yaw to turn.'),
};

type Pins = BoundPins<typeof lookInputs, typeof lookState>;

/** The way to a place, in degrees, and how many metres off it is. */
export class Sight implements Heading {
  yaw = UNSET;
  pitch = UNSET;
  range = UNSET;
}

/** What the rail tells of the camera's place. */
export interface Viewpoint {
  readonly spot: Spot;
  /** The frame in which yaw and pitch are measured. */
  readonly horizon: Quaternion;
}

/** The stretch of the rail between two keys. */
class Stretch {
  /** The number of the key ahead, and those of the look targets at the two ends. */
  key = 0;
  from = 0;
  to = 0;
  /** From 0 at its start to 1 at its end. */
  progress = UNSET;
}

/** Metres. A look target nearer than this to the rail's line has no side of its own. */
const ON_THE_LINE = 1e-4;
/** A move of more than this share of a stretch in one frame is a leap, after which the turn takes the short way again. */
const LEAP = 0.25;

const stretch = new Stretch();
const next = new Sight();
const nearest = new Spot();
const target = new Vector3();
const line = new Vector3();
const gap = new Vector3();
const along = new Vector3();

/** Sets `aim`, easing from the look target behind to the one ahead. Where there is no yaw, `aim` keeps the one it has. */
export function aimAtLookTargets(aim: Sight, pins: Pins, track: Track, viewpoint: Viewpoint): void {
  const { sweep } = pins.state;
  findStretch(pins, track, viewpoint.spot);
  next.yaw = aim.yaw;
  sight(aim, stretch.from, pins, track, viewpoint);
  sight(next, stretch.to, pins, track, viewpoint);

  // The way round is chosen once for a stretch. The short way would change sides between two opposite targets.
  const { key, progress } = stretch;
  const kept = sweep.x === key + 1 && Math.abs(progress - sweep.y) <= LEAP;
  const turn = next.yaw - aim.yaw;
  sweep.z = turn - 360 * Math.round((turn - (kept ? sweep.z : 0)) / 360);
  sweep.x = key + 1;
  sweep.y = progress;

  const weight = progress * progress * (3 - 2 * progress);
  aim.yaw += weight * sweep.z;
  aim.pitch += weight * (next.pitch - aim.pitch);
  aim.range += weight * (next.range - aim.range);
}

/** Sets `stretch` to the one that holds a spot. On a closed rail, the last key leads on to the first. */
function findStretch({ lookTargets, lookKeys: keys }: Pins, { length, closed }: Track, spot: Spot): void {
  const share = length > 0 ? spot.distance / length : 0;
  const count = lookTargets.points.length;
  if (keys.length === 0) {
    const place = share * (closed ? count : count - 1);
    stretch.from = Math.min(Math.floor(place), count - 1) | 0;
    stretch.key = stretch.to = (stretch.from + 1) % count;
    stretch.progress = place - stretch.from;
    return;
  }

  const last = keys.length - 1;
  let ahead = 0;
  while (ahead <= last && keys[ahead][0] <= share) ahead++;
  const from = keys[ahead > 0 ? ahead - 1 : closed ? last : 0];
  const to = keys[(stretch.key = ahead <= last ? ahead : closed ? 0 : last)];
  const start = from[0] - (ahead === 0 ? 1 : 0);
  const end = to[0] + (ahead > last ? 1 : 0);
  stretch.progress = from === to ? 0 : (share - start) / (end - start);
  stretch.from = targetOf(from, lookTargets);
  stretch.to = targetOf(to, lookTargets);
}

function targetOf(key: readonly number[], { points }: Path): number {
  if (points[key[1]]) return key[1] | 0;
  throw new RangeError(`its lookKeys name look target ${key[1]}, but those run from 0 to ${points.length - 1}`);
}

/** Sets `out` to the way to one look target. */
function sight(out: Sight, index: number, pins: Pins, track: Track, viewpoint: Viewpoint): void {
  const { spot, horizon } = viewpoint;
  const point = pins.lookTargets.points[index];
  target.x = point[0];
  target.y = point[1];
  target.z = point[2];
  unrotate(line.subVectors(target, spot.position), horizon);
  if (line.x * line.x + line.z * line.z < pins.lookClearance ** 2) stepAside(pins, track, viewpoint);
  out.range = Math.sqrt(line.x * line.x + line.y * line.y + line.z * line.z);
  // A target on the very end of the rail is seen as it is from just before the end.
  if (out.range < ON_THE_LINE) {
    unrotate(line.copy(spot.tangent), horizon);
    if (spot.distance < track.length / 2) line.negate();
  }
  const level = Math.sqrt(line.x * line.x + line.z * line.z);
  if (level > 1e-6 * Math.abs(line.y)) out.yaw = Math.atan2(-line.x, -line.z) * DEGREES;
  out.pitch = Math.atan2(line.y, level) * DEGREES;
}

/**
 * Moves the end of `line` away from the rail, so that the camera pans as it passes, where it would flip. The side is
 * judged from the rail's nearest place to the target, which stays the same while the camera goes by.
 */
function stepAside({ lookClearance }: Pins, track: Track, { spot, horizon }: Viewpoint): void {
  nearest.distance = spot.distance;
  nearest.range = 4 * lookClearance + Math.abs(line.y);
  track.nearest(target, nearest);
  track.place(nearest);
  // The camera never passes a target that lies beyond an end.
  if (!track.closed && (nearest.distance < ON_THE_LINE || nearest.distance > track.length - ON_THE_LINE)) return;
  unrotate(gap.subVectors(target, nearest.position), horizon);
  unrotate(along.copy(nearest.tangent), horizon);
  const toTheLeft = gap.x * along.z - gap.z * along.x;
  const nearness = 1 - (line.x * line.x + line.z * line.z) / lookClearance ** 2;
  const step = Math.max(lookClearance - Math.abs(toTheLeft), 0) * nearness * nearness;
  const left = toTheLeft > -ON_THE_LINE ? step : -step;
  line.x += left * along.z;
  line.z -= left * along.x;
}
