// Records the poses that the game reads, in a ring buffer, without allocating.

import { Euler, MathUtils, Quaternion, Vector3 } from 'three';
import { fields } from '../../../../shared/fields.js';
import type { ReadEvent } from '../model/types.js';

/** The fields of a sample. One that has no value, such as the speed across a cut, is NaN. */
export const SAMPLE = fields({
  time: 1,
  frame: 1,
  late: 1,
  cut: 1,
  step: 1,
  x: 1,
  y: 1,
  z: 1,
  speed: 1,
  acceleration: 1,
  yaw: 1,
  pitch: 1,
  roll: 1,
  turnRate: 1,
  fov: 1,
  height: 1,
  boom: 1,
});

/** This many samples hold ten seconds at 400 frames a second. */
const CAPACITY = 4096;

/** What the next sample's rates are measured from. */
class Motion {
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  readonly quaternion = new Quaternion();
  time = NaN;
  dt = NaN;
}

/** The sample that is being written. */
const sample = new Float64Array(SAMPLE.size);
const euler = new Euler();
const turn = new Quaternion();

/** The poses that the game drew lately, one to a frame, with their rates of change in real time. */
export class History {
  length = 0;
  private readonly capacity: number;
  private readonly words: Float64Array;
  private first = 0;
  private before = new Motion();
  private now = new Motion();
  private frame = -1;
  /** Whether the present frame has a sample. */
  private sampled = false;
  private cut = false;

  constructor(capacity: number = CAPACITY) {
    this.capacity = capacity;
    this.words = new Float64Array(capacity * SAMPLE.size);
  }

  /** Returns one field of a sample. The oldest sample has index 0. */
  get(index: number, word: number): number {
    return this.words[this.at(index) + word];
  }

  /** Returns the index of the sample that is nearest to a time, or -1 if there is none. */
  nearest(time: number): number {
    let [low, high] = [0, this.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.get(middle, SAMPLE.time) + this.get(middle + 1, SAMPLE.time) < 2 * time) low = middle + 1;
      else high = middle;
    }
    return high;
  }

  /** Returns a copy of the samples so far, which can be read while recording goes on. */
  copy(): History {
    const copy = new History(this.capacity);
    copy.words.set(this.words);
    copy.first = this.first;
    copy.length = this.length;
    return copy;
  }

  clear(): void {
    this.length = 0;
    this.frame = -1;
    this.sampled = this.cut = false;
    this.now.time = NaN;
  }

  /** Of several reads in one frame, the last counts. A frame that takes no time has no sample. */
  record(drawn: ReadEvent): void {
    const { pose, frame, time } = drawn;
    if (!pose.ready) return;
    if (frame !== this.frame) {
      const spare = this.before;
      this.before = this.now;
      this.now = spare;
      this.frame = frame;
      if (this.sampled) this.cut = false;
      this.sampled = time !== this.before.time;
      if (this.sampled && this.length === this.capacity) this.first++;
      else if (this.sampled) this.length++;
    }
    this.cut ||= pose.cut;

    const { before, now } = this;
    now.position.addVectors(pose.position, drawn.origin);
    now.quaternion.copy(pose.quaternion);
    now.time = time;
    now.dt = this.cut || !this.sampled ? NaN : time - before.time;
    now.velocity.subVectors(now.position, before.position).divideScalar(now.dt);
    if (this.sampled) this.write(drawn);
  }

  private at(index: number): number {
    return ((this.first + index) % this.capacity) * SAMPLE.size;
  }

  private write({ pose, pivot, frame }: ReadEvent): void {
    const { before, now, length } = this;
    sample[SAMPLE.time] = now.time;
    sample[SAMPLE.frame] = frame;
    sample[SAMPLE.late] = pose.frame < frame ? 1 : 0;
    sample[SAMPLE.cut] = this.cut ? 1 : 0;
    sample[SAMPLE.step] = 1000 * (now.time - before.time);
    now.position.toArray(sample, SAMPLE.x);
    sample[SAMPLE.speed] = now.velocity.length();
    // Each velocity belongs to the middle of its frame.
    sample[SAMPLE.acceleration] = (2 * now.velocity.distanceTo(before.velocity)) / (now.dt + before.dt);

    euler.setFromQuaternion(now.quaternion, 'YXZ');
    for (let i = 0; i < 3; i++) {
      const angle = MathUtils.RAD2DEG * (i === 0 ? euler.y : i === 1 ? euler.x : euler.z);
      // Angles keep counting past 180 degrees, so that a full turn plots as a straight line.
      const last = length > 1 ? this.get(length - 2, SAMPLE.yaw + i) : angle;
      sample[SAMPLE.yaw + i] = angle + 360 * Math.round((last - angle) / 360);
    }
    // `angleTo` takes an arc cosine, which makes noise of a small turn.
    const { x, y, z, w } = turn.copy(before.quaternion).conjugate().multiply(now.quaternion);
    const turned = 2 * Math.atan2(Math.sqrt(x * x + y * y + z * z), Math.abs(w));
    sample[SAMPLE.turnRate] = (MathUtils.RAD2DEG * turned) / now.dt;

    const flat = pose.projection === 'orthographic';
    sample[SAMPLE.fov] = flat ? NaN : pose.fov;
    sample[SAMPLE.height] = flat ? pose.orthoHeight : NaN;
    const { position } = pose;
    sample[SAMPLE.boom] = Math.sqrt(
      (position.x - pivot.x) ** 2 + (position.y - pivot.y) ** 2 + (position.z - pivot.z) ** 2,
    );
    this.words.set(sample, this.at(length - 1));
  }
}
