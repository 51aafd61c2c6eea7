// The figures by which two runs of a stretch are compared.

import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Track } from './track.js';

export interface Jump {
  readonly size: number;
  /** The frame's place in the stretch. */
  readonly index: number;
}

export interface Measures {
  /** The largest jump of the position, in metres, and of the rotation, in degrees. */
  readonly jump: Jump;
  readonly turn: Jump;
  /** The seconds for which the subject was hidden, or undefined if the camera never had one. */
  readonly hidden: number | undefined;
  /** The runs of frames in which it was, and the frames that are cuts. */
  readonly spans: readonly [first: number, last: number][];
  readonly cuts: readonly number[];
}

const place = new Vector3();
const [from, to] = [new Quaternion(), new Quaternion()];

/** @param times The real seconds at the end of each frame. */
export function measure(track: Track, times: Float64Array): Measures {
  const spans: [number, number][] = [];
  const cuts: number[] = [];
  let hidden: number | undefined;
  for (let i = 0; i < track.count; i++) {
    const isHidden = track.isHidden(i);
    if (track.isCut(i)) cuts.push(i);
    if (isHidden !== undefined) hidden ??= 0;
    if (!isHidden) continue;
    hidden! += times[i] - (times[i - 1] ?? 0);
    if (spans.at(-1)?.[1] === i - 1) spans.at(-1)![1] = i;
    else spans.push([i, i]);
  }
  const jump = largestJump(track, times, (i, step) => track.position(i, step).sub(track.position(i - 1, place)));
  const turn = largestJump(track, times, (i, step) => {
    const { x, y, z, w } = track.quaternion(i, to).multiply(track.quaternion(i - 1, from).conjugate());
    const angle = 2 * Math.atan2(step.set(x, y, z).length(), Math.abs(w));
    step.setLength(MathUtils.radToDeg(w < 0 ? -angle : angle));
  });
  return { jump, turn, hidden, spans, cuts };
}

/**
 * A frame's jump is how far it lands from where the last frame's velocity would have taken it, but no more than it has
 * moved. So steady motion has none at any frame rate, and nor has stopping. Nothing is measured across a cut, or across
 * a frame that takes no time.
 */
function largestJump(track: Track, times: Float64Array, stepOf: (index: number, step: Vector3) => void): Jump {
  const [step, velocity] = [new Vector3(), new Vector3()];
  let largest = { size: 0, index: 0 };
  let known = false;
  for (let index = 1; index < track.count; index++) {
    const dt = times[index] - times[index - 1];
    const continues = dt > 0 && track.isReady(index) && track.isReady(index - 1) && !track.isCut(index);
    if (continues) {
      stepOf(index, step);
      const size = known ? Math.min(step.distanceTo(velocity.multiplyScalar(dt)), step.length()) : 0;
      if (size > largest.size) largest = { size, index };
      velocity.copy(step).divideScalar(dt);
    }
    known = continues;
  }
  return largest;
}
