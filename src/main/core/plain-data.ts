// Copies definitions as plain data before they go to the engine, and refuses those that are too large or hold live
// objects.

import { fail, isRecord } from '../../../shared/errors.js';
import { checkLimit, LIMITS } from '../../../shared/limits.js';
import { isCurve, pathOf } from './curve-path.js';
import { Tracked } from './targets.js';

/** Levels of objects and arrays in one level of nested nodes or transitions, with room to spare. */
const LEVELS_PER_NESTING = 8;

/**
 * Copies a user's definition, so that later edits change nothing and every transport sees the same data. A vector keeps
 * its `x`, `y` and `z` alone. Only what could not cross to the worker is refused here; the worker checks the rest.
 */
export function copyPlainData(value: unknown, path: string): unknown {
  checkSize(value, path);
  return copy(value, path, []);
}

/**
 * Copies one camera's definition. The engine counts its nodes too, but a list far too long is not worth copying.
 * @param stored Whether it has run before, as in a recording. Its paths may then have any length.
 */
export function copyCamera(value: unknown, path: string, stored = false): unknown {
  checkNodeCount(value, path);
  const longest = checkSize(value, path);
  if (!stored) checkLimit('definedPoints', longest, path);
  return copy(value, path, []);
}

/** Copies the `cameras` option, which holds definitions by name. */
export function copyCameras(value: unknown): unknown {
  if (isRecord(value)) {
    const names = Object.keys(value);
    checkLimit('cameraTypes', names.length, 'cameras');
    for (const name of names) checkNodeCount(value[name], `cameras.${name}`);
  }
  return copyPlainData(value, 'cameras');
}

function checkNodeCount(camera: unknown, path: string): void {
  if (isRecord(camera) && Array.isArray(camera.nodes)) checkLimit('nodes', camera.nodes.length, `${path}.nodes`);
}

/**
 * Estimates the size of a definition as JSON, and throws past the limit. An object that is used in many places counts
 * each time but is walked once, since a few shared objects can expand into a vast tree. Returns the
 * length of its longest list.
 */
function checkSize(root: unknown, path: string): number {
  const sizes = new Map<object, number>();
  let [total, longest] = [0, 0];
  const add = (bytes: number): void => checkLimit('definitionBytes', (total += bytes), path);
  const visit = (value: unknown, depth: number): void => {
    if (typeof value !== 'object' || value === null) return add(typeof value === 'string' ? value.length + 2 : 1);
    const known = sizes.get(value);
    if (known !== undefined) return add(known);
    // Scene objects, cycles and deep nesting are for `copy` to refuse, with the place of the mistake.
    if (isLive(value) || depth > LIMITS.nesting * LEVELS_PER_NESTING + 1) return;
    sizes.set(value, 0);
    const before = total;
    if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      const items = value as ArrayLike<unknown>;
      checkLimit('definitionBytes', total + 2 * items.length, path);
      add(items.length || 0);
      longest = Math.max(longest, items.length || 0);
      for (let i = 0; i < items.length; i++) visit(items[i], depth + 1);
    } else {
      for (const key of Object.keys(value)) {
        add(key.length + 4);
        visit((value as Record<string, unknown>)[key], depth + 1);
      }
    }
    add(1);
    sizes.set(value, total - before);
  };
  visit(root, 0);
  return longest;
}

/** Whether a value is a scene object or a target's handle, neither of which can be sent to the worker. */
function isLive(value: object): boolean {
  return (value as Record<string, unknown>).isObject3D === true || value instanceof Tracked;
}

function copy(value: unknown, path: string, ancestors: unknown[]): unknown {
  if (typeof value === 'function' || typeof value === 'symbol' || typeof value === 'bigint') {
    fail(path, `a definition is plain data, and cannot hold a ${typeof value}`);
  }
  if (typeof value !== 'object' || value === null) return value;
  if (isCurve(value)) return pathOf(value);
  if (ancestors.includes(value)) fail(path, 'a definition cannot contain itself');
  checkLimit('nesting', Math.ceil(ancestors.length / LEVELS_PER_NESTING), path);
  const inside = [...ancestors, value];
  if (Array.isArray(value)) return Array.from(value, (item, i) => copy(item, `${path}[${i}]`, inside));

  const marks = value as Record<string, unknown>;
  if (isLive(value)) {
    fail(
      path,
      'a definition cannot hold an object or its handle; declare a "target" parameter, and pass it to activate',
    );
  }
  if (marks.isEuler === true || marks.isQuaternion === true)
    fail(path, 'write a rotation as [yaw, pitch, roll], in degrees');
  // A three.js vector may carry its type flag as an own property, which is not part of its value.
  const entries = Object.entries(value).filter(([key, item]) => item !== true || !/^isVector[23]$/.test(key));
  return Object.fromEntries(entries.map(([key, item]) => [key, copy(item, `${path}.${key}`, inside)]));
}
