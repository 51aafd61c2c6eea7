// Builds, places and moves the colliders of a recording that is being replayed.

import { MATRIX_WORDS, type GeometryData } from '../../../../shared/colliders.js';
import { checkFlag, checkList, checkRecord, fail } from '../../../../shared/errors.js';
import { readNumber, readNumbers } from '../../../../shared/exact-json.js';
import { checkLimit } from '../../../../shared/limits.js';
import { OP_COLLIDER } from '../../../../shared/packets.js';
import { colliderStage, type NumberedGeometry } from '../collision/stage.js';
import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { FrameLog } from '../../core/link/frame-log.js';
import type { Stage } from '../../core/link/staging.js';
import { fromBase64, type ColliderCall, type RecordedCall } from './recording-format.js';

/** A recording's colliders. They have no objects to come from, so they go straight to the engine. */
export class ReplayColliders implements FeatureHooks {
  readonly #core: Core;
  readonly #geometries = new Map<number, NumberedGeometry & { triangles: number }>();
  /** What builds each collider, by id. */
  readonly #stages = new Map<number, Stage>();
  /** The moves for the next frame: a collider's id, and its matrix. */
  readonly #moves: [number, number[]][] = [];
  #triangles = 0;

  constructor(core: Core) {
    this.#core = core;
    core.hooks.add(this);
  }

  write(log: FrameLog): void {
    for (const [id, matrix] of this.#moves.splice(0)) {
      log.movedAt = log.frame;
      const at = log.command(OP_COLLIDER, 0, id, MATRIX_WORDS);
      log.words.data.set(matrix, at);
    }
  }

  async build(call: RecordedCall & { call: 'buildCollider' }): Promise<void> {
    const { link, lifespan } = this.#core;
    for (const entry of checkList(call.geometries, 'geometries')) {
      const [storedId, stored] = checkList(entry, 'geometries');
      const data = readGeometry(checkRecord(stored, 'geometry'));
      const id = readNumber(storedId, 'geometry id');
      const triangles = 'positions' in data ? (data.index?.length ?? data.positions.length / 3) / 3 : 1;
      this.#geometries.set(id, { id, data, triangles });
      this.#triangles += triangles;
    }
    checkLimit('triangles', this.#triangles, 'geometries');
    const parts = new Int32Array(fromBase64(call.parts, 'parts'));
    const matrices = new Float64Array(fromBase64(call.matrices, 'matrices'));
    if (!parts.every((id) => this.#geometries.has(id))) fail('parts', 'a geometry is missing');
    if (matrices.length !== parts.length * MATRIX_WORDS || !matrices.every(Number.isFinite))
      fail('matrices', 'they are damaged');
    const data = { id: readNumber(call.collider, 'collider'), parts, matrices };
    const stage = colliderStage(
      Array.from(new Set(parts), (id) => this.#geometries.get(id)!),
      data,
    );
    await lifespan.guard(() => link.stage(stage));
    this.#stages.set(data.id, stage);
  }

  /** @param targetId Gives a recorded target's id in this service. */
  call(call: ColliderCall, targetId: (recorded: number) => number): void {
    const collider = readNumber(call.collider, 'collider');
    const { sender } = this.#core;
    if (call.call === 'removeCollider') {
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

function readGeometry(stored: Record<string, unknown>): GeometryData {
  if (stored.positions === undefined)
    return { radius: readNumber(stored.radius, 'radius'), height: readNumber(stored.height, 'height') };
  const positions = new Float32Array(fromBase64(stored.positions, 'positions'));
  const index = stored.index === null ? null : new Uint32Array(fromBase64(stored.index, 'index'));
  const corners = index ? index.length : positions.length / 3;
  const whole = corners > 0 && corners % 3 === 0 && positions.length % 3 === 0 && positions.every(Number.isFinite);
  if (!whole || index?.some((vertex) => vertex * 3 >= positions.length)) fail('geometry', 'it is damaged');
  return { positions, index };
}
