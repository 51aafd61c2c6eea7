import {
  readSequence,
  type Outcome,
  type SequenceSpec,
  type SpecReader,
  type Steer,
} from '../../../../shared/directing.js';
import type { TransitionSpec } from '../../../../shared/transition-spec.js';
import { TIME_EPSILON } from '../../core/math.js';
import { stayAwake } from '../../core/pose/rest.js';
import type { Runtime } from '../../core/runtime.js';
import type { Camera } from '../../core/tree/camera.js';
import type { View } from '../../core/view.js';
import type { Tick } from '../../core/tree/tick.js';
import { reaches } from '../../core/tree/tree.js';
import { KeyTrack } from './keys.js';
import { Manager } from '../directing/manager.js';

/** Plays shots one after another. It gives each of their cameras its seconds, so a shot starts on time at any frame rate. */
export class Sequence extends Manager {
  readonly kind = 'playSequence';
  readonly fields = ['current', 'time', 'paused', 'sought'];
  time = 0;
  paused = false;
  /** Whether a seek has yet to show. */
  sought = false;
  /** The seconds that this frame has moved it on. */
  protected step = 0;
  protected readonly spec: SequenceSpec<TransitionSpec>;
  /** When each shot starts, and last when the sequence ends. */
  protected readonly starts: Float64Array;
  #tracks!: KeyTrack[][];
  protected readonly runtime: Runtime;

  constructor(
    spec: SequenceSpec<TransitionSpec>,
    templates: readonly Camera[],
    { stack, runtime }: View,
    path: string,
  ) {
    super(templates, stack, spec.shots.length, path);
    this.spec = spec;
    this.runtime = runtime;
    const starts = (this.starts = new Float64Array(templates.length + 1));
    spec.shots.forEach(({ duration }, i) => (starts[i + 1] = starts[i] + duration));
    this.retyped();
  }

  /** A camera may have lost a keyed parameter, if a new spec is to follow in the same frame. */
  override retyped(): void {
    this.#tracks = this.spec.shots.map(({ keys }, i) => {
      const { params } = this.templates[i].type.manifest;
      const tracks = Object.entries(keys).filter(([name]) => params.some((param) => param.name === name));
      return tracks.map(([name, list]) => new KeyTrack(params, name, list));
    });
  }

  /** It keeps its time. If what leads up to that moment has changed, it cuts to it, as a seek does. */
  override takeOver(old: this): void {
    super.takeOver(old);
    const duration = this.starts[this.templates.length];
    this.paused = old.paused;
    this.time = this.spec.loop ? old.time % duration : Math.min(old.time, duration);
    const leaves = this.time !== old.time || this.time >= this.starts[this.current + 1];
    this.sought = old.sought || (old.current >= 0 && (leaves || this.#past !== old.#past));
  }

  /** As text, all that has made the present picture: the shots so far, but for how long the last of them is to go on. */
  get #past(): string {
    const shots = this.spec.shots.slice(0, this.current + 1);
    return JSON.stringify(
      shots.map(({ transition, keys }, i) => [this.templates[i].handle, this.starts[i], transition, keys]),
    );
  }

  begin(): void {
    if (this.current < 0) this.start(0, this.spec.shots[0].transition);
  }

  beforeTree(tick: Tick): void {
    this.begin();
    const starts = this.starts;
    const count = this.templates.length;
    const director = this.director!;
    const onTop = director === this.stack.top;
    this.step = this.paused ? 0 : director.context.realTime ? tick.realDt : tick.gameDt;
    // Under another context it waits, once it has left the screen or its shot is over.
    if (!onTop) {
      const seen = reaches(this.stack.top.root, director.running!) && !this.sought;
      this.step = seen ? Math.min(this.step, Math.max(starts[this.current + 1] - this.time, 0)) : 0;
    }
    this.time += this.step;
    if (this.step > 0) stayAwake();
    this.cueInstances(tick);
    if (onTop) {
      const laps = this.spec.loop ? Math.floor((this.time + TIME_EPSILON) / starts[count]) : 0;
      this.time = Math.min(Math.max(this.time - laps * starts[count], 0), starts[count]);
      let index = 0;
      while (index + 1 < count && this.time >= starts[index + 1] - TIME_EPSILON) index++;
      const passed = laps * count + index - this.current;
      if (this.sought || passed > 1) this.jump(index, tick);
      else if (passed === 1) this.#cue(this.start(index, this.spec.shots[index].transition), index, tick);
      this.sought = false;
    }
    this.applyKeys();
  }

  afterTree(): void {
    const over = !this.spec.loop && this.time >= this.starts[this.templates.length] - TIME_EPSILON;
    if (over && !this.paused && this.director === this.stack.top) this.#leave('finished');
  }

  steer(steer: Steer): void {
    if (steer[0] === 'skip') {
      this.#leave('skipped');
    } else if (steer[0] === 'seek') {
      const duration = this.starts[this.templates.length];
      this.time = this.spec.loop ? steer[1] % duration : Math.min(steer[1], duration);
      this.sought = true;
    } else {
      this.paused = steer[0] === 'pause';
    }
  }

  write(words: Float64Array, at: number): void {
    words[at] = this.current;
    words[at + 1] = this.time;
  }

  describe(reader: SpecReader<unknown>): unknown {
    const params = this.templates.map(({ type }) => type.manifest.params);
    return readSequence(this.spec, reader, '', params);
  }

  protected start(index: number, transition: TransitionSpec | undefined): Camera {
    const camera = this.show(index, transition);
    const { root } = this.director!;
    if (root?.kind === 'blend') root.cued = true;
    return camera;
  }

  /** Cuts to a moment. Where two shots overlap, it starts both and the blend between them. */
  protected jump(index: number, tick: Tick): void {
    const blend = index > 0 ? this.transitionTo(index, this.templates[index - 1]) : 'cut';
    const overlaps = blend !== 'cut' && this.time - this.starts[index] < blend.duration - TIME_EPSILON;
    if (overlaps) this.#cue(this.start(index - 1, 'cut'), index - 1, tick);
    this.#cue(this.start(index, overlaps ? blend : 'cut'), index, tick);
  }

  protected transitionTo(index: number, from: Camera): TransitionSpec {
    const asked = this.spec.shots[index].transition;
    return this.runtime.library.chooseTransition(asked, from.type, this.templates[index].type)[1];
  }

  protected applyKeys(): void {
    for (let i = 0; i < this.templates.length; i++) {
      const { instances } = this.templates[i];
      const tracks = this.#tracks[i];
      for (let k = 0; k < instances.length; k++) for (let t = 0; t < tracks.length; t++) tracks[t].apply(instances[k]);
    }
  }

  /** A new camera's first tick takes it from the start of its shot to now. */
  #cue(camera: Camera, index: number, tick: Tick): void {
    camera.cuedAt = tick.count;
    camera.shotTime = camera.cuedDt = Math.max(this.time - this.starts[index], 0);
  }

  protected cueInstances(tick: Tick): void {
    for (let i = 0; i < this.templates.length; i++) {
      const { instances } = this.templates[i];
      for (let k = 0; k < instances.length; k++) {
        const camera = instances[k];
        camera.cuedAt = tick.count;
        camera.shotTime += camera.cuedDt = this.step;
      }
    }
  }

  #leave(outcome: Outcome): void {
    this.begin();
    this.outcome = outcome;
    this.stack.pop(this.context, this.spec.exit);
  }
}
