import { runInPieces } from '../../../../shared/pieces.js';
import type { WorldHost } from '../../core/world-host.js';
import { LastSweep } from './last-sweep.js';
import { Queries } from './queries.js';

/** A node that uses `frame.world` names this as its `world`. A worker whose nodes do not carries no collision code. */
export function collisionWorld(): WorldHost {
  const queries = new Queries();
  const { colliders } = queries;
  return {
    queries,
    stageGeometries: (geometries) => runInPieces(colliders.stageGeometries(geometries)),
    stageCollider: (collider) => runInPieces(colliders.stageCollider(collider)),
    call: (call) => colliders.call(call),
    move: (id, words, at) => colliders.move(id, words, at),
    capture: (words) => colliders.capture(words),
    resume: (reader) => colliders.resume(reader),
    createGuard: () => new LastSweep(queries),
  };
}
