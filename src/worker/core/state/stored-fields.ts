// How the engine's own objects are stored: field by field, by name. These names are part of the snapshot format.

import { checkRecord, fail, mismatch } from '../../../../shared/errors.js';
import { readNumber, readNumbers, storeNumber, storeNumbers } from '../../../../shared/exact-json.js';
import { EXTRA_FIELDS, POSE_FIELDS, targetFields } from '../../../../shared/pose-fields.js';
import { checkValue, NO_TARGETS } from '../../../../shared/values.js';
import { Quaternion, Vector3 } from '../math.js';
import { Pose } from '../pose/pose.js';

export const VIEW_FIELDS = ['output', 'ready'] as const;
export const TICK_FIELDS = ['aspect', 'lens'] as const;
export const HISTORY_FIELDS = ['last', 'previous', 'dt', 'stretch', 'input', 'filled', 'broken'] as const;
export const CAMERA_FIELDS = ['pose', 'start', 'produced', 'rebound', 'faulted', 'shotTime'] as const;
export const BLEND_FIELDS = ['pose', 'realTime', 'cued'] as const;
export const CALLED_BACK_FIELDS = ['calledBack', 'pace'] as const;
export const SUBJECT_FIELDS = ['known', 'arm'] as const;
export const BOW_FIELDS = ['early', 'late', 'earlyGoal', 'lateGoal', 'planned', 'nextCheck', 'abandoned'] as const;
export const STEP_FIELDS = ['elapsed', 'duration', 'weight', 'first'] as const;
export const GAP_FIELDS = ['yaw', 'measured', 'lastTilt'] as const;

const POSE_NAMES = Object.keys(POSE_FIELDS);
const EXTRA_NAMES = Object.keys(EXTRA_FIELDS);
const HEADING_NAMES = ['yaw', 'pitch'];
export const TARGET_NAMES = targetFields();
/** Any other field of a pose, or of its extras, may be missing, and then keeps its default. So a pose can gain fields. */
const NEEDED_IN_POSE = ['position', 'quaternion', 'fov', 'near', 'far'];

export type Stored = Record<string, unknown>;

/** Gives a stored target id's id in this service. */
export type MapTarget = (id: number) => number;

export function saveFields(object: object, names: readonly string[]): Stored {
  const save = (value: unknown): unknown => {
    if (typeof value === 'number') return storeNumber(value);
    // Not `toArray`: once V8 has seen it fill a plain array, it boxes every number that a frame writes through it.
    if (value instanceof Vector3) return storeNumbers([value.x, value.y, value.z]);
    if (value instanceof Quaternion) return storeNumbers([value.x, value.y, value.z, value.w]);
    if (value instanceof Float64Array) return storeNumbers(value);
    if (!(value instanceof Pose)) return typeof value === 'object' ? saveFields(value!, HEADING_NAMES) : value;
    const extras = value.givenExtras;
    return { ...saveFields(value, POSE_NAMES), ...(extras && { extras: saveFields(extras, EXTRA_NAMES) }) };
  };
  return Object.fromEntries(names.map((name) => [name, save((object as Stored)[name])]));
}

/** Each field is checked against the kind of value that the object has there now. */
export function loadFields(
  object: object,
  names: readonly string[],
  stored: unknown,
  path: string,
  map: MapTarget,
): void {
  const record = checkRecord(stored, path);
  const live = object as Stored;
  const isPose = object instanceof Pose;
  for (const name of names) {
    const [now, value, at] = [live[name], record[name], `${path}.${name}`];
    if (value === undefined && (isPose || names === EXTRA_NAMES) && !NEEDED_IN_POSE.includes(name)) continue;
    if (now instanceof Vector3) now.fromArray(readNumbers(value, 3, at));
    else if (now instanceof Float64Array) now.set(readNumbers(value, now.length, at));
    else if (now instanceof Quaternion) now.fromArray(readNumbers(value, 4, at));
    else if (typeof now === 'object')
      loadFields(now!, now instanceof Pose ? POSE_NAMES : HEADING_NAMES, value, at, map);
    else if (typeof now === 'number')
      live[name] = TARGET_NAMES.includes(name) ? map(readNumber(value, at)) : readNumber(value, at);
    else if (name === 'projection') live[name] = checkValue(POSE_FIELDS.projection, value, at, NO_TARGETS);
    else live[name] = typeof value === typeof now ? value : mismatch(at, `a ${typeof now}`, value);
  }
  if (isPose) object.dropExtras();
  if (isPose && record.extras !== undefined)
    loadFields(object.extras, EXTRA_NAMES, record.extras, `${path}.extras`, map);
  if (isPose && !(object.isFinite() && Math.abs(object.quaternion.length() - 1) < 1e-3))
    fail(path, 'this is not a pose');
}
