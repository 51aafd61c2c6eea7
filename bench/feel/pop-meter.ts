// Measures how far the camera's offset from the hero has changed, beyond what the turn of the view explains.
import { MathUtils, type Vector3 } from 'three';

/** A change of more than this many metres in one window is a pop. */
export const POP = 0.35;

/** The window's seconds. A longer frame is its own window, and is allowed as much more as it is longer. */
const WINDOW = 1 / 60;

export interface Sample {
  time: number;
  /** From the hero's feet to the camera. */
  offset: Vector3;
  /** The height of the hero's feet. */
  floor: number;
  /** Metres from the hero's head to the camera. */
  boom: number;
  /** Radians that the view has been asked to turn through so far, whichever way. */
  turned: number;
}

function sampleAt(time: number, a: Sample, b: Sample): Sample {
  const share = b.time > a.time ? MathUtils.clamp((time - a.time) / (b.time - a.time), 0, 1) : 0;
  const mix = (key: 'floor' | 'boom' | 'turned'): number => MathUtils.lerp(a[key], b[key], share);
  const offset = a.offset.clone().lerp(b.offset, share);
  return { time, offset, floor: mix('floor'), boom: mix('boom'), turned: mix('turned') };
}

export class PopMeter {
  #samples: Sample[] = [];

  /** Forgets the frames so far, as after a cut. */
  reset(): void {
    this.#samples = [];
  }

  /** Returns the unexplained change in the window that ends with this sample, in metres for each 1/60 s. */
  measure(now: Sample): number {
    const samples = this.#samples;
    const last = samples.at(-1);
    samples.push(now);
    if (!last) return 0;
    const window = Math.max(WINDOW, now.time - last.time);
    while (samples.length > 2 && samples[1].time <= now.time - window) samples.shift();
    const before = sampleAt(now.time - window, samples[0], samples[1]);
    const change = now.offset.clone().sub(before.offset);
    // The hero's height snaps on a step. A camera that takes none of that, or only a part, has not jumped.
    const rise = now.floor - before.floor;
    change.y -= MathUtils.clamp(change.y, Math.min(0, -rise), Math.max(0, -rise));
    const arc = (now.turned - before.turned) * Math.max(now.boom, before.boom);
    return (Math.max(0, change.length() - arc) * WINDOW) / window;
  }
}
