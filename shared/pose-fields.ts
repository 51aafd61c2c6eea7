import { fields } from './fields.js';
import { LIMITS } from './limits.js';

/**
 * How a field of a pose is blended:
 * - `point`, `number`: in a straight line.
 * - `rotation`: the twist about up as an angle, and the rest by slerp.
 * - `switch`: the heavier side's value.
 * - `common`: the value if both sides agree, else 0.
 * - `both`: in a straight line if neither side is 0, else 0.
 * - `either`, `bits`: the greater value; the bits that both sides have.
 * - `source`, `target`: that side's value.
 */
export type BlendRule =
  | 'point'
  | 'rotation'
  | 'number'
  | 'switch'
  | 'common'
  | 'both'
  | 'either'
  | 'bits'
  | 'source'
  | 'target';

/** The one list of a pose's fields. It drives copying, blending, checking, and the record that crosses threads. */
export const POSE_FIELDS = {
  position: 'point',
  pivot: 'point',
  aim: 'point',
  cleared: 'point',
  quaternion: 'rotation',
  fov: 'number',
  near: 'number',
  far: 'number',
  orthoHeight: 'number',
  orthographic: 'switch',
  anchor: 'common',
  turnsWithAnchor: 'common',
  steered: 'common',
  aimed: 'common',
  clearance: 'both',
  layers: 'bits',
  ignored: 'source',
  alsoIgnored: 'target',
  minOcclusionTime: 'number',
  returnHalfLife: 'number',
  cramped: 'either',
  jolted: 'either',
} as const satisfies Record<string, BlendRule>;

export type PoseField = keyof typeof POSE_FIELDS;

/** The word at which each field starts in a pose record. */
export const POSE_AT = {} as Record<PoseField, number>;

export const POSE_WORDS = (Object.keys(POSE_FIELDS) as PoseField[]).reduce((at, field) => {
  const rule = POSE_FIELDS[field];
  POSE_AT[field] = at;
  return at + (rule === 'point' ? 3 : rule === 'rotation' ? 4 : 1);
}, 0);

/** Where each field from `fov` on is among a pose's scalars. */
export const SCALAR_AT = Object.fromEntries(
  Object.entries(POSE_AT).map(([field, at]) => [field, at - POSE_AT.fov]),
) as Record<PoseField, number>;

/** Copies take four scalars at a step, so there may be up to three spare ones, which stay 0. */
export const SCALAR_ROOM = 4 * Math.ceil((POSE_WORDS - POSE_AT.fov) / 4);

/** How many named channels a service can have. */
export const CHANNELS: number = LIMITS.channels;

/**
 * The fields that a pose has only if a node asked for them, each with its rule and its size in words. `given` is in a
 * straight line unless a side is 0, and then the other side's value.
 */
export const EXTRA_FIELDS = {
  horizon: ['rotation', 4],
  tilts: ['either', 1],
  shake: ['number', 3],
  shakeAngles: ['number', 3],
  shiftX: ['number', 1],
  shiftY: ['number', 1],
  focusDistance: ['given', 1],
  aperture: ['given', 1],
  exposure: ['number', 1],
  pixelsPerUnit: ['either', 1],
  channels: ['number', CHANNELS],
} as const satisfies Record<string, readonly [BlendRule | 'given', number]>;

export type ExtraField = keyof typeof EXTRA_FIELDS;

export const EXTRA_AT = fields(
  Object.fromEntries(Object.entries(EXTRA_FIELDS).map(([name, [, words]]) => [name, words])) as Record<
    ExtraField,
    number
  >,
);

export const EXTRA_WORDS = EXTRA_AT.size;

export const DEFAULT_LENS = { fov: 50, near: 0.1, far: 2000, orthoHeight: 10 } as const;

export const DEFAULT_ASPECT = 16 / 9;
