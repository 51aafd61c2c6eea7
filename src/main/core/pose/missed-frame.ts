// What the game draws when the pose of its frame has not arrived: the last pose, carried along by its subject's move.

import { POSE_AT } from '../../../../shared/pose-fields.js';
import { VIEW_POSE, VIEW_SUBJECT, type ViewRecord } from '../../../../shared/records.js';
import type { ViewPose } from './pose.js';
import type { Targets } from '../targets.js';

/**
 * Moves a pose by as much as the target that it hangs from has moved since it was evaluated.
 * @returns Whether that target teleports in the frame that was last submitted.
 */
export function carryAlong({ position }: ViewPose, { words, at }: ViewRecord, targets: Targets): boolean {
  const subject = targets.get(words[at + VIEW_POSE + POSE_AT.anchor] | 0);
  if (!subject) return false;
  const x = position.x + (subject.sent[0] - words[at + VIEW_SUBJECT]);
  const y = position.y + (subject.sent[1] - words[at + VIEW_SUBJECT + 1]);
  const z = position.z + (subject.sent[2] - words[at + VIEW_SUBJECT + 2]);
  const sum = x + y + z;
  // The subject had no place then, or the move overflows.
  if (sum - sum !== 0) return false;
  position.x = x;
  position.y = y;
  position.z = z;
  return subject.warpedAt === targets.frame;
}
