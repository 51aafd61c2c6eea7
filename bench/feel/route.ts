// A route is worked out once, in ticks of its own, and then read as a function of time. So every camera and every frame
// rate gets the same one.
import { MathUtils, type Vector3 } from 'three';
import type { Body } from './body.ts';
import { turnBetween } from './picture.ts';

/** Seconds. */
export const TICK = 1 / 120;

export interface Stance extends Body {
  readonly position: Vector3;
  readonly height: number;
  /** The way that it faces, in degrees of yaw. */
  readonly heading: number;
}

export type Route = (time: number) => Stance;

/** How many ticks cover that many seconds, from time 0 to the end. */
export const ticksIn = (seconds: number): number => Math.ceil(seconds / TICK) + 2;

/** Returns the ticks before and after a time, and how far it is from the one to the other. */
export function between<T>(ticks: readonly T[], time: number): [T, T, number] {
  const at = MathUtils.clamp(time / TICK + 1e-7, 0, ticks.length - 1);
  const before = Math.floor(at);
  return [ticks[before], ticks[Math.min(before + 1, ticks.length - 1)], at - before];
}

/** A change of height of more than `snap` metres in one tick is a step, which is taken at once. */
export function routeThrough(ticks: readonly Stance[], snap = 0.12): Route {
  return (time) => {
    const [a, b, share] = between(ticks, time);
    const position = a.position.clone().lerp(b.position, share);
    if (Math.abs(b.position.y - a.position.y) > snap) position.y = a.position.y;
    const heading = a.heading + turnBetween(a.heading, b.heading) * share;
    return { position, height: MathUtils.lerp(a.height, b.height, share), heading };
  };
}

/** The yaw, in degrees, of something that faces along a direction. */
export const headingOf = ({ x, z }: Vector3): number => MathUtils.radToDeg(Math.atan2(-x, -z));
