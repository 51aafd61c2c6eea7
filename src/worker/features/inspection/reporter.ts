// Answers an inspector's requests, and keeps the board of poses in shared memory up to date.

import { POSE_WORDS } from '../../../../shared/pose-fields.js';
import * as P from '../../../../shared/inspection.js';
import type { NodeType } from '../../core/authoring/define-node.js';
import type { CameraType } from '../../core/compile/camera-type.js';
import type { Library } from '../../core/compile/library.js';
import type { EngineAccess } from '../../core/feature.js';
import type { View } from '../../core/view.js';
import type { NodeInstance, Stopwatch } from '../../core/rig/node-instance.js';
import type { Camera } from '../../core/tree/camera.js';
import type { Director } from '../../core/tree/director.js';
import { spineOf } from '../../core/tree/tree.js';

/** A camera type as an inspector gets it. JSON leaves out the hooks. */
export type TypeDescription = Pick<CameraType, 'manifest' | 'onStart' | 'steps' | 'muted' | 'params'> & {
  slots: CameraType['layout']['slots'];
  variables: CameraType['variables'];
};

/** The pins of a node or a transition, as an inspector gets them. */
export type Declaration = Pick<NodeType, 'inputs' | 'outputs' | 'parts'>;

export type CatalogDescription = Record<'nodes' | 'transitions', [name: string, Declaration][]>;

const nodesOf = ({ rig }: Camera): NodeInstance[] => [...rig.startNodes, ...rig.nodes];

/** The context of a view's preview, unless that has been left. The one under it only stands in for the game's top one. */
const previewIn = ({ cover }: View): Director[] => cover?.stack.directors.slice(1) ?? [];

function camerasIn(view: View): Camera[] {
  const [preview] = previewIn(view);
  return [...view.cameras, ...(view.cover?.cameras.filter(({ context }) => context === preview?.context) ?? [])];
}

/** Adds up a node's milliseconds. */
class NodeClock implements Stopwatch {
  ms = 0;
  #startedAt = 0;

  start(): void {
    this.#startedAt = performance.now();
  }

  stop(): void {
    this.ms += performance.now() - this.#startedAt;
  }
}

/** The engine's side of an open inspector. It reads and times, and changes no pose. */
export class Reporter {
  readonly #engine: EngineAccess;
  readonly #ids = new WeakMap<Camera, number>();
  #lastId = 0;
  #marks: Int32Array = new Int32Array(2);
  #board: Float64Array = new Float64Array(0);
  /** All that the last answer depends on; null once any of it has changed. */
  #told: unknown[] | null = null;

  constructor(engine: EngineAccess) {
    this.#engine = engine;
  }

  /** Comes before the engine changes anything. */
  begin(): void {
    Atomics.add(this.#marks, P.BOARD_TURN, 1);
  }

  end(): void {
    const cameras = this.#cameras();
    const now = factsOf(cameras);
    const told = this.#told;
    if (told && (told.length !== now.length || now.some((fact, i) => fact !== told[i]))) this.#outdate();
    if (this.#told) {
      this.#board[P.BOARD_FRAME] = this.#engine.runtime.frame;
      cameras.forEach(({ pose }, i) => pose.write(this.#board, P.BOARD_POSES + i * POSE_WORDS));
    }
    Atomics.add(this.#marks, P.BOARD_TURN, 1);
  }

  answer({ shared, wanted, known, catalog }: P.StateRequest): P.EngineState {
    const { views, runtime } = this.#engine;
    const cameras = this.#cameras();
    const words = P.BOARD_POSES + cameras.length * POSE_WORDS;
    if (words > this.#board.length) {
      const epoch = this.#outdate();
      this.#board = new Float64Array(new (shared ? SharedArrayBuffer : ArrayBuffer)(16 * words));
      this.#marks = new Int32Array(this.#board.buffer, 0, 2);
      this.#marks[P.BOARD_EPOCH] = epoch;
    }
    // An engine on the calling thread has no rounds, so a change may only be found here.
    for (let i = 0; i < 2; i++) {
      this.begin();
      this.end();
      this.#told = factsOf(cameras);
    }
    const types = new Set([
      ...wanted.flatMap((id) => runtime.library.cameras.get(id) ?? []),
      ...cameras.map(({ type }) => type),
    ]);
    return {
      epoch: this.#marks[P.BOARD_EPOCH],
      board: this.#board.buffer,
      copy: this.#board.slice(0, words),
      types: [...types].filter(({ manifest }) => !known.includes(manifest.id)).map(describeType),
      catalog: catalog ? describeCatalog(runtime.library) : undefined,
      cameras: views.flatMap((view) => camerasIn(view).map((camera) => this.#describeCamera(camera, view, shared))),
      views: views.map((view) => this.#describeView(view)),
    };
  }

  close(): void {
    this.#outdate();
    for (const node of this.#cameras().flatMap(nodesOf)) node.stopwatch = null;
  }

  #cameras(): Camera[] {
    return this.#engine.views.flatMap(camerasIn);
  }

  #outdate(): number {
    this.#told = null;
    return Atomics.add(this.#marks, P.BOARD_EPOCH, 1) + 1;
  }

  #idOf(camera: Camera): number {
    if (!this.#ids.has(camera)) this.#ids.set(camera, ++this.#lastId);
    return this.#ids.get(camera)!;
  }

  #describeCamera(camera: Camera, view: View, shared: boolean): P.CameraState {
    const { handle, produced, faulted, rig } = camera;
    const { bytes } = rig.block.memory;
    const nodes = nodesOf(camera).map((node) => [
      node.plan.owner,
      {
        inputs: node.bound.map(({ offset }) => offset),
        given: { ...node.pins.given! },
        ms: ((node.stopwatch ??= new NodeClock()) as NodeClock).ms,
      },
    ]);
    return {
      id: this.#idOf(camera),
      handle,
      type: camera.type.manifest.id,
      view: view.id,
      context: camera.context.name,
      awake: camera.tickedAt === (view.cameras.includes(camera) ? view : view.cover!).tick.count - 1,
      produced,
      faulted,
      bytes: bytes.slice(),
      block: shared ? bytes : undefined,
      structs: [...rig.block.structs],
      nodes: Object.fromEntries(nodes) as P.CameraState['nodes'],
    };
  }

  #describeView(view: View): P.InspectedView {
    const { id, tick, stack, hooks, cover } = view;
    const leafOf = (camera: Camera): P.TreeState[number] => {
      const shown = camera === cover?.stack.directors[0].running ? stack.top.running : camera;
      return shown ? { camera: this.#idOf(shown) } : {};
    };
    return {
      id,
      aspect: tick.aspect,
      managers: [],
      ...(Object.assign({}, ...hooks.flatMap((each) => [each.inspect?.(), each.report?.()])) as object),
      stack: [...stack.directors, ...previewIn(view)].map(({ context, running, root, arrival }) => ({
        context: context.name,
        running: running ? this.#idOf(running) : undefined,
        arrival,
        spine: spineOf(root).map((node) => {
          if (node.kind === 'reference') return { context: node.context.name };
          if (node.kind !== 'blend') return node.kind === 'leaf' ? leafOf(node) : {};
          const { duration, t: progress } = node.step;
          const blend = { type: node.spec.type, duration, progress, arrival: node.arrival };
          return { camera: this.#idOf(node.target), blend };
        }),
      })),
    };
  }
}

function factsOf(cameras: Camera[]): unknown[] {
  return cameras.flatMap((camera) => [
    camera.rig,
    camera.produced,
    ...camera.rig.block.structs,
    ...nodesOf(camera).flatMap((node) => node.bound),
  ]);
}

function describeType({ manifest, onStart, steps, muted, params, layout }: CameraType): [number, string] {
  const variables = [...layout.variables.values()];
  const type: TypeDescription = { manifest, onStart, steps, muted, params, variables, slots: layout.slots };
  return [manifest.id, JSON.stringify(type)];
}

function describeCatalog({ nodes, transitions }: Library): string {
  return JSON.stringify({
    nodes: Object.entries(nodes).map(([name, { inputs, outputs, parts }]) => [name, { inputs, outputs, parts }]),
    transitions: Array.from(transitions, ([name, { type }]) => [name, { inputs: type.inputs }]),
  } satisfies CatalogDescription);
}
