// Colliders other than the hills.
import { BoxGeometry, Mesh, type Object3D } from 'three';
import { LEVEL_SIZE } from './hills.ts';
import { TRACK_RADIUS } from './job.ts';

const POSTS_BY_TRACK = 10;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The first ten stand beside the track, within the boom's reach. The rest are spread evenly over the level. */
export function createPosts(count: number): Mesh[] {
  const geometry = new BoxGeometry(1, 12, 1);
  return Array.from({ length: count }, (_, i) => {
    const post = new Mesh(geometry);
    const radius = i < POSTS_BY_TRACK ? TRACK_RADIUS + 3 : (LEVEL_SIZE / 2) * Math.sqrt(i / count);
    // None stands on the track itself.
    const clear = Math.abs(radius - TRACK_RADIUS) < 1.5 ? radius + 3 : radius;
    post.position.setFromCylindricalCoords(clear, i * GOLDEN_ANGLE, 0);
    return post;
  });
}

/** A door that keeps beside the target, so that the orbit takes the boom through it. */
export function createDoor(target: Object3D): { mesh: Mesh; move(): void } {
  const mesh = new Mesh(new BoxGeometry(0.1, 3, 3));
  return {
    mesh,
    move() {
      mesh.position.copy(target.position);
      mesh.position.x += 3;
    },
  };
}
