import { BoxGeometry, type Color, Group, Mesh, MeshBasicMaterial, TetrahedronGeometry, Vector3 } from 'three';
import type { Random } from '../kit/random.js';

export interface Effects {
  object: Group;
  burst(at: Vector3, color: Color): void;
  shot(from: Vector3, to: Vector3): void;
  update(dt: number): void;
}

/** Confetti, and the streak of a shot. Both shrink away. */
export function createEffects(random: Random): Effects {
  const shard = new TetrahedronGeometry(0.16);
  const confetti = new MeshBasicMaterial();
  const pieces = Array.from({ length: 20 }, () => ({ mesh: new Mesh(shard, confetti), velocity: new Vector3() }));
  const streak = new Mesh(
    new BoxGeometry(0.04, 0.04, 1).translate(0, 0, 0.5),
    new MeshBasicMaterial({ color: 0xfff2a8 }),
  );
  /** Each runs from 1 down to 0. */
  let burstLife = 0;
  let streakLife = 0;

  return {
    object: new Group().add(streak, ...pieces.map(({ mesh }) => mesh)),

    burst(at, color) {
      burstLife = 1;
      confetti.color.copy(color);
      for (const { mesh, velocity } of pieces) {
        mesh.position.copy(at);
        velocity.set(random(-4, 4), random(0, 7), random(-4, 4));
      }
    },

    shot(from, to) {
      streakLife = 1;
      streak.position.copy(from);
      streak.scale.z = from.distanceTo(to);
      streak.lookAt(to);
    },

    update(dt) {
      streak.visible = streakLife > 0;
      streak.scale.set(streakLife, streakLife, streak.scale.z);
      for (const { mesh, velocity } of pieces) {
        mesh.visible = burstLife > 0;
        velocity.y -= 12 * dt;
        mesh.position.addScaledVector(velocity, dt);
        mesh.rotation.x += velocity.x * dt;
        mesh.scale.setScalar(burstLife);
      }
      streakLife = Math.max(0, streakLife - 6 * dt);
      burstLife = Math.max(0, burstLife - 1.2 * dt);
    },
  };
}
