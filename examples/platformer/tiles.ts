// Paints the level, as one picture.

import { createRandom } from '../kit/index.js';
import { EARTH, HEIGHT, INDOORS, isSolid, PIXELS, PLANKS, type Rect, STONE, WIDTH } from './level.js';
import { type Brush, paint } from './sprite.js';

const random = createRandom(7);
const whole = (below: number): number => Math.floor(random(0, below));
const pick = (colors: readonly string[]): string => colors[whole(colors.length)];

/** Calls `each` with every tile's bottom left, in pixels, and whether its neighbour in some direction is open. */
function eachTile(rects: readonly Rect[], each: (x: number, y: number, open: Open) => void): void {
  for (const [left, bottom, right, top] of rects) {
    for (let x = left; x < right; x++) {
      for (let y = bottom; y < top; y++) each(x * PIXELS, y * PIXELS, (dx, dy) => !isSolid(x + dx, y + dy));
    }
  }
}
type Open = (dx: number, dy: number) => boolean;

function bricks(fill: Brush, x: number, y: number, mortar: string, faces: readonly string[]): void {
  const split = pick(faces);
  fill(mortar, x, y, 16, 16);
  fill(pick(faces), x + 1, y + 1, 15, 7);
  fill(split, x, y + 9, 8, 7);
  fill(split, x + 9, y + 9, 7, 7);
  fill(mortar, x + 2 + whole(11), y + 2 + whole(12), 2, 1);
}

function backWall(fill: Brush): void {
  eachTile([INDOORS], (x, y) => bricks(fill, x, y, '#2a2842', ['#35334f', '#383655', '#32304b']));
  for (let row = 0; row < 6; row++) {
    for (let column = 0; column < 4; column++) {
      const [x, y] = [(53.5 + 7 * column) * PIXELS, (4.5 + 6 * row) * PIXELS];
      if ((row + column) % 2 === 0) arch(fill, x, y + 8);
      else torch(fill, x, y + 8);
    }
  }
}

function arch(fill: Brush, x: number, y: number): void {
  for (const [color, radius] of [['#514e73', 13] as const, [null, 10] as const]) {
    for (let up = -radius - 8; up < 20 + radius; up++) {
      const half = Math.round(Math.sqrt(radius ** 2 - Math.max(up - 20, 0) ** 2));
      fill(color, x - half, y + up + 8, 2 * half, 1);
    }
  }
  fill('#2a2842', x - 1, y - 10, 2, 48);
  fill('#2a2842', x - 10, y + 18, 20, 2);
}

function torch(fill: Brush, x: number, y: number): void {
  for (const radius of [26, 18, 10]) {
    for (let up = -radius; up < radius; up++) {
      const half = Math.round(Math.sqrt(radius ** 2 - (up + 0.5) ** 2));
      fill('#ffb04a14', x - half, y + up + 12, 2 * half, 1);
    }
  }
  fill('#7a4a2c', x - 1, y, 2, 8);
  fill('#1d1b30', x - 2, y + 6, 4, 2);
  fill('#f2762e', x - 2, y + 8, 4, 6);
  fill('#ffe27a', x - 1, y + 8, 2, 8);
}

function earth(fill: Brush, x: number, y: number, open: Open): void {
  fill('#8a5a3c', x, y, 16, 16);
  for (let i = 0; i < 4; i++) fill(pick(['#74472f', '#a06e48']), x + whole(13), y + whole(14), 2 + whole(2), 2);
  if (open(-1, 0)) fill('#573423', x, y, 1, 16);
  if (open(1, 0)) fill('#573423', x + 15, y, 1, 16);
  if (!open(0, 1)) return;
  for (let i = 0; i < 16; i += 2) {
    const deep = 4 + whole(3);
    fill('#573423', x + i, y + 15 - deep, 2, 1);
    fill('#4fae4a', x + i, y + 16 - deep, 2, deep);
  }
  fill('#9be25f', x, y + 14, 16, 2);
  const stalk = x + 2 + whole(12);
  fill('#3c8f45', stalk, y + 16, 1, 3);
  if (whole(3) === 0) fill(pick(['#fff6e0', '#ff8fa3', '#ffd84d']), stalk - 1, y + 19, 3, 2);
}

function stone(fill: Brush, x: number, y: number, open: Open): void {
  bricks(fill, x, y, '#565a7a', ['#8489a8', '#7b80a0', '#8c91b0']);
  if (open(-1, 0)) fill('#3b3d59', x, y, 1, 16);
  if (open(1, 0)) fill('#3b3d59', x + 15, y, 1, 16);
  if (open(0, -1)) fill('#3b3d59', x, y, 16, 1);
  if (open(0, 1)) fill('#c9cde0', x, y + 14, 16, 2);
}

function plank(fill: Brush, x: number, y: number): void {
  fill('#573423', x, y + 10, 16, 6);
  fill('#c98a4b', x + 1, y + 11, 15, 4);
  fill('#f0bd77', x, y + 15, 16, 1);
  fill('#573423', x + 3, y + 13);
  fill('#573423', x + 13, y + 13);
}

export function paintLevel(): HTMLCanvasElement {
  return paint(WIDTH * PIXELS, HEIGHT * PIXELS, (fill) => {
    const planks = PLANKS.map(([left, right, top]): Rect => [left, top - 1, right, top]);
    backWall(fill);
    eachTile(EARTH, (x, y, open) => earth(fill, x, y, open));
    eachTile(STONE, (x, y, open) => stone(fill, x, y, open));
    eachTile(planks, (x, y) => plank(fill, x, y));
  });
}
