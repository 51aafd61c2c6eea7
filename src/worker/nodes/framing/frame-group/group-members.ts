// The members of a `frameGroup` that count in one frame, and the spheres that stand for them.

import type { WeightedTarget } from '../../../core/authoring/pin.js';
import { UNSET, Vector3, type Quaternion } from '../../../core/math.js';
import type { Target } from '../../../core/targets.js';
import type { Fit } from '../../../maths/framing/fit.js';
import { unrotate } from '../../../maths/rotations.js';

class Member {
  /** The target's id, or 0 once it has been released. */
  id = 0;
  readonly place = new Vector3();
  weight: number = UNSET;
}

/** In each frame the node calls `take`, and the framer then calls `gather`. */
export class GroupMembers {
  count = 0;
  /** Whether the first member leads, and so is kept in view when not all can be. */
  led = false;
  /** Whether any member is still tracked. */
  live = false;
  /** Metres round each member. */
  radius: number = UNSET;
  /** Members after the first `settled` are fading in, and `joined` runs from 0 to 1 as they do. */
  settled: number = UNSET;
  joined: number = UNSET;
  /** After `gather`: the weighted centre. */
  readonly center: Vector3 = new Vector3();
  readonly #members: Member[] = [];

  /** The id of the first member's target, or 0. */
  get firstId(): number {
    return this.#members[0].id;
  }

  /**
   * Lists the leader, if it has a place, and then the others that have a place and a weight.
   *
   * @param holds Whether a released member still counts, at its last place.
   */
  take(leader: Target | null, leaderPlace: Vector3 | null, others: readonly WeightedTarget[], holds: boolean): void {
    this.count = 0;
    this.live = this.led = false;
    if (leaderPlace && (leader || holds)) {
      this.#add(leader, leaderPlace).weight = 1;
      this.led = true;
    }
    for (let i = 0; i < others.length; i++) {
      const { target, place, weight } = others[i];
      if (place && weight > 0 && (target || holds)) this.#add(target, place).weight = weight;
    }
  }

  /** Finds `center`, and gives `fit` a sphere for each member, from there and in the camera's axes. */
  gather(fit: Fit, rotation: Quaternion): void {
    const { center, count, settled, joined } = this;
    const members = this.#members;
    const fade = joined * joined * (3 - 2 * joined);
    let heaviest = 0;
    for (let i = 0; i < count; i++) heaviest = Math.max(heaviest, members[i].weight);

    center.x = center.y = center.z = 0;
    for (let i = 0, total = 0; i < count; i++) {
      const { place } = members[i];
      const weight = (members[i].weight / heaviest) * (i < settled ? 1 : fade);
      const share = weight > 0 ? weight / (total += weight) : 0;
      center.x += (place.x - center.x) * share;
      center.y += (place.y - center.y) * share;
      center.z += (place.z - center.z) * share;
    }

    fit.resize(count);
    for (let i = 0; i < count; i++) {
      // A weight under 1 draws a member in toward the centre.
      const share = Math.min(members[i].weight / Math.min(heaviest, 1), 1) * (i < settled ? 1 : fade);
      const { place } = members[i];
      const sphere = fit.spheres[i];
      sphere.center.x = (place.x - center.x) * share;
      sphere.center.y = (place.y - center.y) * share;
      sphere.center.z = (place.z - center.z) * share;
      sphere.radius = this.radius * share;
      unrotate(sphere.center, rotation);
    }
  }

  #add(target: Target | null, place: Vector3): Member {
    if (this.count === this.#members.length) this.#members.push(new Member());
    const member = this.#members[this.count++];
    member.id = target ? target.id : 0;
    member.place.copy(place);
    this.live ||= target !== null;
    return member;
  }
}
