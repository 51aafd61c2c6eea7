import { Quaternion, Vector3 } from 'three';
import { finite } from '../../../shared/finite.js';
import { GAME_CLOCK, PLANE, REAL_CLOCK, SIGHT } from '../../../shared/guide.js';
import { Input } from '../../../shared/pointer.js';
import * as R from '../../../shared/records.js';
import { load, loadTurn } from './words.js';

/** One frame that a pose has not seen, read from its packet. */
export class MissedFrame {
  /** Seconds on each clock, and on that of the camera in hand. */
  readonly clocks: Float64Array = new Float64Array(3);
  dt = 0;
  yaw = 0;
  pitch = 0;
  /** The channels besides `look`. */
  readonly input: Input = new Input();
  /** The view's new aspect, or 0. */
  aspect = 0;
  /** After `follow`: the target's transform before this frame and in it, and whether the move is a teleport. */
  readonly before: Vector3 = new Vector3();
  readonly position: Vector3 = new Vector3();
  readonly turnBefore: Quaternion = new Quaternion();
  readonly turn: Quaternion = new Quaternion();
  warped = false;
  #words: Float64Array = new Float64Array(0);
  #first = 0;
  #end = 0;

  open(words: Float64Array, packet: number, view: number): void {
    this.#words = words;
    this.#first = packet + R.PACKET_HEADER;
    this.#end = packet + (words[packet + R.PACKET_SIZE] | 0);
    this.clocks[GAME_CLOCK] = words[packet + R.PACKET_DT];
    this.clocks[REAL_CLOCK] = words[packet + R.PACKET_REAL_DT];
    this.yaw = this.pitch = this.aspect = 0;
    this.input.clear();
    for (let at = this.#first; at < this.#end; at += words[at + R.COMMAND_SIZE] | 0) {
      const op = words[at + R.COMMAND_OP];
      if (words[at + R.COMMAND_VIEW] !== view) continue;
      if (op === R.OP_ASPECT) this.aspect = words[at + R.COMMAND_HEADER];
      if (op === R.OP_POINTER) this.input.readPointer(words, at + R.COMMAND_HEADER);
      if (op !== R.OP_LOOK) continue;
      this.yaw = words[at + R.COMMAND_HEADER];
      this.pitch = words[at + R.COMMAND_HEADER + 1];
    }
  }

  /** Brings the plane at `guide[plane]` forward with its collider. It never goes back: it may hide still things too. */
  advance(guide: Float64Array, plane: number): void {
    const words = this.#words;
    const id = guide[plane + PLANE.collider];
    for (let at = this.#first; id !== 0 && at < this.#end; at += words[at + R.COMMAND_SIZE] | 0) {
      if (words[at + R.COMMAND_OP] !== R.OP_COLLIDER || words[at + R.COMMAND_KEY] !== id) continue;
      let gain = -guide[plane + PLANE.level];
      for (let row = 0; row < 3; row++) {
        const matrix = at + R.COMMAND_HEADER + row;
        let place = words[matrix + 9];
        for (let i = 0; i < 3; i++) place += words[matrix + 3 * i] * guide[plane + PLANE.point + i];
        gain += place * guide[plane + PLANE.normal + row];
      }
      if (!(gain > 0)) return;
      guide[plane + PLANE.level] += gain;
      guide[plane + PLANE.room] -= gain;
      guide[plane + PLANE.depth] -= gain;
    }
  }

  /** Moves the sight at `guide[sight]` on by this frame. A target that is not in the frame stays where it was. */
  follow(guide: Float64Array, sight: number): void {
    const words = this.#words;
    const id = guide[sight + SIGHT.id];
    load(this.before, guide, sight + SIGHT.position);
    loadTurn(this.turnBefore, guide, sight + SIGHT.quaternion);
    this.warped = false;
    for (let at = this.#first; at < this.#end; at += words[at + R.COMMAND_SIZE] | 0) {
      if (words[at + R.COMMAND_KEY] !== id) continue;
      const op = words[at + R.COMMAND_OP];
      const payload = at + R.COMMAND_HEADER;
      if (op === R.OP_WARP) this.warped = true;
      if (op !== R.OP_TARGET || !finite(words[payload])) continue;
      for (let i = 0; i < R.TRANSFORM_WORDS; i++) guide[sight + SIGHT.position + i] = words[payload + i];
    }
    load(this.position, guide, sight + SIGHT.position);
    loadTurn(this.turn, guide, sight + SIGHT.quaternion);
  }
}
