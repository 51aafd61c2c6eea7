/** Throws for a mistake in a definition or a call. `path` says where it is. */
export function fail(path: string, problem: string): never {
  throw new Error(`${path}: ${problem}`);
}

export function mismatch(path: string, expected: string, value: unknown): never {
  fail(path, `expected ${expected}, got ${describe(value)}`);
}

/** Throws for a name that is not among `known`, offering the nearest one or else the list. */
export function unknownName(path: string, problem: string, name: unknown, known: Iterable<string>): never {
  const names = [...known];
  const nearest = typeof name === 'string' ? nearestName(name, names) : undefined;
  if (nearest !== undefined) fail(path, `${problem}; did you mean "${nearest}"?`);
  if (names.length === 0) fail(path, `${problem}; there are none`);
  const listed = names.slice(0, 24).map((each) => `"${each}"`);
  fail(path, `${problem}; the choices are ${listed.join(', ')}${names.length > 24 ? ', ...' : ''}`);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkRecord(value: unknown, path: string): Record<string, unknown> {
  return isRecord(value) ? value : mismatch(path, 'an object', value);
}

export function checkList(value: unknown, path: string): unknown[] {
  // Spreading turns a hole into `undefined`, which `map` and `forEach` would pass over.
  return Array.isArray(value) ? [...(value as unknown[])] : mismatch(path, 'an array', value);
}

export function checkName(value: unknown, path: string): string {
  return typeof value === 'string' && value !== '' ? value : mismatch(path, 'a name', value);
}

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

export function describe(value: unknown, nested = false): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (nested) return '...';
  if (Array.isArray(value)) {
    return value.length > 4 ? `an array of ${value.length}` : `[${value.map((v) => describe(v, true)).join(', ')}]`;
  }
  const entries = Object.entries(value);
  if (entries.length === 0 || entries.length > 4) return 'an object';
  return `{ ${entries.map(([key, v]) => `${key}: ${describe(v, true)}`).join(', ')} }`;
}

export function messageOf(error: unknown): string {
  return isRecord(error) && typeof error.message === 'string' ? error.message : describe(error);
}

function nearestName(name: string, names: string[]): string | undefined {
  let nearest: string | undefined;
  let least = Math.min(3, Math.ceil(name.length / 3)) + 1;
  for (const candidate of names) {
    if (Math.abs(candidate.length - name.length) >= least || name.length > 100) continue;
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase());
    // A name with nothing left of it is no slip.
    if (distance < least && distance < name.length) [nearest, least] = [candidate, distance];
  }
  return nearest;
}

/** Levenshtein's distance, with a swap of two neighbours as one edit. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(row[j - 1] + 1, rows[i - 1][j] + 1, rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
  }
  return rows[a.length][b.length];
}
