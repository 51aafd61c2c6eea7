import type { Quaternion, Vector3 } from '../../core/math.js';

// Not three's `normalize`: in a long function V8 stops inlining, and then boxes the length that it returns.

export function toUnitTurn(turn: Quaternion): Quaternion {
  const { x, y, z, w } = turn;
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  turn.x = x / length;
  turn.y = y / length;
  turn.z = z / length;
  turn.w = w / length;
  return turn;
}

export function toUnit(vector: Vector3): void {
  const { x, y, z } = vector;
  const length = Math.sqrt(x * x + y * y + z * z);
  vector.x = x / length;
  vector.y = y / length;
  vector.z = z / length;
}
