// The bad player's look input: rests, orbits, flicks, and looks up and down.
import { MathUtils } from 'three';
import type { Random } from './random.ts';
import { between, TICK, ticksIn } from './route.ts';

/** Degrees of input since the start. */
export interface Look {
  yaw: number;
  pitch: number;
}

export type Looking = (time: number) => Look;

/** The pitch that a character's camera starts from, in degrees. */
export const START_PITCH = -12;

/** Seconds in which the thumb gets two thirds of the way to a new rate. */
const THUMB = 0.04;

/** Returns the degrees a second of one gesture, and how long it lasts. */
function gesture(pitch: number, random: Random): Look & { seconds: number } {
  const kind = random.next();
  if (kind < 0.35) return { yaw: 0, pitch: 0, seconds: random.between(0.5, 4) };
  if (kind < 0.65) return { yaw: random.sign() * random.between(30, 120), pitch: 0, seconds: random.between(0.5, 3) };
  if (kind < 0.72)
    return { yaw: random.sign() * random.between(200, 400), pitch: 0, seconds: random.between(0.15, 0.35) };
  const goal = random.chance(0.5) ? random.between(-60, 35) : random.between(-25, -5);
  const change = goal - START_PITCH - pitch;
  const seconds = Math.max(0.3, Math.abs(change) / random.between(30, 90));
  return { yaw: random.between(-60, 60), pitch: change / seconds, seconds };
}

export function lookAbout(seconds: number, random: Random): Looking {
  const ticks: Look[] = [{ yaw: 0, pitch: 0 }];
  const rate = { yaw: 0, pitch: 0 };
  while (ticks.length < ticksIn(seconds)) {
    const wanted = gesture(ticks.at(-1)!.pitch, random);
    for (let time = 0; time < wanted.seconds; time += TICK) {
      rate.yaw = MathUtils.damp(rate.yaw, wanted.yaw, 1 / THUMB, TICK);
      rate.pitch = MathUtils.damp(rate.pitch, wanted.pitch, 1 / THUMB, TICK);
      const { yaw, pitch } = ticks.at(-1)!;
      ticks.push({ yaw: yaw + rate.yaw * TICK, pitch: pitch + rate.pitch * TICK });
    }
  }
  return (time) => {
    const [a, b, share] = between(ticks, time);
    return { yaw: MathUtils.lerp(a.yaw, b.yaw, share), pitch: MathUtils.lerp(a.pitch, b.pitch, share) };
  };
}
