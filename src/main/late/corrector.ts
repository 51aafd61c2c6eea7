import { Quaternion, Vector3 } from 'three';
import { finite } from '../../../shared/finite.js';
import * as G from '../../../shared/guide.js';
import { PACKET_FRAME, PACKET_SIZE } from '../../../shared/records.js';
import { turnBy } from '../../../shared/triple.js';
import { copyWords } from '../../../shared/words.js';
import type { Link } from '../link/link.js';
import type { ViewPose } from '../pose.js';
import { blendChanges, moveOn, type Outcome } from './blend-changes.js';
import { Change } from './change.js';
import { keepClear } from './fence.js';
import { MissedFrame } from './missed-frame.js';
import { Refit } from './refit.js';
import { missingStep, STEPS } from './steps.js';
import { load } from './words.js';

const frame = new MissedFrame();
const blocked = new Vector3();
const tilt = new Quaternion();

/** Brings one view's late pose up to date, by running its guide over the packets that the engine has not evaluated. */
export class Corrector implements Outcome {
  readonly move: Vector3 = new Vector3();
  readonly rotation: Quaternion = new Quaternion();
  fov = 0;
  zoom = 1;
  readonly #view: number;
  /** A copy of the guide, since steps keep their state in it. */
  readonly #words = new Float64Array(G.MAX_GUIDE_WORDS);
  readonly #changes = Array.from({ length: G.GUIDED_CAMERAS }, () => new Change());
  readonly #refit = new Refit();
  /** While the log only grows, as when the worker stalls, each packet is run once. */
  #revision = -1;
  #next = 0;
  #aspect = 0;
  #moments = 0;
  #cameras = 0;

  constructor(view: number) {
    this.#view = view;
  }

  /** @param guide Where the view's guide is in the link's result. */
  correct(pose: ViewPose, { result, log }: Link, guide: number): void {
    const words = this.#words;
    const changes = this.#changes;
    if (this.#revision !== log.revision) this.#begin(result, guide);
    this.#revision = log.revision;
    const { data, length } = log.words;
    for (; this.#next < length; this.#next += data[this.#next + PACKET_SIZE] | 0) {
      if (data[this.#next + PACKET_FRAME] === 0) continue;
      frame.open(data, this.#next, this.#view);
      if (this.#run()) pose.cut = true;
    }

    const { move, rotation } = this;
    const { position, quaternion } = pose;
    rotation.copy(quaternion);
    this.fov = 0;
    this.zoom = 1;
    move.set(0, 0, 0);
    const flat = pose.projection === 'orthographic';
    if (words[G.GUIDE.moments] > 0) moveOn(changes[0], words, this.#moments, flat, this);
    if (words[G.GUIDE.alone] !== 0) move.applyQuaternion(changes[0].turn);
    if (words[G.GUIDE.split] !== 0) {
      blendChanges(changes, this.#refit, words, this.#moments, flat, this);
    } else {
      this.zoom *= changes[0].zoom;
      move.add(changes[0].position);
      rotation.premultiply(changes[0].turn);
    }
    if (!finite(position.x + move.x + position.y + move.y + position.z + move.z + rotation.w + this.fov)) return;
    pose.fov += this.fov;
    if (changes[0].tilted) {
      tilt.copy(changes[0].firstHorizon).conjugate().premultiply(changes[0].horizon);
      turnBy(pose.up, tilt);
    }
    if (this.zoom !== 1 && this.zoom > 0 && finite(this.zoom)) {
      if (pose.projection === 'orthographic') pose.orthoHeight *= this.zoom;
      else pose.fov = (Math.atan(Math.tan((pose.fov * Math.PI) / 360) * this.zoom) * 360) / Math.PI;
    }
    // An orthographic view that grew wider here could reach out of a `confine`.
    if (this.#aspect > 0 && pose.projection === 'perspective') pose.aspect = this.#aspect;

    // After a teleport the fence stands somewhere else.
    let fenced = words[G.GUIDE.fenced] !== 0;
    for (let i = 0; i < words[G.GUIDE.cameras]; i++) fenced &&= !changes[i].warped;
    if (fenced) keepClear(move.add(load(blocked, words, G.GUIDE.blocked)), rotation, pose, words, G.GUIDE.size);
    position.x += move.x;
    position.y += move.y;
    position.z += move.z;
    quaternion.x = rotation.x;
    quaternion.y = rotation.y;
    quaternion.z = rotation.z;
    quaternion.w = rotation.w;
  }

  #begin(result: Float64Array, guide: number): void {
    const words = this.#words;
    copyWords(result, guide, guide + (result[guide + G.GUIDE.words] | 0), words, 0);
    const fenced = words[G.GUIDE.fenced] !== 0;
    this.#next = this.#aspect = 0;
    this.#moments = G.GUIDE.size + (fenced ? G.FENCE.size : 0);
    this.#cameras = this.#moments + (words[G.GUIDE.moments] | 0) * G.MOMENT.size;
    this.#refit.begin(words[G.GUIDE.guessed] !== 0 ? (words[G.GUIDE.words] | 0) - G.GUESS.size : -1);
    for (let i = 0; i === 0 || i < words[G.GUIDE.cameras]; i++) {
      const change = this.#changes[i];
      change.beginFrame();
      change.elapsed = change.ownElapsed = 0;
      change.warped = false;
      change.carried.identity();
      change.fence = fenced && words[G.GUIDE.alone] !== 0 ? G.GUIDE.size : -1;
    }
  }

  /** Runs every camera's steps for `frame`. Returns whether one of their targets teleported. */
  #run(): boolean {
    const words = this.#words;
    const elapsed = (this.#changes[0].elapsed += frame.clocks[words[G.GUIDE.clock] | 0]);
    if (frame.aspect > 0) this.#aspect = frame.aspect;
    for (let i = 0; words[G.GUIDE.fenced] !== 0 && i < words[G.GUIDE.size + G.FENCE.count]; i++) {
      frame.advance(words, G.GUIDE.size + G.FENCE.planes + i * G.PLANE.size);
    }
    let warping = false;
    for (let i = 0, at = this.#cameras; i < words[G.GUIDE.cameras]; i++) {
      const change = this.#changes[i];
      const end = at + (words[at + G.CAMERA.words] | 0);
      frame.dt = frame.clocks[words[at + G.CAMERA.clock] | 0];
      change.beginFrame();
      change.elapsed = elapsed;
      change.ownElapsed += frame.dt;
      change.first = at + G.CAMERA.size;
      change.end = end;
      for (at += G.CAMERA.size; at < end; at += words[at + 1] | 0)
        (STEPS[words[at] | 0] ?? missingStep)(change, words, at, frame);
      warping ||= change.warping;
      if (change.warping) change.carried.premultiply(change.warpTurn);
    }
    frame.dt = frame.clocks[words[G.GUIDE.clock] | 0];
    this.#refit.measure(this.#changes[0], words, this.#cameras, frame);
    return warping;
  }
}
