// The level, in tiles of one metre, with y up.

export type Rect = readonly [left: number, bottom: number, right: number, top: number];
export type Place = readonly [x: number, y: number];

/** Pixels of the art in a metre. */
export const PIXELS = 16;
export const WIDTH = 128;
export const HEIGHT = 44;

export interface Room {
  readonly name: string;
  /** Where a player is in this room. Neighbours meet in the middle of their door. */
  readonly floor: Rect;
  /** What may be seen of it: the far side of its walls too, so that a player in a door is still on screen. */
  readonly view: Rect;
  /** Where the players belong on the screen. */
  readonly screen: Place;
}

export const ROOMS: readonly Room[] = [
  { name: 'The meadow', floor: [0, -4, 48, 24], view: [0, 0, 50, 20], screen: [0, 0] },
  { name: 'The tower', floor: [48, 0, 80, 44], view: [46, 0, 82, 44], screen: [0, -0.2] },
  { name: 'The ramparts', floor: [80, 20, 128, 48], view: [78, 24, 128, 44], screen: [0, -0.1] },
];

export interface Door {
  /** Reaches as far to each side as a player runs during a blend between rooms. */
  readonly approach: Rect;
  /** Both rooms, between the heights that they share. */
  readonly view: Rect;
}

export const DOORS: readonly Door[] = [
  { approach: [41, 0, 55, 13], view: [0, 0, 82, 20] },
  { approach: [73, 26.5, 87, 44], view: [46, 24, 128, 44] },
];

export const START: Place = [5, 3];
export const FLAG: Place = [123, 29];
/** The tower's back wall. */
export const INDOORS: Rect = [46, 0, 82, 44];

export const EARTH: readonly Rect[] = [
  [0, 0, 29, 3],
  [0, 3, 2, 5],
  [32, 0, 46, 3],
  [36, 3, 41, 4],
];

export const STONE: readonly Rect[] = [
  [46, 0, 82, 3],
  [46, 6, 50, 44],
  [78, 3, 82, 27],
  [78, 30, 82, 44],
  [50, 42, 78, 44],
  [82, 0, 94, 27],
  [97, 0, 102, 27],
  [105, 0, 109, 28],
  [112, 0, 128, 27],
  [119, 27, 128, 29],
  [126, 29, 128, 35],
];

/** Planks, which a player jumps through and lands on: left, right and the height of the top. */
export const PLANKS: readonly (readonly [left: number, right: number, top: number])[] = [
  [11, 15, 6],
  [17, 21, 8],
  [23, 26, 6],
  [54, 60, 6],
  [61, 67, 9],
  [68, 75, 12],
  [61, 67, 15],
  [53, 60, 18],
  [61, 66, 21],
  [67, 72, 24],
  [73, 78, 27],
  [65, 70, 30],
  [57, 62, 32],
  [87, 91, 30],
  [113, 117, 30],
];

export const COINS: readonly Place[] = [
  ...PLANKS.flatMap(([left, right, top]) => [-0.5, 0.5].map((x): Place => [(left + right) / 2 + x, top + 0.5])),
  [8.5, 3.5],
  [30.5, 6],
  [38.5, 4.5],
  [95.5, 30],
  [103.5, 31],
  [110.5, 31],
];

export function contains([left, bottom, right, top]: Rect, x: number, y: number): boolean {
  return x >= left && x < right && y >= bottom && y < top;
}

const SOLIDS = [...EARTH, ...STONE];

/** The level's two ends count as walls. */
export function isSolid(x: number, y: number): boolean {
  return x < 0 || x >= WIDTH || SOLIDS.some((rect) => contains(rect, x, y));
}

export function isPlank(x: number, y: number): boolean {
  return PLANKS.some(([left, right, top]) => x >= left && x < right && y === top);
}
