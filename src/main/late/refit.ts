import { Vector3 } from 'three';
import { CURVE, GUESS } from '../../../shared/guide.js';
import { decay } from '../../../shared/quintic.js';
import type { Change } from './change.js';
import type { MissedFrame } from './missed-frame.js';
import { splitTurn, type SplitTurn } from './split-turn.js';
import { load } from './words.js';

const offset = new Vector3();
const velocity = new Vector3();
const drift = new Vector3();
const times = new Vector3();
const clock = { elapsed: 0.5, duration: 0.5 };

/** Mirrors the second fit of an inertialized blend, for a pose from its first frame. */
export class Refit implements SplitTurn {
  /** The target's velocities, less those guessed. */
  readonly move: Vector3 = new Vector3();
  readonly twist: Vector3 = new Vector3();
  readonly tilt: Vector3 = new Vector3();
  /** Where the guess is in the guide; -1 if there is none, or it stands. */
  #at = -1;
  #measured = false;

  begin(guess: number): void {
    this.#at = guess;
    this.#measured = false;
  }

  /** Call it after each missed frame. The first that takes time shows how the target moves. */
  measure(change: Change, words: Float64Array, camera: number, frame: MissedFrame): void {
    const at = this.#at;
    if (at < 0 || this.#measured || frame.dt < 1e-9) return;
    this.#measured = true;
    const jerk =
      Math.abs(frame.yaw / frame.dt - words[at + GUESS.rate]) +
      Math.abs(frame.pitch / frame.dt - words[at + GUESS.rate + 1]);
    if (change.warping || change.warped || jerk > words[at + GUESS.tolerance]) this.#at = -1;
    this.move.copy(change.position);
    this.twist.set(0, 0, 0);
    splitTurn(change, words, camera, this);
    times.x = times.y = times.z = 1 / frame.dt;
    for (let i = 0; i < 3; i++) {
      const guessed = load(velocity, words, at + GUESS.curves + i * CURVE.size + CURVE.guessed);
      (i === 0 ? this.move : i === 1 ? this.twist : this.tilt).multiply(times).sub(guessed);
    }
  }

  /** Adds the difference between the curves as fitted again and as guessed. */
  addTo(move: Vector3, turn: SplitTurn, change: Change, words: Float64Array): void {
    const at = this.#at;
    if (at < 0 || !this.#measured) return;
    clock.elapsed = words[at + GUESS.elapsed] + change.elapsed;
    clock.duration = words[at + GUESS.duration];
    times.x = times.y = times.z = words[at + GUESS.firstDt];
    for (let i = 0; i < 3; i++) {
      const curve = at + GUESS.curves + i * CURVE.size;
      const surprise = i === 0 ? this.move : i === 1 ? this.twist : this.tilt;
      const out = i === 0 ? move : i === 1 ? turn.twist : turn.tilt;
      load(offset, words, curve + CURVE.offset);
      decay(drift, offset, load(velocity, words, curve + CURVE.velocity), clock);
      out.sub(drift);
      offset.add(drift.multiplyVectors(surprise, times));
      decay(drift, offset, velocity.sub(surprise), clock);
      out.add(drift);
    }
  }
}
