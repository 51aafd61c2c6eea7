import { CylinderGeometry, Group, OctahedronGeometry, SphereGeometry, type Vector3 } from 'three';
import type { Effects } from './effects.js';
import { type Part, part } from '../kit/shapes.js';

export interface Prizes {
  object: Group;
  total: number;
  readonly taken: number;
  /** Takes the first prize whose centre passes the test, and returns it. */
  take(isReached: (centre: Vector3) => boolean): Part | undefined;
  update(dt: number): void;
}

export function createGem(): Part {
  const gem = part(new OctahedronGeometry(0.36).scale(1, 1.4, 1), 0xffc933);
  gem.material.emissive.set(0x805200);
  return gem;
}

export function createBalloon(): Part {
  const balloon = part(new SphereGeometry(0.7, 10, 8).scale(1, 1.15, 1), 0xff4f8b);
  balloon.material.emissive.set(0x5c1029);
  return balloon.add(part(new CylinderGeometry(0.015, 0.015, 1.3, 3), 0xffffff, [0, -1.45, 0]));
}

/** Things of one kind that hover at `spots` until they are taken. */
export function createPrizes(spots: Vector3[], create: () => Part, effects: Effects): Prizes {
  const prizes = spots.map(create);
  const object = new Group().add(...prizes);
  let time = 0;

  return {
    object,
    total: spots.length,
    get taken(): number {
      return spots.length - object.children.length;
    },

    take(isReached) {
      const prize = prizes.find(({ parent, position }) => parent && isReached(position));
      if (prize) effects.burst(prize.position, prize.material.color);
      return prize?.removeFromParent();
    },

    update(dt) {
      time += dt;
      prizes.forEach((prize, index) => {
        prize.position.copy(spots[index]).y += 0.15 * Math.sin(2 * time + index);
        prize.rotation.y = 1.5 * time;
      });
    },
  };
}
