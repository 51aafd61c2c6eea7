// The members of a `frameGroup`, each fading in or out by its own clock, and the spheres that stand for them.

import type { Frame } from '../../../core/authoring/define-node.js';
import { pin, type ValuesOf, type WeightedTarget } from '../../../core/authoring/pin.js';
import { UNSET, Vector3, type Quaternion } from '../../../core/math.js';
import type { Target } from '../../../core/targets.js';
import type { Fit } from '../../../maths/framing/fit.js';
import { unrotate } from '../../../maths/rotations.js';

export const memberState = {
  roster: pin.records('The members in their order, and then those that are fading out.'),
  led: pin.boolean(),
  place: pin.point(undefined, 'Where the leader last was.', { hangsFrom: 'target' }),
  members: pin.vec3(
    undefined,
    'From a snapshot with no roster: a count, how many had settled, and the fade of the rest.',
  ),
};

interface Pins {
  readonly target: Target | null;
  readonly targets: readonly WeightedTarget[];
  readonly released: string;
  readonly joinTime: number;
  readonly state: ValuesOf<typeof memberState>;
}

const [LEAVING, LISTED, LEADING] = [0, 1, 2];

/** One record of the roster. */
class Member {
  target = 0;
  role = LISTED;
  /** Where it counts as being. One that leaves stays where it was. */
  x: number = UNSET;
  y: number = UNSET;
  z: number = UNSET;
  /** From its target to where it counted as it came back, and the share of `joinTime` that is left to close that gap. */
  gapX: number = UNSET;
  gapY: number = UNSET;
  gapZ: number = UNSET;
  gapLeft: number = UNSET;
  /** How far it has joined, from 0 to 1, and the same with eased ends. */
  joined: number = UNSET;
  fade: number = UNSET;
  /** How far it has become the leader, who is kept in view when not all can be. */
  lead: number = UNSET;
  /** Its weight, on the way to the one that it was given, and the levels that it moves by in `joinTime`. */
  weight: number = UNSET;
  goal: number = UNSET;
  pace: number = UNSET;
}

/** In each frame the node calls `take`, and the framer then calls `gather`. */
export class GroupMembers {
  /** All that count, with those that are leaving. */
  roster: Member[] = [];
  /** How many of them are not leaving. */
  listed = 0;
  /** Whether any member is still tracked. */
  live = false;
  /** Whether any member is on its way in or out, or to a new weight. */
  fading = false;
  /** Metres round each member. */
  radius: number = UNSET;
  /** The share of `joinTime` that this frame takes. */
  step: number = UNSET;
  /** After `gather`: the weighted centre. */
  readonly center: Vector3 = new Vector3();

  /** Brings the roster up to date with the inputs, and moves each fade on. */
  take(pins: Pins, frame: Frame): void {
    const { target: leader, targets, state, joinTime } = pins;
    if (Object.isFrozen(state.roster)) state.roster = state.roster.map((each) => Object.assign(new Member(), each));
    const roster = (this.roster = state.roster as Member[]);
    const holds = pins.released === 'hold';
    this.step = joinTime > 0 ? Math.min(frame.dt / joinTime, 1) : 1;
    this.listed = 0;
    this.live = leader !== null;

    if (leader) state.place.copy(leader.position);
    state.led ||= leader !== null;
    if (leader || (state.led && holds)) {
      const id = leader ? leader.id : roster.length > 0 && roster[0].role === LEADING ? roster[0].target : 0;
      this.#list(id, state.place, LEADING)!.goal = 1;
    }
    for (let i = 0; i < targets.length; i++) {
      const { id = 0, target, place, weight } = targets[i];
      const member = weight > 0 && (target || holds) ? this.#list(id, place, LISTED) : null;
      if (!member) continue;
      member.goal = weight;
      this.live ||= target !== null;
    }

    // The last to leave stay until there is somebody to fade to.
    const fades = this.listed > 0 || !(joinTime > 0);
    let kept = this.listed;
    for (let i = kept; i < roster.length; i++) {
      const member = roster[i];
      member.role = LEAVING;
      if (fades) member.joined = frame.teleported ? 0 : member.joined - this.step;
      if (member.joined > 0) roster[kept++] = member;
    }
    if (kept < roster.length) roster.length = kept;
    this.fading = fades && kept > this.listed;
    this.#fadeIn(state.members, frame);
  }

  /** Finds `center`, and gives `fit` a sphere for each member, from there and in the camera's axes. */
  gather(fit: Fit, rotation: Quaternion): void {
    const { center, roster } = this;
    let heaviest = Number.MIN_VALUE;
    let fullest = Number.MIN_VALUE;
    for (let i = 0; i < roster.length; i++) {
      heaviest = Math.max(heaviest, roster[i].weight * roster[i].fade);
      fullest = Math.max(fullest, Math.min(roster[i].weight, 1) * roster[i].fade);
    }

    center.x = center.y = center.z = 0;
    for (let i = 0, total = 0; i < roster.length; i++) {
      const member = roster[i];
      const weight = (member.weight * member.fade) / heaviest;
      const share = weight > 0 ? weight / (total += weight) : 0;
      center.x += (member.x - center.x) * share;
      center.y += (member.y - center.y) * share;
      center.z += (member.z - center.z) * share;
    }

    fit.resize(roster.length);
    for (let i = 0; i < roster.length; i++) {
      const member = roster[i];
      // A weight under 1 draws a member in toward the centre.
      const share = (Math.min(member.weight, 1) * member.fade) / fullest;
      const sphere = fit.spheres[i];
      sphere.center.x = (member.x - center.x) * share;
      sphere.center.y = (member.y - center.y) * share;
      sphere.center.z = (member.z - center.z) * share;
      sphere.radius = this.radius * share;
      unrotate(sphere.center, rotation);
    }
  }

  /** Moves a target's record, or a new one, to the next place in the roster. Null if its place was never known. */
  #list(id: number, place: Vector3 | null | undefined, role: number): Member | null {
    const { roster } = this;
    let at = this.listed;
    while (at < roster.length && roster[at].target !== id) at++;
    if (at === roster.length) {
      if (!place) return null;
      roster.push(Object.assign(new Member(), { target: id, weight: 0, joined: 0, lead: 0, gapLeft: 0, pace: 0 }));
    }
    const member = roster[at];
    roster[at] = roster[this.listed];
    roster[this.listed++] = member;
    if (place && member.role === LEAVING) {
      member.gapX = member.x - place.x;
      member.gapY = member.y - place.y;
      member.gapZ = member.z - place.z;
      member.gapLeft = 1;
    }
    member.role = role;
    if (!place) {
      member.gapLeft = 0;
      return member;
    }
    member.x = place.x;
    member.y = place.y;
    member.z = place.z;
    return member;
  }

  /** @param stored The one clock that all joins shared in a snapshot with no roster. It is used once. */
  #fadeIn(stored: Vector3, { teleported }: Frame): void {
    const { roster, listed, step } = this;
    let fresh = true;
    for (let i = 0; i < roster.length; i++) fresh &&= roster[i].joined === 0;
    for (let i = 0; i < roster.length; i++) {
      const member = roster[i];
      if (i < listed) {
        // With nobody to fade from, they count in full at once.
        if (fresh) member.joined = stored.x === 0 || i < stored.y ? 1 : i < stored.x ? stored.z : 0;
        member.joined = Math.min(member.joined + step, 1);
        const left = (member.gapLeft = teleported ? 0 : Math.max(member.gapLeft - step, 0));
        const share = left * left * (3 - 2 * left);
        member.x += member.gapX * share;
        member.y += member.gapY * share;
        member.z += member.gapZ * share;
        if (member.weight !== member.goal) this.#reweigh(member);
        this.fading ||= member.joined < 1 || left > 0 || member.pace > 0;
      }
      const leads = member.role === LEADING ? 1 : 0;
      if (fresh || teleported) member.lead = leads;
      else if (listed > 0) member.lead = Math.min(Math.max(member.lead + (2 * leads - 1) * step, 0), 1);
      this.fading ||= listed > 0 && member.lead !== leads;
      member.fade = member.joined * member.joined * (3 - 2 * member.joined);
    }
    stored.x = 0;
  }

  /**
   * Moves a weight toward its goal, to arrive within `joinTime`. A game's own slower fade is followed exactly. It goes by
   * levels: the weight itself up to 1, and its logarithm above, where only ratios show.
   */
  #reweigh(member: Member): void {
    const { weight, goal } = member;
    const from = weight < 1 ? weight : 1 + Math.log(weight);
    const gap = (goal < 1 ? goal : 1 + Math.log(goal)) - from;
    const pace = Math.max(member.pace, Math.abs(gap), 1);
    const arrives = weight === 0 || Math.abs(gap) <= pace * this.step;
    const level = from + Math.sign(gap) * pace * this.step;
    member.pace = arrives ? 0 : pace;
    if (arrives) member.weight = goal;
    else if (level !== from) member.weight = level < 1 ? level : Math.exp(level - 1);
  }
}
