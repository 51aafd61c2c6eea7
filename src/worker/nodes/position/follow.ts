// The `follow` node, which trails a target and gives later nodes their pivot.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Quaternion, Vector3 } from '../../core/math.js';
import { damp } from '../../maths/smoothing/damping.js';

const goal = new Vector3();
const move = new Vector3();
const inverse = new Quaternion();

/** Puts the camera at the target plus an offset, damped, and outputs that point as the pivot. */
export const follow = defineNode({
  trails: 'target',
  inputs: {
    target: pin.target('What to follow.', { required: true }),
    offset: pin.vec3([0, 0, 0], 'Metres from the target.'),
    space: pin.choice(
      ['world', 'target'],
      'With `target`, the offset and the damping axes turn with the target; else with `worldUp`.',
    ),
    halfLife: pin.vec3(0, 'Seconds to close half the gap: one number, or one for each axis.', { min: 0 }),
    maxLag: pin.number(undefined, 'The most metres to trail by.', { min: 0 }),
  },
  outputs: {
    pivot: pin.point(undefined, 'The damped point.'),
  },
  state: {
    seen: pin.boolean(),
    // The last goal is kept in parts, because a teleport turns the offset only in the target's space.
    place: pin.point(undefined, 'Where the target last was.', { hangsFrom: 'target' }),
    turn: pin.quaternion(undefined, 'How the target was last turned.', { hangsFrom: 'target' }),
    offset: pin.vec3(),
    lag: pin.direction(undefined, 'From the goal to the pivot.', { hangsFrom: 'target' }),
  },
  tick({ target, offset, space, halfLife, maxLag, given, state, out }, pose, frame) {
    const { place, turn, lag } = state;
    const horizon = space === 'target' ? undefined : pose.givenExtras?.horizon;
    const turns = space === 'target' || horizon !== undefined;
    if (horizon && frame.teleported) turn.copy(horizon);
    goal.copy(state.offset);
    if (turns) goal.applyQuaternion(turn);
    goal.add(place);

    if (target) {
      move.copy(goal).negate();
      place.copy(target.position);
      turn.copy(horizon ?? target.quaternion);
      goal.copy(state.offset.copy(offset));
      if (turns) goal.applyQuaternion(turn);
      move.add(goal.add(place));

      if (!state.seen) {
        state.seen = true;
      } else if (turns) {
        inverse.copy(turn).conjugate();
        damp(lag.applyQuaternion(inverse), move.applyQuaternion(inverse), halfLife, frame);
        lag.applyQuaternion(turn);
      } else {
        damp(lag, move, halfLife, frame);
      }
      if (given.maxLag) {
        const length = lag.length();
        if (length > maxLag) lag.multiplyScalar(maxLag > 0 ? maxLag / length : 0);
      }
    }

    // With a target that was gone from the start, the pivot stays where it was on screen.
    if (state.seen) pose.position.addVectors(goal, lag);
    else pose.position.copy(frame.freePivot);
    out.pivot.copy(pose.pivot.copy(pose.position));
    frame.pivotLag.copy(lag);
    frame.pivotReach.copy(state.offset).y = 0;
    if (turns) frame.pivotReach.applyQuaternion(turn);
    pose.anchor = target ? target.id : 0;
    pose.turnsWithAnchor ||= space === 'target';
  },
});
