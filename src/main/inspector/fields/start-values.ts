// The value that something starts with, when it must have one and nobody has typed it.

import { round } from '../common/numbers.js';
import type { FieldShape, FieldSource } from './control.js';

/** The corners of a square on the ground, in metres from the camera. */
const SQUARE = [
  [-2, 0, 2],
  [-2, 0, -2],
  [2, 0, -2],
  [2, 0, 2],
];

/** Places start at the camera, where they can be found. They are given as written, before any `shiftOrigin`. */
export function startOf(shape: FieldShape, editor?: FieldSource): unknown {
  const number = Math.min(Math.max(0, shape.min ?? 0), shape.max ?? Infinity);
  const [eye, origin] = [editor?.shown.shown()?.position, editor?.shown.origin];
  const place = (offset: number[]): number[] =>
    offset.map((part, i) => round(part + (eye?.[i] ?? 0) + (origin?.[i] ?? 0), 1));
  const starts: Record<string, unknown> = {
    number,
    boolean: false,
    choice: shape.options?.[0],
    string: '',
    vec2: [number, number],
    vec3: [number, number, number],
    rotation: [0, 0, 0],
    point: place([0, 0, 0]),
    curve: [0, 1].map((end) => [end, end]),
    path: SQUARE.map(place),
    transition: { type: 'linear' },
  };
  return shape.start ?? starts[shape.type];
}
