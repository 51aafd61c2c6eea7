// The checks that both threads make on what a game gives them, and the wording of the errors that they throw.

import editDistance from 'damerau-levenshtein';

/** The most names that an error lists as the choices. */
const MAX_CHOICES = 24;
/** The most characters of a string, and the most items of an array or an object, that an error quotes. */
const MAX_QUOTED_CHARACTERS = 60;
const MAX_QUOTED_ITEMS = 4;
/** A name counts as a misspelling if at most one character in three differs, up to this many. */
const MAX_TYPOS = 3;
/** A longer name gets no suggestion, since the cost of a comparison grows with the square of the length. */
const MAX_SUGGESTED_LENGTH = 100;

/**
 * Throws for a mistake in a definition or a call.
 * @param path Where the mistake is, such as `cameras.chase.nodes[1].offset`. The error also has it as a property.
 */
export function fail(path: string, problem: string): never {
  throw Object.defineProperty(new Error(`${path}: ${problem}`), 'path', { value: path });
}

/** Returns the path of an error that `fail` threw, and undefined for any other. */
export function pathOf(error: unknown): string | undefined {
  return isRecord(error) && typeof error.path === 'string' ? error.path : undefined;
}

/** Throws for a value of the wrong type or range. */
export function mismatch(path: string, expected: string, value: unknown): never {
  fail(path, `expected ${expected}, got ${describe(value)}`);
}

/** Throws for a name that is not among `known`, offering the nearest one or else the list. */
export function unknownName(path: string, problem: string, name: unknown, known: Iterable<string>): never {
  const names = [...known];
  const nearest = typeof name === 'string' ? nearestName(name, names) : undefined;
  if (nearest !== undefined) fail(path, `${problem}; did you mean "${nearest}"?`);
  if (names.length === 0) fail(path, `${problem}; there are none`);
  const listed = names.slice(0, MAX_CHOICES).map((each) => `"${each}"`);
  fail(path, `${problem}; the choices are ${listed.join(', ')}${names.length > MAX_CHOICES ? ', ...' : ''}`);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkRecord(value: unknown, path: string): Record<string, unknown> {
  return isRecord(value) ? value : mismatch(path, 'an object', value);
}

/** Checks that `value` is an array, and returns a copy of it. */
export function checkList(value: unknown, path: string): unknown[] {
  // Spreading turns a hole into `undefined`, which `map` and `forEach` would pass over.
  return Array.isArray(value) ? [...(value as unknown[])] : mismatch(path, 'an array', value);
}

export function checkName(value: unknown, path: string): string {
  return typeof value === 'string' && value !== '' ? value : mismatch(path, 'a name', value);
}

/** Checks an optional boolean. One that is left out counts as false. */
export function checkFlag(value: unknown, path: string): boolean {
  return value === undefined || typeof value === 'boolean' ? value === true : mismatch(path, 'true or false', value);
}

/** Checks that `value` is an object with no keys but the `known` ones. */
export function checkKeys(
  value: unknown,
  known: readonly string[],
  path: string,
  problem = 'no such key',
): Record<string, unknown> {
  const record = checkRecord(value, path);
  for (const key of Object.keys(record)) {
    if (!known.includes(key)) unknownName(`${path}.${key}`, problem, key, known);
  }
  return record;
}

/** Reads a key of a user's object without falling through to `constructor` and the like. */
export function own<T>(record: Readonly<Record<string, T>>, key: unknown): T | undefined {
  return typeof key === 'string' && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Writes a value briefly, for an error message. */
export function describe(value: unknown, nested = false): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > MAX_QUOTED_CHARACTERS ? `${value.slice(0, MAX_QUOTED_CHARACTERS)}...` : value);
  }
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (nested) return '...';
  if (Array.isArray(value)) {
    if (value.length > MAX_QUOTED_ITEMS) return `an array of ${value.length}`;
    return `[${value.map((v) => describe(v, true)).join(', ')}]`;
  }
  const entries = Object.entries(value);
  if (entries.length === 0 || entries.length > MAX_QUOTED_ITEMS) return 'an object';
  return `{ ${entries.map(([key, v]) => `${key}: ${describe(v, true)}`).join(', ')} }`;
}

/** Returns the message of anything that was thrown, which need not be an `Error`. */
export function messageOf(error: unknown): string {
  return isRecord(error) && typeof error.message === 'string' ? error.message : describe(error);
}

/** Finds the name that `name` is most likely a misspelling of. Case is ignored, and swapped neighbours are one typo. */
function nearestName(name: string, names: string[]): string | undefined {
  if (name.length > MAX_SUGGESTED_LENGTH) return undefined;
  let nearest: string | undefined;
  let least = Math.min(MAX_TYPOS, Math.ceil(name.length / 3)) + 1;
  for (const candidate of names) {
    if (Math.abs(candidate.length - name.length) >= least) continue;
    const { steps } = editDistance(name.toLowerCase(), candidate.toLowerCase());
    // If every character would have to change, the two names have nothing in common.
    if (steps < least && steps < name.length) [nearest, least] = [candidate, steps];
  }
  return nearest;
}
