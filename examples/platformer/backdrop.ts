import type { Scene, Vector3 } from 'three';
import { type Brush, paint, Sprite } from './sprite.js';

/** Pixels. Each layer repeats after this many. */
const SPAN = 512;
const SKY = ['#ffe9c4', '#d9eddc', '#b3e3ec', '#93d4f0', '#7cc4f0', '#6ab4ec'];

const wave = (x: number, times: number): number => Math.sin((2 * Math.PI * times * x) / SPAN);
const peaks = (x: number, times: number): number => Math.asin(wave(x, times));

function sky(fill: Brush): void {
  for (const [band, color] of SKY.entries()) {
    const from = band === 0 ? 0 : 70 + 22 * band;
    fill(color, 0, from, SPAN, SPAN - from);
    for (let x = 0; x < SPAN; x++) fill(color, x, from - 1 - (x % 2));
  }
  for (let cloud = 0; cloud < 5; cloud++) {
    const [x, y] = [20 + 98 * cloud, 132 + ((37 * cloud) % 64)];
    fill('#e4f2fb', x, y, 46, 4);
    fill('#ffffff', x + 2, y + 3, 40, 4);
    fill('#ffffff', x + 8, y + 7, 26, 4);
    fill('#ffffff', x + 13 + cloud, y + 11, 12, 3);
  }
}

function mountains(fill: Brush): void {
  for (let x = 0; x < SPAN; x++) {
    const top = Math.round(104 + 15 * peaks(x, 3) + 4 * peaks(x + 30, 7));
    const snow = Math.round(120 + 2 * peaks(x, 48));
    fill('#93b0d6', x, 0, 1, top);
    if (top > snow) fill('#f1f6fd', x, snow, 1, top - snow);
  }
}

function hills(fill: Brush): void {
  for (let x = 0; x < SPAN; x++) {
    const top = Math.round(68 + 9 * wave(x, 2) + 4 * wave(x + 40, 5));
    fill('#8ccba4', x, 0, 1, top);
    fill('#74b99a', x, 0, 1, top - 2);
    fill('#559f88', x, 0, 1, Math.round(34 + 2 * peaks(x, 32)));
    fill('#3d7c73', x, 0, 1, Math.round(22 + 2 * peaks(x + 5, 40)));
  }
  for (let x = 12; x < SPAN - 12; x += 17 + ((x * x) % 41)) {
    const foot = 50 + (x % 17);
    for (let up = 0; up < 24; up++) {
      const half = 1 + Math.round((23 - up) / 5 + (7 - (up % 8)) / 4);
      fill('#559f88', x - half, foot + up, 2 * half, 1);
    }
  }
}

/** Returns the function that moves the layers after the camera, each by whole pixels. */
export function addBackdrop(scene: Scene): (camera: Vector3) => void {
  const layers = [sky, mountains, hills].map((painter) => new Sprite(paint(SPAN, 256, painter), [-32, -32, 96, 48]));
  const shares = [0.95, 0.88, 0.7];
  scene.add(...layers);
  return ({ x, y }) => layers.forEach((layer, i) => layer.place(x * shares[i], (y - 6) * shares[i]));
}
