import { Quaternion, Vector3 } from 'three';
import { finite } from '../../../shared/finite.js';
import { SIGHT } from '../../../shared/guide.js';
import * as R from '../../../shared/records.js';

/** One frame that a pose has not seen, read from its packet. */
export class MissedFrame {
  dt = 0;
  yaw = 0;
  pitch = 0;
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
    this.dt = words[packet + R.PACKET_DT];
    this.yaw = this.pitch = this.aspect = 0;
    for (let at = this.#first; at < this.#end; at += words[at + R.COMMAND_SIZE] | 0) {
      const op = words[at + R.COMMAND_OP];
      if (words[at + R.COMMAND_VIEW] !== view) continue;
      if (op === R.OP_ASPECT) this.aspect = words[at + R.COMMAND_HEADER];
      if (op !== R.OP_LOOK) continue;
      this.yaw = words[at + R.COMMAND_HEADER];
      this.pitch = words[at + R.COMMAND_HEADER + 1];
    }
  }

  /** Moves the sight at `guide[sight]` on by this frame. A target that is not in the frame stays where it was. */
  follow(guide: Float64Array, sight: number): void {
    const words = this.#words;
    const id = guide[sight + SIGHT.id];
    this.before.fromArray(guide, sight + SIGHT.position);
    this.turnBefore.fromArray(guide, sight + SIGHT.quaternion);
    this.warped = false;
    for (let at = this.#first; at < this.#end; at += words[at + R.COMMAND_SIZE] | 0) {
      if (words[at + R.COMMAND_KEY] !== id) continue;
      const op = words[at + R.COMMAND_OP];
      const payload = at + R.COMMAND_HEADER;
      if (op === R.OP_WARP) this.warped = true;
      if (op !== R.OP_TARGET || !finite(words[payload])) continue;
      for (let i = 0; i < R.TRANSFORM_WORDS; i++) guide[sight + SIGHT.position + i] = words[payload + i];
    }
    this.position.fromArray(guide, sight + SIGHT.position);
    this.turn.fromArray(guide, sight + SIGHT.quaternion);
  }
}
