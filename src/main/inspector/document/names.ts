// Helpers for records whose keys are the user's own names, which may be `__proto__`.

/** Sets a key, or deletes it for `undefined`. */
export function put(record: object, key: string, value: unknown): void {
  if (value === undefined) Reflect.deleteProperty(record, key);
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Gives a key another name, and keeps its place among the others. */
export function renameKey(record: object, from: string, to: string): void {
  const entries = Object.entries(record) as [string, unknown][];
  for (const [key] of entries) put(record, key, undefined);
  for (const [key, value] of entries) put(record, key === from ? to : key, value);
}

/** Returns `wanted` if it is free, and else `wanted` with the first number that makes it so. */
export function freeName(wanted: string, taken: Iterable<unknown>): string {
  const names = new Set(taken);
  let name = wanted;
  for (let n = 2; names.has(name); n++) name = `${wanted.replace(/\d+$/, '')}${n}`;
  return name;
}
