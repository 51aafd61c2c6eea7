// Reads a physics body, such as Rapier's, as if it had a position and a quaternion.

import { isRecord } from '../../../shared/errors.js';
import type { Trackable, TrackableBody } from './api/targets.js';

const NOWHERE = { x: NaN, y: NaN, z: NaN, w: NaN };

export function isBody(value: unknown): value is TrackableBody {
  return isRecord(value) && typeof value.translation === 'function' && typeof value.rotation === 'function';
}

/** A body that has been removed from its world would throw, so it reads as having no place. */
export function readerOf(body: TrackableBody): Trackable {
  const position = { ...NOWHERE };
  const quaternion = { ...NOWHERE };
  return {
    get position() {
      return body.isValid?.() === false ? NOWHERE : body.translation(position);
    },
    get quaternion() {
      return body.isValid?.() === false ? NOWHERE : body.rotation(quaternion);
    },
  };
}
