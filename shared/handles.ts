// A handle id is 30 bits, so that engines keep it as a small integer: generation (16), kind (2), slot (12).
// The id 0 is "none". An id whose slot has been reused, or whose kind is another, matches nothing.

export const HANDLE_SLOTS = 1 << 12;

export const TARGET_KIND = 1;
/** For a target that was gone when a snapshot was taken. */
export const LOST_KIND = 2;

export function handleId(kind: number, slot: number, generation: number): number {
  return ((generation & 0xffff) << 14) | (kind << 12) | slot;
}

export function slotOf(id: number): number {
  return id & (HANDLE_SLOTS - 1);
}
