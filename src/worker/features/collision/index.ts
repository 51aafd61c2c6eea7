import { OP_COLLIDER } from '../../../../shared/packets.js';
import { runInPieces } from '../../../../shared/pieces.js';
import type { Feature } from '../../core/feature.js';
import { LastSweep } from './last-sweep.js';
import { Queries } from './queries.js';
import { steerBlend } from './steering.js';

/**
 * The colliders, the queries that nodes make of them, and the last sweep of each view's pose. A node that uses
 * `frame.world` names this as its `world`, so a worker whose nodes do not carries no collision code.
 */
export const collisionWorld: Feature = {
  name: 'collision',
  start({ runtime }) {
    const queries = (runtime.world = new Queries());
    const { colliders } = queries;
    runtime.steerBlend = (bow, transition, pose, step) => {
      if (bow.planned || !colliders.isEmpty) steerBlend(bow, transition, pose, step);
    };
    return {
      control: {
        stageGeometries: (geometries) => runInPieces(colliders.stageGeometries(geometries)),
        stageCollider: (collider) => runInPieces(colliders.stageCollider(collider)),
      },
      calls: {
        addCollider: (call) => colliders.add(call),
        ownParts: (call) => colliders.ownParts(call),
        removeCollider(call) {
          colliders.remove(call);
          runtime.captureSoon ||= colliders.isWorthCapturing;
        },
      },
      commands: { [OP_COLLIDER]: (command) => colliders.moving.move(command.key | 0, command.words, command.payload) },
      capture: (words) => colliders.capture(words),
      resume: (reader) => colliders.resume(reader),
      forView: (view) => new LastSweep(view, queries),
    };
  },
};
