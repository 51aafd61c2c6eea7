import type { Activation, Inspection } from '../../../../shared/protocol.js';
import type { TransitionSpec } from '../../../../shared/transition-spec.js';
import type { Handles } from '../handles.js';
import type { Runtime } from '../runtime.js';
import type { Blend } from './blend.js';
import type { Camera } from './camera.js';
import { Director } from './director.js';
import { describeTree, spineOf, type Tree } from './tree.js';

/** One view's contexts. It pushes and pops them, and ends the cameras and blends that no tree reaches any more. */
export class ContextStack {
  /** Bottom first. The base is never removed. */
  readonly directors: Director[];
  top: Director;
  /** All that is alive, oldest first. */
  cameras: Camera[] = [];
  blends: Blend<Tree>[] = [];
  /** Whether a tree has changed since the last `settle`. */
  #changed = false;
  readonly #runtime: Runtime;
  readonly #handles: Handles;

  constructor(view: number, runtime: Runtime, handles: Handles) {
    this.top = new Director(view, runtime, 0);
    this.directors = [this.top];
    this.#runtime = runtime;
    this.#handles = handles;
  }

  /** Whether any of its cameras has produced a pose. */
  get hasProduced(): boolean {
    return this.cameras.some((camera) => camera.produced);
  }

  /** The Director of a context that is on the stack. */
  find(context: string): Director | undefined {
    const { directors } = this;
    for (let i = 0; i < directors.length; i++) if (directors[i].context.name === context) return directors[i];
    return undefined;
  }

  /** Starts a camera in the call's context, which is pushed if it is not on the stack. */
  activate(call: Activation, template?: Camera): Camera {
    const onScreen = this.top;
    let director = this.find(call.context);
    if (!director) {
      director = new Director(onScreen.context.view, this.#runtime, this.#runtime.contexts.indexOf(call.context));
      this.directors.push((this.top = director));
    }
    const camera = director.activate(call, director === this.top ? onScreen : null, template);
    this.cameras.push(camera);
    this.#handles.add(camera);
    this.#noteChange();
    return camera;
  }

  /** With no context, it pops the top one. */
  pop(context?: string, asked?: TransitionSpec): void {
    context ??= this.top.context.name;
    const popped = this.find(context);
    if (!popped || popped === this.directors[0]) {
      const code = popped ? 'pop-base' : 'pop-missing';
      const message = `Nothing was popped: "${context}" is ${popped ? 'the base context' : 'not on the stack'}.`;
      this.#runtime.emit({ type: 'warning', code, message, view: this.top.context.view, context });
      return;
    }
    this.directors.splice(this.directors.indexOf(popped), 1);
    this.#runtime.emit({ type: 'popped', ...popped.running!.identity });
    if (popped === this.top) (this.top = this.directors.at(-1)!).resume(popped, asked);
    this.#noteChange();
  }

  /** Ends all that is running, in favour of what has been loaded. */
  replace(directors: Director[], cameras: Camera[], blends: Blend<Tree>[]): void {
    for (const { running } of this.directors.slice(1).toReversed())
      this.#runtime.emit({ type: 'popped', ...running!.identity });
    this.directors.splice(0, Infinity, ...directors);
    this.top = directors.at(-1)!;
    this.#endUnreached();
    this.cameras = cameras;
    this.blends = blends;
    for (const camera of cameras) {
      this.#handles.add(camera);
      this.#runtime.emit({ type: 'activated', ...camera.identity });
    }
    this.#changed = true;
  }

  /** After an evaluation: drops finished blends, pops for cameras whose time is up, and ends what is out of reach. */
  settle(): void {
    const { blends, directors } = this;
    for (let i = 0; i < blends.length; i++) this.#changed ||= blends[i].step.finished;
    if (this.#changed) this.top.collapse();
    // Buried contexts come first, so that a pop never resumes a camera that has expired too.
    for (let i = 1; i < directors.length; i++) if (directors[i].running!.expired) this.pop(directors[i--].context.name);
    if (this.#changed) this.#endUnreached();
  }

  inspect(): Inspection {
    return {
      stack: this.directors.map(({ context, running, root }) => ({
        context: context.name,
        running: running && running.type.manifest.name,
        tree: root && describeTree(root),
      })),
      liveCameras: this.cameras.length,
    };
  }

  /** Only the top tree can have gained a blend, and that blend is its root. */
  #noteChange(): void {
    const { root } = this.top;
    if (root?.kind === 'blend' && this.blends.lastIndexOf(root) < 0) this.blends.push(root);
    this.#changed = true;
  }

  #endUnreached(): void {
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
      this.#handles.remove(camera);
      this.#runtime.emit({ type: 'destroyed', ...camera.identity });
      return false;
    });
    this.#changed = false;
  }
}
