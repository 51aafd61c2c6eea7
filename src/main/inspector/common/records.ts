// Helpers for records whose keys are the user's own names, which may be `__proto__`.

/** Sets a key, or deletes it for `undefined`. */
export function put(record: object, key: string, value: unknown): void {
  if (value === undefined) Reflect.deleteProperty(record, key);
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Does the same in a group such as `params`, which is there only while it has a member. The group is replaced. */
export function putIn<Group extends string>(
  owner: { [Name in Group]?: object },
  group: Group,
  key: string,
  value: unknown,
): void {
  const members: object = Object.fromEntries(Object.entries(owner[group] ?? {}));
  put(members, key, value);
  put(owner, group, Object.keys(members).length > 0 ? members : undefined);
}

/** Adds a key at a place among the others. */
export function insertKey(record: object, key: string, value: unknown, at: number): void {
  refill(record, Object.entries(record).toSpliced(at, 0, [key, value]));
}

/** Gives a key another name, and keeps its place among the others. */
export function renameKey(record: object, from: string, to: string): void {
  refill(
    record,
    Object.entries(record).map(([key, value]) => [key === from ? to : key, value]),
  );
}

function refill(record: object, entries: readonly [string, unknown][]): void {
  for (const key of Object.keys(record)) put(record, key, undefined);
  for (const [key, value] of entries) put(record, key, value);
}

/** Returns `wanted` if it is free, and else `wanted` with the first number that makes it so. */
export function freeName(wanted: string, taken: Iterable<unknown>): string {
  const names = new Set(taken);
  let name = wanted;
  for (let n = 2; names.has(name); n++) name = `${wanted.replace(/\d+$/, '')}${n}`;
  return name;
}
