import { BoxGeometry, CapsuleGeometry, CylinderGeometry, Group, MathUtils, type Object3D, SphereGeometry } from 'three';
import { part, type Triple } from '../kit/shapes.js';

const SUIT = 0xff7a3d;
const SHELL = 0xf7f3ea;
const DARK = 0x2b3550;

export interface HeroModel {
  object: Group;
  muzzle: Object3D;
  /** `speed` is in metres a second. `aimPitch` is in radians, and undefined with the weapon lowered. */
  animate(dt: number, speed: number, airborne: boolean, aimPitch: number | undefined): void;
}

/** Hangs from a joint at `position`, and ends in a boot or a glove. */
function createLimb(position: Triple, length: number, radius: number, color: number): Group {
  const limb = new Group().add(
    part(new CapsuleGeometry(radius, length - 2 * radius, 2, 7), color, [0, -length / 2, 0]),
    part(new BoxGeometry(radius * 2.1, 0.14, radius * 2.8), SHELL, [0, 0.07 - length, -radius * 0.3]),
  );
  limb.position.set(...position);
  return limb;
}

/** A small astronaut, 1.7 m tall, facing -z with its feet at the origin. */
export function createHeroModel(): HeroModel {
  const legs = [-1, 1].map((side) => createLimb([side * 0.14, 0.66, 0], 0.66, 0.11, DARK));
  const arms = [-1, 1].map((side) => createLimb([side * 0.3, 1.13, 0], 0.55, 0.08, SUIT));
  const muzzle = part(new CylinderGeometry(0.05, 0.065, 0.34, 6), DARK, [0, -0.66, -0.04]);
  arms[1].add(muzzle);
  const object = new Group().add(
    ...legs,
    ...arms,
    part(new CapsuleGeometry(0.26, 0.24, 3, 10), SUIT, [0, 0.92, 0]),
    part(new SphereGeometry(0.25, 12, 8), SHELL, [0, 1.46, 0]),
    part(new SphereGeometry(0.19, 10, 6).scale(1.05, 0.75, 1), DARK, [0, 1.47, -0.1]),
    part(new BoxGeometry(0.38, 0.42, 0.18), SHELL, [0, 0.98, 0.28]),
    part(new BoxGeometry(0.24, 0.08, 0.04), 0x35c4e8, [0, 1.08, 0.38]),
  );
  let stride = 0;

  return {
    object,
    muzzle,
    animate(dt, speed, airborne, aimPitch) {
      stride += dt * Math.sqrt(speed) * 4.6;
      const effort = Math.min(speed / 7, 1.15);
      const swing = airborne ? 0.8 : Math.sin(stride) * effort;
      const bend = (joint: Group, angle: number): void => {
        joint.rotation.x = MathUtils.damp(joint.rotation.x, angle, 25, dt);
      };
      bend(legs[0], swing);
      bend(legs[1], -swing);
      bend(arms[0], -swing);
      bend(arms[1], aimPitch === undefined ? swing : Math.PI / 2 + aimPitch);
      bend(object, -0.016 * speed);
      object.position.y = airborne ? 0 : Math.abs(Math.cos(stride)) * 0.06 * effort;
    },
  };
}
