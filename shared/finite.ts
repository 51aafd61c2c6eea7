/** `Number.isFinite` for a frame's arithmetic. V8 may box the built-in's argument, but inlines this. */
export function finite(value: number): boolean {
  return typeof value === 'number' && value - value === 0;
}
