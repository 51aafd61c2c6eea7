import { MathUtils } from 'three';
import { bendAt, HALF_WIDTH, type Spot } from './track.js';

const { clamp, damp } = MathUtils;

/** Metres a second. */
export const TOP_SPEED = 48;
const REVERSE_SPEED = 12;
/** How far from the middle of the road a car touches the barrier. */
const EDGE = HALF_WIDTH - 1.2;
/** Metres between the places that a car respawns at. */
const CHECKPOINTS = 125;

export interface Car extends Spot {
  speed: number;
  /** From -1 to 1, left positive. */
  wheel: number;
  /** How many times it has been teleported. */
  respawns: number;
}

/** Each from -1 to 1. */
export interface Controls {
  throttle: number;
  steer: number;
}

const laneOf = (index: number): number => [-1.5, 1.5, -4.3, 4.3][index];

/** The players start at the back. */
export function onGrid(index: number): Omit<Car, 'respawns'> {
  return { along: -26 + 6 * index, across: laneOf(index), yaw: 0, speed: 0, wheel: 0 };
}

export function respawn(car: Car, index: number): void {
  const along = Math.floor(car.along / CHECKPOINTS) * CHECKPOINTS;
  Object.assign(car, onGrid(index), car.along > 0 && { along });
  car.respawns++;
}

/** Cars stick to the road like slot cars, even upside down, but must be steered. */
export function drive(car: Car, { throttle, steer }: Controls, dt: number): void {
  const limit = throttle < 0 ? REVERSE_SPEED : TOP_SPEED;
  if (throttle * car.speed < 0) car.speed += 34 * throttle * dt;
  else if (throttle !== 0) car.speed = damp(car.speed, throttle * limit, 22 / limit, dt);
  else car.speed -= clamp(car.speed, -7 * dt, 7 * dt);

  const metres = car.speed * dt;
  const bend = bendAt(car.along);
  const gained = (metres * Math.cos(car.yaw)) / (1 + bend * car.across);
  car.wheel = damp(car.wheel, steer, 9, dt);
  car.yaw += (car.wheel * metres) / (7 + 0.6 * Math.abs(car.speed)) - bend * gained;
  // A little help in straightening up, since keys are all or nothing.
  car.yaw = clamp(car.yaw * Math.exp(-0.03 * Math.abs(metres)), -1.2, 1.2);
  car.along += gained;
  car.across -= metres * Math.sin(car.yaw);

  if (Math.abs(car.across) <= EDGE) return;
  car.across = clamp(car.across, -EDGE, EDGE);
  car.speed = damp(car.speed, 0, 0.6 + 3 * Math.abs(car.yaw), dt);
  car.yaw = damp(car.yaw, 0, 6, dt);
}

/** The computer's driving: it keeps to its lane, a little below top speed. */
export function autopilot(car: Car, index: number): Controls {
  const bend = bendAt(car.along + 0.12 * car.speed) * (7 + 0.6 * car.speed);
  const steer = clamp(bend + 0.12 * (car.across - laneOf(index)) - 3 * car.yaw, -1, 1);
  return { throttle: 0.9 + 0.018 * index, steer };
}

/** Eases apart two cars that overlap, when `gap` metres of road lead from `a` to `b`. */
export function jostle(a: Car, b: Car, gap: number, dt: number): void {
  const overlap = 2.1 - Math.abs(b.across - a.across);
  if (overlap <= 0 || Math.abs(gap) > 4.4) return;
  const push = (b.across < a.across ? -1 : 1) * damp(0, overlap / 2, 30, dt);
  a.across -= push;
  b.across += push;
  const closing = damp(0, (a.speed - b.speed) / 2, 8, dt);
  if (closing * gap <= 0) return;
  a.speed -= closing;
  b.speed += closing;
}
