// The fields of a pose, each declared once. From its row, a field gets its property on the worker's pose, its first
// value, its way of blending, its place in the record that crosses threads, and its entry in a snapshot. The names are
// part of the snapshot format, so a row may be added anywhere but never renamed.

import { fields } from './fields.js';
import { LIMITS } from './limits.js';

/**
 * How a scalar is blended between two poses:
 * - `linear`: in a straight line.
 * - `both`: in a straight line if neither side is 0, and else 0.
 * - `reciprocal`: one over the value goes in a straight line, and 0 stands for infinity.
 * - `focus`: by each side's weight, less its `unfocused` share. A side that is 0 does not count.
 * - `heavier`: the value of the side that has more weight.
 * - `common`: the value if both sides agree, and else 0.
 * - `greater`: the greater value, so a flag is set if either side sets it.
 * - `bits`: the bits that both sides have.
 * - `source`, `target`: that side's value.
 */
export type BlendRule =
  | 'linear'
  | 'both'
  | 'reciprocal'
  | 'focus'
  | 'heavier'
  | 'common'
  | 'greater'
  | 'bits'
  | 'source'
  | 'target';

/** A field that is held as one float, or as `length` of them if it is a list. A `target` holds a target's id, or 0. */
export interface ScalarField {
  readonly type: 'number' | 'integer' | 'target' | 'boolean' | 'choice' | 'list';
  readonly blend: BlendRule;
  /** The value of a new pose's number, if that is not 0. */
  readonly initial?: number;
  /** The values of a choice. The first is the default. */
  readonly options?: readonly string[];
  readonly length?: number;
  /** Whether the pose that the game reads has this field too. Only a number in `EXTRA_FIELDS` can be published. */
  readonly published?: true;
}

/** Fields by name. A table has exactly one rotation. Its vectors are blended in a straight line. */
export type FieldTable = Readonly<Record<string, ScalarField | { readonly type: 'vector' | 'rotation' }>>;

export const DEFAULT_LENS = { fov: 50, near: 0.1, far: 2000, orthoHeight: 10 } as const;

/** The bounds on a lens. Outside them, a projection matrix is singular. */
export const LENS_BOUNDS = {
  fov: { min: 0.001, max: 179.999 },
  near: { min: 0.000001 },
  far: { min: 0.000001 },
  orthoHeight: { min: 0.000001 },
} as const;

export const DEFAULT_ASPECT = 16 / 9;

/** How many named channels a service can have. */
export const CHANNELS: number = LIMITS.channels;

/** The fields that every pose has. Its vectors are places in the world, which a teleport carries along. */
export const POSE_FIELDS = {
  position: { type: 'vector' },
  /** The point that the camera hangs from. */
  pivot: { type: 'vector' },
  /** The point that the camera looks at, if `aimed`. */
  aim: { type: 'vector' },
  /** @internal Where `collisionPush` left the camera. */
  cleared: { type: 'vector' },
  quaternion: { type: 'rotation' },
  /** The vertical field of view, in degrees. */
  fov: { type: 'number', blend: 'linear', initial: DEFAULT_LENS.fov },
  near: { type: 'number', blend: 'linear', initial: DEFAULT_LENS.near },
  far: { type: 'number', blend: 'linear', initial: DEFAULT_LENS.far },
  /** @internal The share of `near` that is the plane of the game's own camera, because no definition has set it. */
  ownNear: { type: 'number', blend: 'linear', initial: 1 },
  /** @internal The same, of `far`. */
  ownFar: { type: 'number', blend: 'linear', initial: 1 },
  /** @internal How far in the near plane must be to hold the subject or clear a wall; 0 if nothing asks. */
  mostNear: { type: 'number', blend: 'reciprocal' },
  /** @internal How far out the far plane must be. */
  leastFar: { type: 'number', blend: 'linear' },
  /** @internal How many times wider the game's camera draws the picture, by its zoom and offsets. It is at least 1. */
  spread: { type: 'number', blend: 'target', initial: 1 },
  /** Metres from the bottom of an orthographic view to its top. */
  orthoHeight: { type: 'number', blend: 'linear', initial: DEFAULT_LENS.orthoHeight },
  projection: { type: 'choice', blend: 'heavier', options: ['perspective', 'orthographic'] },
  /** The `id` of the one target that the position hangs from, or 0. That target's teleports carry the pose along. */
  anchor: { type: 'target', blend: 'common' },
  /** Whether a turn in the anchor's teleport turns the pose too. */
  turnsWithAnchor: { type: 'boolean', blend: 'common' },
  /** Whether the player's look input turns the pose. */
  steered: { type: 'boolean', blend: 'common' },
  /** Whether a node has set `aim`. */
  aimed: { type: 'boolean', blend: 'common' },
  /** The radius that is kept clear round the camera, or 0 if it does not collide. The sweep after blending goes by it. */
  clearance: { type: 'number', blend: 'both' },
  /** @internal A bit mask of the collider layers that `clearance` is kept from. */
  layers: { type: 'integer', blend: 'bits' },
  /** @internal A target whose colliders are left out. */
  ignored: { type: 'target', blend: 'source' },
  /** @internal A second such target, so that a blend can leave out one for each end. */
  alsoIgnored: { type: 'target', blend: 'target' },
  /** @internal The input of `collisionPush` with this name, kept for the sweep after blending. */
  minOcclusionTime: { type: 'number', blend: 'linear' },
  /** @internal The input of `collisionPush` with this name, kept for the sweep after blending. */
  returnHalfLife: { type: 'number', blend: 'linear' },
  /** @internal Whether the camera may be nearer to a surface than `clearance`, because its sweep began in contact. */
  cramped: { type: 'boolean', blend: 'greater' },
  /** @internal The radius and the height of the capsule on the anchor that the camera stays out of. The radius is 0 if there is none. */
  keepOut: { type: 'number', blend: 'both' },
  /** @internal */
  subjectHeight: { type: 'number', blend: 'linear' },
  /** Whether the camera has had to cut in this frame. The game then sees `pose.cut`. */
  cut: { type: 'boolean', blend: 'greater' },
  /** Whether the position has just jumped, so that a blend must not take that for velocity. */
  jolted: { type: 'boolean', blend: 'greater' },
} as const satisfies FieldTable;

/** The fields that most cameras never set. They cost nothing until a node asks for `pose.extras`. */
export const EXTRA_FIELDS = {
  /** The frame in which yaw and pitch are measured: its Y is up. */
  horizon: { type: 'rotation' },
  /** The world's units in a metre, from the camera's definition. */
  scale: { type: 'number', blend: 'linear', initial: 1 },
  /** It is 1 if the horizon tilts with the anchor in a teleport, and else 0. */
  tilts: { type: 'number', blend: 'greater' },
  /** Metres in world axes. They are added after blending, and scaled by the service's shake scale. */
  shake: { type: 'vector' },
  /** Degrees of yaw, pitch and roll, in x, y and z. They are added as `shake` is. */
  shakeAngles: { type: 'vector' },
  /** How far the picture's window is moved right of the view axis, in screen units. */
  shiftX: { type: 'number', blend: 'linear' },
  /** How far it is moved up. */
  shiftY: { type: 'number', blend: 'linear' },
  /** Metres along the view axis; 0 if no node sets it. */
  focusDistance: { type: 'number', blend: 'focus', published: true },
  /** @internal The share of a blended pose that came from poses with no `focusDistance`. */
  unfocused: { type: 'number', blend: 'focus' },
  /** The f-number; 0 if no node sets it. Blur goes as one over it. */
  aperture: { type: 'number', blend: 'reciprocal', published: true },
  /** @internal In a blend of the two projections, the share of orthographic cameras; else 0. `matchProjections` sets these six. */
  flatness: { type: 'number', blend: 'source' },
  /** @internal */
  presence: { type: 'number', blend: 'source' },
  /** @internal */
  meanFov: { type: 'number', blend: 'source' },
  /** @internal */
  meanHeight: { type: 'number', blend: 'source' },
  /** @internal */
  meanReach: { type: 'number', blend: 'source' },
  /** @internal */
  meanSubject: { type: 'vector' },
  /** Stops: multiply the light by `2 ** exposure`. */
  exposure: { type: 'number', blend: 'linear', published: true },
  /** The position that the game reads is snapped to this many steps a metre; 0 for none. */
  pixelsPerUnit: { type: 'number', blend: 'greater' },
  /** Named numbers, by their place in the service's list. */
  channels: { type: 'list', blend: 'linear', length: CHANNELS },
} as const satisfies FieldTable;

/** The fields that hold a target's id, which a snapshot must map to the ids of another service. */
export function targetFields(): string[] {
  const rows = Object.entries<FieldTable[string]>({ ...POSE_FIELDS, ...EXTRA_FIELDS });
  return rows.filter(([, { type }]) => type === 'target').map(([name]) => name);
}

type ExtraFields = typeof EXTRA_FIELDS;

/** The extras that the game reads under their own names. */
export type PublishedExtras = {
  readonly [Name in keyof ExtraFields as ExtraFields[Name] extends { published: true } ? Name : never]: number;
};

/** The word at which each field starts in a record, and the record's `size`. */
export type RecordLayout<Table extends FieldTable> = Readonly<Record<(keyof Table & string) | 'size', number>>;

/** Lays out a table's record: first the vectors, then the rotation, then the scalars. */
function layOut<Table extends FieldTable>(table: Table): RecordLayout<Table> {
  const sizes: Record<string, number> = {};
  const rows = Object.entries(table);
  for (const [name, { type }] of rows) if (type === 'vector') sizes[name] = 3;
  for (const [name, { type }] of rows) if (type === 'rotation') sizes[name] = 4;
  for (const [name, field] of rows) if ('blend' in field) sizes[name] = field.length ?? 1;
  return fields(sizes);
}

export const POSE_AT = layOut(POSE_FIELDS);
export const POSE_WORDS = POSE_AT.size;

export const EXTRA_AT = layOut(EXTRA_FIELDS);
export const EXTRA_WORDS = EXTRA_AT.size;
