// The pictures of everything that moves. Each is a strip of frames, with its foot in the middle of the bottom edge.

import { PIXELS } from './level.js';
import { type Brush, paint, Sprite } from './sprite.js';

/** The pixels of a frame, each way, and those under its foot. */
const CELL = 48;
const MARGIN = 8;
const INK = '#2b2140';

export class Figure extends Sprite {
  constructor(picture: HTMLCanvasElement) {
    super(picture, [-CELL / 2 / PIXELS, -MARGIN / PIXELS, CELL / 2 / PIXELS, (CELL - MARGIN) / PIXELS]);
  }

  show(frame: number): void {
    this.origin.set((frame + 0.5) * CELL, MARGIN);
  }
}

function paintFrames(count: number, painter: (fill: Brush, frame: number) => void): HTMLCanvasElement {
  return paint(count * CELL, CELL, (fill) => {
    for (let frame = 0; frame < count; frame++) {
      painter((color, x, y, ...size) => fill(color, x + (frame + 0.5) * CELL, y + MARGIN, ...size), frame);
    }
  });
}

export const FRAMES = { stand: 0, run: 1, jump: 3, float: 4 };

export function paintPlayer(coat: string, shade: string): HTMLCanvasElement {
  return paintFrames(5, (fill, frame) => {
    const [back, front] = [
      [-4, 1],
      [-6, 3],
      [-2, -1],
      [-5, 2],
      [-4, 1],
    ][frame];
    fill(INK, back, 0, 3, 3);
    fill(INK, front, frame === FRAMES.jump ? 1 : 0, 3, 3);
    fill('#fff6e0', back, 0, 3, 1);
    fill('#fff6e0', front, frame === FRAMES.jump ? 1 : 0, 3, 1);
    fill(INK, -6, 3, 12, 10);
    fill(INK, -5, 2, 10, 12);
    fill(INK, -5, 14, 3, 2);
    fill(INK, 1, 14, 3, 2);
    fill(coat, -5, 4, 10, 9);
    fill(shade, -5, 3, 10, 2);
    fill(coat, -4, 13, 1, 2);
    fill(coat, 2, 13, 1, 2);
    fill('#fff6e0', -1, 6, 6, 5);
    fill(INK, 0, 8, 1, 2);
    fill(INK, 3, 8, 1, 2);
    for (let i = 0; frame === FRAMES.float && i < 64; i++) {
      fill('#ffffff', Math.floor(11.5 * Math.cos(i / 10.2)), 8 + Math.floor(11.5 * Math.sin(i / 10.2)));
    }
  });
}

export function paintCoin(): HTMLCanvasElement {
  return paintFrames(4, (fill, frame) => {
    const half = [4, 3, 2, 3][frame];
    fill('#a8620f', -half, -3, 2 * half, 6);
    fill('#a8620f', 1 - half, -4, 2 * half - 2, 8);
    fill('#ffd23f', 1 - half, -3, 2 * half - 2, 6);
    fill('#fff6c8', -1, -1, 1, 3);
  });
}

export function paintFlag(): HTMLCanvasElement {
  return paintFrames(4, (fill, frame) => {
    fill(INK, -1, 0, 2, 36);
    fill('#ffd23f', -2, 35, 4, 3);
    for (let x = 0; x < 16; x++) {
      const ripple = Math.round(Math.min(x / 4, 1.2) * Math.sin(x / 2.5 - (frame * Math.PI) / 2));
      fill('#e8453c', 1 + x, 23 + ripple + (x >> 2), 1, 11 - 2 * (x >> 2));
    }
  });
}
