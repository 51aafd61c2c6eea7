// Turns the values of the built-in nodes into shapes for the gizmos to draw.

import { Quaternion, Vector3 } from 'three';
import type { Path } from '../../../../shared/definition.js';
import type { InspectedView } from '../../../../shared/inspection.js';
import type { SelectionSpec } from '../../../../shared/directing.js';
import type { NodePlan } from '../../../worker/core/compile/camera-type.js';
import type { Core } from '../../core/core.js';
import { managerOf } from '../../features/directing/live-manager.js';
import { loadTracks } from '../../core/transport/load-tracks.js';
import { boxLine } from './box-line.js';
import { railLine } from './rail-line.js';
import type { CameraValues } from './sample.js';
import type { Gizmo, GizmoShape, Pair, PlainPose, Triple } from './types.js';

/** Metres from the camera at which a box's open side is drawn. */
const OPEN_SIDE = 50;
/** A sweep that falls short by less than this many metres is not shown as blocked. */
const MIN_SHORTFALL = 1e-4;
const ZERO: Triple = [0, 0, 0];
const NO_TURN = [0, 0, 0, 1];

const vector = new Vector3();
const turn = new Quaternion();

export class Shapes {
  /** Resolves when the code for curves has loaded. Until then, rails are left out. */
  readonly loaded: Promise<unknown>;
  readonly #core: Core;
  #tracks: Awaited<ReturnType<typeof loadTracks>> | null = null;
  /** Each view's lines from the last call, keyed by what they were made from, so that unchanged ones are reused. */
  readonly #lines = new Map<number, Map<string, Triple[]>>();
  #earlier: Map<string, Triple[]> | undefined;
  #current = new Map<string, Triple[]>();

  constructor(core: Core) {
    this.#core = core;
    this.loaded = loadTracks().then(
      (tracks) => (this.#tracks = tracks),
      (error: unknown) => console.error('dollygrip: the inspector cannot draw rails.', error),
    );
  }

  of(view: InspectedView, cameras: readonly CameraValues[]): Gizmo[] {
    this.#earlier = this.#lines.get(view.id);
    this.#lines.set(view.id, (this.#current = new Map()));
    const gizmos = this.#selections(view);
    for (const values of cameras) {
      const { camera, graphIndex } = values;
      if (!camera.produced) continue;
      const common = { instance: camera.id, active: camera.id === view.stack.at(-1)!.running };
      const add = (shapes: GizmoShape[], key: string, label: string): void => {
        for (const shape of shapes) {
          const role = 'role' in shape ? shape.role : '';
          gizmos.push({ ...shape, ...common, key: `${camera.id} ${key} ${shape.kind} ${role}`, label });
        }
      };
      if (!graphIndex.isPatch) add(ownShapes(values, view.aspect), '', graphIndex.graph.name);
      for (const { key, type, onStart, muted } of graphIndex.graph.nodes) {
        if (!onStart && !muted)
          add(this.#node(type, values, graphIndex.plans.get(key)!), key, `${graphIndex.graph.name}: ${type}`);
      }
    }
    return gizmos;
  }

  /** Returns where a target was in the last frame that had it. */
  target(id: number): Pick<PlainPose, 'position' | 'quaternion'> | undefined {
    const [x, y, z, ...rotation] = this.#core.targets.get(id)?.transform ?? [NaN];
    if (Number.isNaN(x)) return undefined;
    return { position: this.#toGame([x, y, z]), quaternion: rotation.slice(0, 4) as PlainPose['quaternion'] };
  }

  #node(type: string, values: CameraValues, plan: NodePlan): GizmoShape[] {
    if (type === 'rail') return this.#rail(values, plan);
    if (type === 'confine') return this.#confine(values, plan);
    if (type === 'forceField') return this.#forceField(values, plan);
    if (type === 'collisionPush') return this.#sweep(values, plan);
    const center = (type === 'compose' || type === 'shot') && values.get<Pair>(plan, 'inputs', 'screen');
    if (!center) return [];
    const [dead, soft] = ['deadZone', 'softZone'].map((name) => values.given<Pair>(plan, name) ?? null);
    return [{ kind: 'zone', center, dead, soft }];
  }

  #selections({ managers }: InspectedView): Gizmo[] {
    return managers.flatMap(({ handle, current }) => {
      const manager = managerOf(this.#core.cameras.byHandle.get(handle));
      if (manager?.call.call !== 'select') return [];
      return (manager.call.spec as SelectionSpec).rules.flatMap(({ volume }, i): Gizmo[] => {
        if (!volume) return [];
        const label = `${manager.handles[i].type.name}: rule ${i + 1}`;
        const common = {
          key: `rule ${handle} ${i}`,
          label,
          instance: 0,
          active: i === current,
          role: 'selection',
        } as const;
        if ('min' in volume)
          return [{ ...common, kind: 'box', min: this.#toGame(volume.min), max: this.#toGame(volume.max) }];
        return [{ ...common, kind: 'sphere', center: this.#toGame(volume.center), radius: volume.radius }];
      });
    });
  }

  #rail(values: CameraValues, plan: NodePlan): GizmoShape[] {
    const path = values.given<Path>(plan, 'path');
    const tracks = this.#tracks;
    if (!tracks || !path?.points?.length || values.camera.faulted) return [];
    const local = this.#cachedLine(path, () => railLine(tracks, path));
    return [
      { kind: 'line', role: 'rail', points: this.#fromNodeSpace(local, values, plan, path), closed: path.closed },
    ];
  }

  #confine(values: CameraValues, plan: NodePlan): GizmoShape[] {
    const role = 'confine';
    const shapes: GizmoShape[] = [];
    const path = values.given<Path>(plan, 'path');
    const radius = values.given<number>(plan, 'radius');
    const center = values.get<Triple>(plan, 'inputs', 'center');
    const [low, high] = ['min', 'max']
      .map((name) => values.given<Triple>(plan, name))
      .map((at) => at && this.#toGame(at));
    if (path?.points)
      shapes.push({ kind: 'line', role, points: this.#fromNodeSpace(path.points, values, plan), closed: true });
    if (radius !== undefined && center) shapes.push({ kind: 'sphere', role, center: this.#toGame(center), radius });
    if (low || high) {
      const eye = values.point('position');
      const min = low ?? (eye.map((part, i) => Math.min(part, high![i]) - OPEN_SIDE) as Triple);
      const max = high ?? (eye.map((part, i) => Math.max(part, low![i]) + OPEN_SIDE) as Triple);
      shapes.push({ kind: 'box', role, min, max });
    }
    return shapes;
  }

  #forceField(values: CameraValues, plan: NodePlan): GizmoShape[] {
    const role = 'forceField';
    const offset = values.get<Triple>(plan, 'inputs', 'offset');
    const radius = values.get<number>(plan, 'inputs', 'radius');
    const size = values.given<Triple>(plan, 'size');
    if (!offset || radius === undefined) return [];
    if (!size) return [{ kind: 'sphere', role, center: this.#fromNodeSpace([offset], values, plan)[0], radius }];
    const [min, max] = [-0.5, 0.5].map((side) => offset.map((part, i) => part + side * size[i]) as Triple);
    const turned = values.get<number[]>(plan, 'state', 'turn')?.some((part, i) => i < 3 && part !== 0);
    if (turned)
      return [{ kind: 'line', role, points: this.#fromNodeSpace(boxLine(min, max), values, plan), closed: false }];
    const [low, high] = this.#fromNodeSpace([min, max], values, plan);
    return [{ kind: 'box', role, min: low, max: high }];
  }

  #sweep(values: CameraValues, plan: NodePlan): GizmoShape[] {
    const left = values.get<Triple>(plan, 'outputs', 'position');
    const [limit, shortfall, lag] = ['limit', 'shortfall', 'lag'].map((name) =>
      values.get<number>(plan, 'state', name),
    );
    if (!left || limit === undefined || shortfall === undefined || lag === undefined) return [];
    const stop = this.#toGame(left);
    // The sweep began either at the pose's pivot or at the node's input, since this node and later ones may move the
    // pivot. The right one is the one whose distance matches the length that the node remembers.
    const starts = [values.point('pivot'), this.#toGame(values.given<Triple>(plan, 'pivot') ?? left)];
    const [own, given] = starts.map((at) => Math.abs(Math.hypot(...at.map((part, i) => part - stop[i])) - limit - lag));
    const from = starts[own > given + 1e-6 ? 1 : 0];
    const start = new Vector3(...from);
    vector.fromArray(stop).sub(start);
    if (vector.length() < 1e-9) vector.set(0, 0, 1).applyQuaternion(turn.fromArray(values.pose(1).quaternion));
    const to = vector
      .setLength(limit + shortfall)
      .add(start)
      .toArray();
    return [{ kind: 'sweep', from, to, stop, radius: values.scalar('clearance'), blocked: shortfall > MIN_SHORTFALL }];
  }

  /** Converts points from the space that a node keeps as `place` and `turn`, if it does, to the game's coordinates. */
  #fromNodeSpace(points: Path['points'], values: CameraValues, plan: NodePlan, source: unknown = points): Triple[] {
    const place = this.#toGame(values.get<Triple>(plan, 'state', 'place') ?? ZERO);
    const rotation = values.get<number[]>(plan, 'state', 'turn') ?? NO_TURN;
    return this.#cachedLine([source, place, rotation], () => {
      const shift = new Vector3(...place);
      return points.map((point) =>
        vector.fromArray(point).applyQuaternion(turn.fromArray(rotation)).add(shift).toArray(),
      );
    });
  }

  #cachedLine(source: unknown, make: () => Triple[]): Triple[] {
    const key = JSON.stringify(source);
    const points = this.#current.get(key) ?? this.#earlier?.get(key) ?? make();
    this.#current.set(key, points);
    return points;
  }

  /** Converts a point from the engine's coordinates to the game's, which differ after `shiftOrigin`. */
  #toGame(place: readonly number[]): Triple {
    return [...(this.#core.origin.convert({ type: 'point' }, place, -1) as Triple)];
  }
}

/** Returns the shapes that every camera has: its frustum, and its pivot and aim point if it uses them. */
function ownShapes(values: CameraValues, aspect: number): GizmoShape[] {
  const shapes: GizmoShape[] = [{ kind: 'frustum', pose: values.pose(aspect) }];
  const pivoted = values.graphIndex.graph.nodes.some(({ outputs }) => outputs.some(({ name }) => name === 'pivot'));
  if (pivoted || values.scalar('anchor') !== 0)
    shapes.push({ kind: 'point', role: 'pivot', position: values.point('pivot') });
  if (values.scalar('aimed') !== 0) shapes.push({ kind: 'point', role: 'aim', position: values.point('aim') });
  return shapes;
}
