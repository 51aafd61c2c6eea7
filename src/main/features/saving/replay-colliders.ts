// Builds, places and moves the colliders of a recording that is being replayed.

import { MATRIX_WORDS } from '../../../../shared/colliders.js';
import { checkFlag, checkList, fail } from '../../../../shared/errors.js';
import { readNumber, readNumbers } from '../../../../shared/exact-json.js';
import { checkLimit } from '../../../../shared/limits.js';
import { OP_COLLIDER } from '../../../../shared/packets.js';
import { colliderStage, type NumberedGeometry } from '../collision/stage.js';
import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { FrameLog } from '../../core/link/frame-log.js';
import type { Stage } from '../../core/link/staging.js';
import { ColliderBuild, readBuild, type StoredBuild } from './collider-build.js';
import type { ColliderCall } from './recording-format.js';

/** A recording's colliders. They have no objects to come from, so they go straight to the engine. */
export class ReplayColliders implements FeatureHooks {
  readonly #core: Core;
  readonly #geometries = new Map<number, NumberedGeometry & { triangles: number }>();
  /** What builds each collider, by id. */
  readonly #stages = new Map<number, Stage>();
  /** The moves for the next frame: a collider's id, and its matrix. */
  readonly #moves: [number, number[]][] = [];
  readonly #keep: boolean;
  #triangles = 0;

  /** @param keep Whether a collider that is removed stays built, for frames that are played more than once. */
  constructor(core: Core, keep = false) {
    this.#core = core;
    this.#keep = keep;
    core.hooks.add(this);
  }

  write(log: FrameLog): void {
    for (const [id, matrix] of this.#moves.splice(0)) {
      log.movedAt = log.frame;
      const at = log.command(OP_COLLIDER, 0, id, MATRIX_WORDS);
      log.words.data.set(matrix, at);
    }
  }

  /** Returns a promise, unless the collider has been kept. */
  build(call: StoredBuild | ColliderBuild): Promise<void> | void {
    if (this.#keep && this.#stages.has(call.collider)) return;
    return this.#build(call instanceof ColliderBuild ? call : readBuild(call));
  }

  async #build({ data, geometries }: ColliderBuild): Promise<void> {
    const { link, lifespan } = this.#core;
    for (const [id, shape] of geometries) {
      if (this.#geometries.has(id)) continue;
      const triangles = 'positions' in shape ? (shape.index?.length ?? shape.positions.length / 3) / 3 : 1;
      this.#geometries.set(id, { id, data: shape, triangles });
      this.#triangles += triangles;
    }
    checkLimit('triangles', this.#triangles, 'geometries');
    const used = Array.from(
      new Set(data.parts),
      (id) => this.#geometries.get(id) ?? fail('parts', 'a geometry is missing'),
    );
    const stage = colliderStage(used, data);
    await lifespan.guard(() => link.stage(stage));
    this.#stages.set(data.id, stage);
  }

  /** @param targetId Gives a recorded target's id in this service. */
  call(call: ColliderCall, targetId: (recorded: number) => number): void {
    const collider = readNumber(call.collider, 'collider');
    const { sender } = this.#core;
    if (call.call === 'removeCollider' && this.#keep) {
      sender.send({ call: call.call, collider, geometries: [], keep: true });
    } else if (call.call === 'removeCollider') {
      const geometries = checkList(call.geometries, 'geometries').map((id) => readNumber(id, 'geometries'));
      for (const id of geometries) {
        this.#triangles -= this.#geometries.get(id)?.triangles ?? 0;
        this.#geometries.delete(id);
      }
      sender.send({ call: call.call, collider, geometries });
      const stage = this.#stages.get(collider);
      if (stage) this.#core.link.unstage(stage);
      this.#stages.delete(collider);
    } else if (call.call === 'ownParts') {
      sender.send({
        call: call.call,
        collider,
        target: targetId(call.target),
        from: readNumber(call.from, 'from'),
        to: readNumber(call.to, 'to'),
      });
    } else {
      const matrix = readNumbers(call.matrix, MATRIX_WORDS, 'matrix');
      if (call.call === 'moveCollider') {
        sender.require('collision', call.call);
        this.#moves.push([collider, matrix]);
      } else
        sender.send({
          call: call.call,
          collider,
          matrix,
          layers: readNumber(call.layers, 'layers'),
          dynamic: checkFlag(call.dynamic, 'dynamic'),
        });
    }
  }
}
