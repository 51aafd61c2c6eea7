import type { ActivateCall, Inspection } from '../../../../shared/protocol.js';
import type { TransitionSpec } from '../../../../shared/transition-spec.js';
import type { CameraType } from '../compile/camera-type.js';
import type { Choice } from '../compile/library.js';
import type { Runtime } from '../runtime.js';
import { TIME_EPSILON } from '../math.js';
import { Blend } from './blend.js';
import { Camera } from './camera.js';
import { Director } from './director.js';
import { collapse, describeTree, freezeOldest, Frozen, spineOf, type Tree } from './tree.js';

/** One view's contexts: how activations and pops rewrite their trees, and when cameras and blends end. */
export class ContextStack {
  /** Bottom first. The base is never removed. */
  readonly directors: Director[];
  top: Director;
  /** All that is alive, oldest first. */
  cameras: Camera[] = [];
  blends: Blend[] = [];
  #changed = false;
  readonly #runtime: Runtime;
  readonly #onDestroy: (camera: Camera) => void;

  constructor(view: number, runtime: Runtime, onDestroy: (camera: Camera) => void) {
    this.top = new Director(view, runtime, 0);
    this.directors = [this.top];
    this.#runtime = runtime;
    this.#onDestroy = onDestroy;
  }

  /** Whether the picture runs on real time, as the top context or its blend does. */
  get realTime(): boolean {
    const { root, realTime } = this.top;
    return realTime || (root?.kind === 'blend' && root.realTime);
  }

  /** @param template What a selection or a sequence starts the camera from. */
  activate(call: ActivateCall, template?: Camera): Camera {
    const from = this.top;
    let director = this.#find(call.context);
    let source = from.root;
    if (!director) {
      director = this.top = new Director(from.view, this.#runtime, this.#runtime.contexts.indexOf(call.context));
      this.directors.push(director);
      source = from.handOver(director);
    }
    const camera = new Camera(call, director, this.#runtime, template);
    this.cameras.push(camera);
    this.#changed = true;
    this.#runtime.emit({ type: 'activated', ...camera.identity });
    this.reportSkipped(camera);

    if (director !== this.top) {
      director.root = director.running = camera;
      noteArrival(camera, ['buried', 'cut']);
      return camera;
    }
    const leaving = from.running?.type;
    const choice = this.#runtime.library.chooseTransition(call.transition, leaving, camera.type);
    if (call.freezeSource && choice[1] !== 'cut') source = this.#freezeScreen();
    noteArrival(camera, source ? choice : ['first', 'cut'], leaving);
    this.#graft(source, camera, choice[1]);
    return camera;
  }

  reportSkipped(camera: Camera): void {
    for (const message of camera.type.skipped.splice(0)) {
      this.#runtime.emit({ type: 'warning', code: 'set-skipped', message, ...camera.identity });
    }
  }

  pop(context = this.top.context, asked?: TransitionSpec): void {
    const popped = this.#find(context);
    const view = this.top.view;
    if (!popped || popped === this.directors[0]) {
      const code = popped ? 'pop-base' : 'pop-missing';
      const message = `Nothing was popped: "${context}" is ${popped ? 'the base context' : 'not on the stack'}.`;
      this.#runtime.emit({ type: 'warning', code, message, view, context });
      return;
    }
    this.directors.splice(this.directors.indexOf(popped), 1);
    this.#changed = true;
    this.#runtime.emit({ type: 'popped', ...popped.running!.identity });
    if (popped !== this.top) return;

    const leaving = popped.running!.type;
    const top = (this.top = this.directors.at(-1)!);
    const source = popped.handOver(top);
    const resumed = top.running;
    if (!resumed) return void (top.root = this.#freezeScreen());
    const choice = this.#runtime.library.chooseTransition(asked, leaving, resumed.type);
    noteArrival(resumed, choice, leaving, context);
    this.#graft(source, resumed, choice[1]);
  }

  /** Ends all that is running, in favour of what a snapshot held. */
  replace(directors: Director[], cameras: Camera[], blends: Blend[]): void {
    for (const { running } of this.directors.slice(1).toReversed())
      this.#runtime.emit({ type: 'popped', ...running!.identity });
    this.directors.splice(0, Infinity, ...directors);
    this.top = directors.at(-1)!;
    this.#reap();
    this.cameras = cameras;
    this.blends = blends;
    for (const camera of cameras) this.#runtime.emit({ type: 'activated', ...camera.identity });
    this.#changed = true;
  }

  /** After an evaluation: drops finished blends, pops for cameras whose time is up, and ends what is out of reach. */
  settle(): void {
    const blends = this.blends;
    for (let i = 0; i < blends.length; i++) this.#changed ||= blends[i].step.finished;
    if (this.#changed && this.top.root) this.top.root = collapse(this.top.root);
    // Buried contexts first, so that a pop never resumes a camera that has expired too.
    for (let i = 1; i < this.directors.length; i++) {
      if (this.directors[i].running!.expired) this.pop(this.directors[i--].context);
    }
    if (this.#changed) this.#reap();
  }

  inspect(): Inspection {
    return {
      stack: this.directors.map(({ context, running, root }) => ({
        context,
        running: running && running.type.manifest.name,
        tree: root && describeTree(root),
      })),
      liveCameras: this.cameras.length,
    };
  }

  has(context: string): boolean {
    for (let i = 0; i < this.directors.length; i++) if (this.directors[i].context === context) return true;
    return false;
  }

  #find(context: string): Director | undefined {
    return this.directors.find((director) => director.context === context);
  }

  /** A leaf that holds what is on screen, which undoes any cut made earlier in this frame. */
  #freezeScreen(): Frozen | null {
    const history = this.top.history;
    if (!history.filled) return null;
    if (history.broken) history.restAt(history.last);
    history.broken = false;
    return new Frozen(history.last);
  }

  #graft(source: Tree | null, camera: Camera, transition: TransitionSpec): void {
    const top = this.top;
    top.root = top.running = camera;
    if (source && transition !== 'cut') {
      const blend = (top.root = new Blend(transition, source, camera, top.history, this.#runtime));
      this.blends.push(blend);
      freezeOldest(blend);
      if (transition.duration > TIME_EPSILON) return;
    }
    top.history.broken = true;
  }

  #reap(): void {
    const reached = new Set<Tree>();
    for (const node of this.directors.flatMap((director) => spineOf(director.root))) {
      reached.add(node);
      if (node.kind === 'blend') reached.add(node.target);
    }
    this.blends = this.blends.filter((blend) => {
      if (reached.has(blend)) return true;
      blend.release();
      const outcome = { transition: blend.spec.type, interrupted: !blend.step.finished };
      this.#runtime.emit({ type: 'blendFinished', ...blend.target.identity, ...outcome });
      return false;
    });
    this.cameras = this.cameras.filter((camera) => {
      if (reached.has(camera)) return true;
      camera.release();
      this.#onDestroy(camera);
      this.#runtime.emit({ type: 'destroyed', ...camera.identity });
      return false;
    });
    this.#changed = false;
  }
}

/** For an inspector, which may be opened long after. */
function noteArrival(camera: Camera, [by, spec]: Choice, from?: CameraType, popped?: string): void {
  const { type, duration } = spec === 'cut' ? { type: spec, duration: 0 } : spec;
  camera.director.arrival = { popped, from: from?.manifest.name, to: camera.type.manifest.name, by, type, duration };
}
