// Compares values by content, so that props and options may be written inline.

const ids = new WeakMap<object, number>();
let lastId = 0;

/**
 * Returns text that is the same for equal plain data and vectors, for use as an effect's dependency. Anything else,
 * such as a handle or a mesh, counts by identity. Functions inside an object are ignored.
 */
export function contentKey(value: unknown, ancestors: readonly unknown[] = []): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (!isData(value) || ancestors.includes(value)) {
    if (!ids.has(value)) ids.set(value, ++lastId);
    return `#${ids.get(value)}`;
  }
  const inside = [...ancestors, value];
  if (Array.isArray(value)) return `[${value.map((item) => contentKey(item, inside)).join()}]`;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined && typeof item !== 'function');
  return `{${entries.map(([key, item]) => `${key}:${contentKey(item, inside)}`).join()}}`;
}

function isData(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return Array.isArray(value) || prototype === Object.prototype || prototype === null || 'x' in value;
}
