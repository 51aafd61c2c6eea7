// Turns the engine's answers into reports: the stack and the trees of each view, and the time that nodes take.

import type { EngineState, CameraState, TreeState, InspectedView } from '../../../../shared/inspection.js';
import { PREVIEW_CONTEXT } from '../../../../shared/preview.js';
import type { Core } from '../../core/core.js';
import type { GraphIndex } from './graph-index.js';
import { transitionOf, whyCamera } from './reasons.js';
import type { ContextReport, Instance, Report, TreeReport } from './types.js';

/** Frames after which a measurement counts half as much. */
const HALF_LIFE = 60;

const PREVIEWED = { kind: 'call', text: 'The editor is previewing it.' } as const;

/** Measures how much a running total has lately grown in each frame. The total may start again from 0. */
class Rate {
  #total = 0;
  #frame = -1;
  #sum = 0;
  #frames = 0;

  update(total: number, frame: number): number {
    const frames = frame - this.#frame;
    if (this.#frame >= 0 && frames > 0 && total >= this.#total) {
      const kept = 0.5 ** (frames / HALF_LIFE);
      this.#sum = this.#sum * kept + total - this.#total;
      this.#frames = this.#frames * kept + frames;
    }
    this.#total = total;
    this.#frame = frame;
    return this.#frames > 0 ? this.#sum / this.#frames : 0;
  }
}

export class Reporter {
  readonly #core: Core;
  readonly #engineTime = new Rate();
  /** The time of each node, by its instance's id and its key. */
  #nodeTimes = new Map<string, Rate>();

  constructor(core: Core) {
    this.#core = core;
  }

  report(answer: EngineState, frame: number, indexes: ReadonlyMap<number, GraphIndex>): Report {
    const { meter, link } = this.#core;
    const { frames, lateFrames, workerMs, restarts } = meter.read(this.#core.frame, link.result);
    const earlier = this.#nodeTimes;
    this.#nodeTimes = new Map();
    const instanceOf = ({ id, type, context, awake, faulted, nodes }: CameraState): Instance => {
      const { graph, plans, isPatch } = indexes.get(type)!;
      const micros = new Map<string, number>();
      for (const [key, { owner }] of plans) {
        const rate = earlier.get(`${id} ${key}`) ?? new Rate();
        this.#nodeTimes.set(`${id} ${key}`, rate);
        micros.set(key, 1000 * rate.update(nodes[owner].ms, frame));
      }
      // A child is only a list of nodes and is not timed itself, so it gets the sum of its nodes' times.
      for (const { key, parent, muted } of graph.nodes) {
        if (!muted && parent?.match(/children\[\d+]$/)) micros.set(parent, micros.get(parent)! + micros.get(key)!);
      }
      return { id, kind: isPatch ? 'patch' : 'camera', name: graph.name, context, awake, faulted, graph, micros };
    };
    const views = answer.views.map((view) => {
      const { id, modifiers = [], patches = [], actions = [] } = view;
      const cameras = answer.cameras.filter((camera) => camera.view === id);
      const instances = cameras.map(instanceOf);
      return { id, modifiers, patches, actions, instances, stack: this.#stackOf(view, cameras, instances) };
    });
    return {
      frame,
      views,
      frames,
      lateFrames,
      restarts,
      workerMs: this.#engineTime.update(workerMs, link.result.frame),
    };
  }

  #stackOf(view: InspectedView, cameras: CameraState[], instances: Instance[]): ContextReport[] {
    const find = (camera?: number): Instance | null => instances.find(({ id }) => id === camera) ?? null;
    // The engine sends a tree as the chain of sources from its root down, so it is rebuilt from the far end.
    const grow = (source: TreeReport | null, { camera, context, blend }: TreeState[number]): TreeReport => {
      if (context !== undefined) return { kind: 'reference', context, tree: source! };
      const leaf = { kind: 'leaf', instance: find(camera) } as const;
      if (!blend) return leaf;
      const { arrival, progress } = blend;
      return { kind: 'blend', transition: transitionOf(arrival, blend), progress, source: source!, target: leaf };
    };
    return view.stack.map(({ context, running, arrival, spine }) => {
      const handle = cameras.find(({ id }) => id === running)?.handle;
      const tree = spine.reduceRight(grow, null);
      if (handle === undefined) return { context, running: null, tree, why: null, transition: null };
      const why =
        context === PREVIEW_CONTEXT ? PREVIEWED : whyCamera(this.#core.cameras.byHandle.get(handle), arrival, view);
      const transition = transitionOf(arrival, spine[0].blend ?? arrival ?? { type: 'cut', duration: 0 });
      return { context, running: find(running), tree, why, transition };
    });
  }
}
