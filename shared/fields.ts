/** Lays a record out from its fields' sizes in words: each field's offset, and the record's `size`. */
/* @__NO_SIDE_EFFECTS__ */
export function fields<Name extends string>(sizes: Record<Name, number>): Readonly<Record<Name | 'size', number>> {
  const layout: Record<string, number> = { size: 0 };
  for (const [name, words] of Object.entries<number>(sizes)) {
    layout[name] = layout.size;
    layout.size += words;
  }
  // It returns a copy, because V8 treats a field as a constant only if it was never reassigned.
  return { ...layout } as Record<Name | 'size', number>;
}
