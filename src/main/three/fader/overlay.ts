// Shows an object of the game's with a few properties changed, without copying it or writing to it.

type Fields = Record<PropertyKey, unknown>;

/**
 * Returns an object that reads as `original` does, except for the keys of `changes`, and passes every write on to it.
 * Inherited methods and accessors run on the original, so that a subclass's private fields are found.
 *
 * @param keeps Is offered each write first. If it returns true, the write goes no further.
 * @param listed The keys of `changes` that are enumerated along with the original's.
 */
export function overlay<T extends object>(
  original: T,
  changes: object,
  keeps?: (key: PropertyKey, value: unknown) => boolean,
  listed: readonly string[] = [],
): T {
  const fields = original as Fields;
  const changed = Object.setPrototypeOf(changes, null) as Fields;
  const methods = new Map<unknown, unknown>();
  // A proxy must agree with its target's read-only properties, such as a material's `id`. So the target is a blank.
  return new Proxy({} as T, {
    get(_, key) {
      if (key in changed) return changed[key];
      const value = fields[key];
      if (typeof value !== 'function' || key === 'constructor' || Object.hasOwn(original, key)) return value;
      if (!methods.has(value)) methods.set(value, value.bind(original));
      return methods.get(value);
    },
    set: (_, key, value) => keeps?.(key, value) || Reflect.set(original, key, value),
    has: (_, key) => key in original || changed[key] !== undefined,
    deleteProperty: (_, key) => Reflect.deleteProperty(original, key),
    ownKeys: () => [...new Set([...Reflect.ownKeys(original), ...listed])],
    getPrototypeOf: () => Reflect.getPrototypeOf(original),
    getOwnPropertyDescriptor(_, key) {
      const descriptor = Reflect.getOwnPropertyDescriptor(listed.includes(key as string) ? changed : original, key);
      return descriptor && { ...descriptor, configurable: true };
    },
  });
}

/** Returns a function that gives what `make` does, and calls it again only when its argument is another. */
export function remembering<From, To>(make: (from: From) => To): (from: From) => To {
  let last: [From, To] | undefined;
  return (from) => (last && last[0] === from ? last : (last = [from, make(from)]))[1];
}
