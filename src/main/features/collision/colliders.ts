// Builds a game's colliders for the engine, and sends the moves of the dynamic ones.

import type { Call } from '../../../../shared/calls.js';
import { MATRIX_WORDS, type ColliderData, type GeometryList } from '../../../../shared/colliders.js';
import { runInPieces } from '../../../../shared/pieces.js';
import { OP_COLLIDER } from '../../../../shared/packets.js';
import type { ColliderHandle, Occluder } from './api.js';
import type { Core } from '../../core/core.js';
import type { Stage } from '../../core/link/staging.js';
import type { FrameLog } from '../../core/link/frame-log.js';
import type { TargetObserver, Tracked } from '../../core/targets.js';
import type { Blueprint } from './blueprint.js';
import { GeometryCache, type Lease } from './geometry-cache.js';
import { PlacedCollider, type Turn } from './placed-collider.js';
import { colliderStage } from './stage.js';

/** A collider that is in place. */
interface Entry {
  readonly id: number;
  readonly handle: ColliderHandle;
  readonly placed: PlacedCollider;
  readonly blueprint: Blueprint;
  readonly lease: Lease;
  readonly stage: Stage;
  warned: boolean;
}

/** The colliders of one service. This code is loaded by the first `addCollider`. */
export class Colliders implements TargetObserver {
  readonly #core: Core;
  readonly #entries = new Map<number, Entry>();
  readonly #dynamic: Entry[] = [];
  readonly #cache = new GeometryCache();
  /** For each target that has been in use, the colliders that hold its body. */
  readonly #bodies = new Map<Tracked, Set<number>>();
  /** Colliders are built one after another, so that one never waits for a geometry that another is still sending. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(core: Core) {
    this.#core = core;
    core.targets.observers.push(this);
    for (const target of core.targets.inUse) this.targetUsed(target);
  }

  async add(source: unknown, options: unknown): Promise<ColliderHandle> {
    const placed = new PlacedCollider(source, options, this.#core.targets.idOf, this.#core.origin);
    const blueprint = await runInPieces(placed.survey(), this.#core.lifespan.signal);
    const built = this.#queue.then(() => this.#build(placed, blueprint));
    this.#queue = built.catch(() => {});
    return built;
  }

  /** Reads the dynamic colliders' transforms. */
  sample(): void {
    const dynamic = this.#dynamic;
    for (let i = 0; i < dynamic.length; i++) if (!dynamic[i].placed.sample()) this.#warn(dynamic[i]);
  }

  /** Adds those that have moved to the open packet. */
  write(log: FrameLog): void {
    const dynamic = this.#dynamic;
    for (let i = 0; i < dynamic.length; i++) {
      const { id, placed } = dynamic[i];
      if (!placed.moved) continue;
      placed.moved = false;
      log.movedAt = log.frame;
      log.wordsCommand(OP_COLLIDER, 0, id, placed.matrix, MATRIX_WORDS);
    }
  }

  targetUsed(target: Tracked): void {
    if (this.#bodies.has(target)) return;
    this.#bodies.set(target, new Set());
    for (const entry of this.#entries.values()) this.#findBody(entry, target);
  }

  targetReleased(target: Tracked): void {
    for (const collider of this.#bodies.get(target) ?? [])
      this.#call({ call: 'ownParts', collider, target: target.id, from: 0, to: 0 });
    this.#bodies.delete(target);
  }

  /** @param pairs A collider's id, then a part, for each occluder. */
  occludersOf(pairs: readonly number[]): Occluder[] {
    return pairs.flatMap((id, i) => {
      const entry = i % 2 === 0 && this.#entries.get(id);
      if (!entry) return [];
      const { objects, instances } = entry.blueprint;
      return [{ collider: entry.handle, object: objects[pairs[i + 1]], instanceId: instances[pairs[i + 1]] }];
    });
  }

  /** The calls that would put the colliders in place, as they are now. */
  placingCalls(): Call[] {
    const bodies = [...this.#bodies].flatMap(([target, ids]) =>
      Array.from(ids, (collider): Call => {
        const { placed, blueprint } = this.#entries.get(collider)!;
        return { call: 'ownParts', collider, target: target.id, from: 0, to: 0, ...placed.bodyOf(target, blueprint) };
      }),
    );
    return [...Array.from(this.#entries.values(), addCall), ...bodies];
  }

  /** What a collider is made of, if it has not been removed. */
  contentsOf(id: number): { data: ColliderData; geometries: GeometryList } | undefined {
    const entry = this.#entries.get(id);
    return (
      entry && {
        data: dataOf(entry),
        geometries: Array.from(entry.lease.geometries.keys(), (each) => [each.id, each.data!]),
      }
    );
  }

  turnOf(id: number): Turn | undefined {
    return this.#entries.get(id)?.placed.turn;
  }

  removeAll(): void {
    for (const id of this.#entries.keys()) this.#remove(id);
  }

  async #build(placed: PlacedCollider, blueprint: Blueprint): Promise<ColliderHandle> {
    const core = this.#core;
    const { signal } = core.lifespan;
    const id = core.sender.nextId();
    const lease: Lease = { geometries: new Map(), parts: new Int32Array(blueprint.sources.length) };
    let stage: Stage;
    try {
      await runInPieces(this.#cache.acquire(blueprint.sources, lease), signal);
      stage = colliderStage([...lease.geometries.keys()], dataOf({ id, blueprint, lease }));
      await core.link.stage(stage);
      signal.throwIfAborted();
    } catch (error) {
      this.#release(id, lease);
      throw error;
    }

    const entry = { id, handle: this.#handleOf(id), placed, blueprint, lease, stage, warned: false };
    this.#entries.set(id, entry);
    if (placed.dynamic) this.#dynamic.push(entry);
    // Still colliders cost a frame nothing.
    if (placed.dynamic && !core.hooks.all.includes(this)) core.hooks.add(this);
    this.#call(addCall(entry));
    for (const target of this.#bodies.keys()) this.#findBody(entry, target);
    return entry.handle;
  }

  /** A method of its own, so that a handle that the game keeps holds on to no geometry. */
  #handleOf(id: number): ColliderHandle {
    const entries = this.#entries;
    return {
      get alive() {
        return entries.has(id);
      },
      remove: () => this.#remove(id),
    };
  }

  #remove(id: number): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    this.#entries.delete(id);
    if (entry.placed.dynamic) this.#dynamic.splice(this.#dynamic.indexOf(entry), 1);
    for (const colliders of this.#bodies.values()) colliders.delete(id);
    this.#release(id, entry.lease);
    this.#core.link.unstage(entry.stage);
  }

  #release(collider: number, lease: Lease): void {
    const geometries = this.#cache.release(lease);
    this.#call({ call: 'removeCollider', collider, geometries });
  }

  #findBody({ id, placed, blueprint }: Entry, target: Tracked): void {
    const body = placed.bodyOf(target, blueprint);
    if (!body) return;
    this.#bodies.get(target)!.add(id);
    this.#call({ call: 'ownParts', collider: id, target: target.id, ...body });
  }

  #call(call: Call): void {
    this.#core.sender.send(call);
  }

  #warn(entry: Entry): void {
    if (entry.warned) return;
    entry.warned = true;
    const message = `The collider for ${entry.placed.name} has a transform that is not finite; it holds its last place.`;
    this.#core.events.report({ type: 'warning', code: 'collider-not-finite', message, frame: this.#core.frame + 1 });
  }
}

function dataOf({ id, blueprint: { matrices }, lease }: Pick<Entry, 'id' | 'blueprint' | 'lease'>): ColliderData {
  return { id, parts: lease.parts, matrices: matrices.data.subarray(0, matrices.length) };
}

function addCall({ id, placed: { layers, dynamic, matrix } }: Entry): Call {
  return { call: 'addCollider', collider: id, layers, dynamic, matrix: Array.from(matrix) };
}
