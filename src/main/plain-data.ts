import { fail } from '../../shared/errors.js';
import { checkLimit } from '../../shared/limits.js';
import { Tracked } from './targets.js';

/** Levels of objects and arrays in one level of nested nodes or transitions, with room to spare. */
const LEVELS_PER_NESTING = 8;

/**
 * Copies a user's definition, so that later edits change nothing and every transport sees the same data. A vector keeps
 * its `x`, `y` and `z` alone. Only what could not cross to the worker is refused here; the worker checks the rest.
 */
export function copyPlainData(value: unknown, path: string, ancestors: unknown[] = []): unknown {
  if (typeof value === 'function' || typeof value === 'symbol' || typeof value === 'bigint') {
    fail(path, `a definition is plain data, and cannot hold a ${typeof value}`);
  }
  if (typeof value !== 'object' || value === null) return value;
  if (ancestors.includes(value)) fail(path, 'a definition cannot contain itself');
  checkLimit('nesting', Math.ceil(ancestors.length / LEVELS_PER_NESTING), path);
  const inside = [...ancestors, value];
  if (Array.isArray(value)) return Array.from(value, (item, i) => copyPlainData(item, `${path}[${i}]`, inside));

  // By value, not by key: a parameter may have any name.
  const marks = value as Record<string, unknown>;
  if (marks.isObject3D === true || value instanceof Tracked) {
    fail(
      path,
      'a definition cannot hold an object or its handle; declare a "target" parameter, and pass it to activate',
    );
  }
  if (marks.isEuler === true || marks.isQuaternion === true)
    fail(path, 'write a rotation as [yaw, pitch, roll], in degrees');
  const entries = Object.entries(value).filter(([key, item]) => item !== true || !/^isVector[23]$/.test(key));
  return Object.fromEntries(entries.map(([key, item]) => [key, copyPlainData(item, `${path}.${key}`, inside)]));
}
