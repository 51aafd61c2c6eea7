/** A shoulder beside a wall's plane. Lengths are metres. */
export interface ShoulderRoom {
  /** The whole offset, and how far along it the wall is. */
  readonly full: number;
  readonly wall: number;
  /** How much nearer the wall comes for each metre of offset, and over the whole boom. */
  readonly closing: number;
  readonly boomClosing: number;
  /** The result: how far out the shoulder may be. */
  free: number;
}

/**
 * A boom that grazes the wall beside the shoulder would be cut to nothing by one degree of turn. So the two share the
 * push: they take the least change, each in units of its own length, that clears the plane. A wall that is two offsets
 * away is left to the boom alone.
 */
export function giveWay(room: ShoulderRoom): void {
  const { full, wall, closing, boomClosing } = room;
  const free = (room.free = Math.min(wall, full));
  const depth = (free - wall) * closing + boomClosing;
  if (!(closing > 0 && depth > 0 && wall < 2 * full)) return;
  const slope = boomClosing / full;
  const push = (Math.min(2 - wall / full, 1) * depth * closing) / (closing * closing + slope * slope);
  room.free = Math.max(free - push, 0);
}
