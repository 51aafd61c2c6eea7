// Drags the strategy example's island about, zoomed right in, where its hills are taller than the camera is high.
import { screenToRay, worldToScreen } from 'dollygrip';
import { strategy } from 'dollygrip/presets';
import { Ray, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { createRandom } from '../../../examples/kit/random.js';
import { createGround, heightAt } from '../../../examples/strategy/island.js';
import { createScene, DT } from '../../support/scene.js';

const clearance = ({ x, y, z }) => y - Math.max(heightAt(x, z), 0);

/** Marches along the ray through a point of the screen. */
function groundAt(pose, x, y) {
  const ray = new Ray();
  screenToRay(pose, x, y, ray);
  for (let step = 0.02; step > 1e-9; step /= 2) {
    while (clearance(ray.origin) > 0) ray.recast(step);
    ray.recast(-step);
  }
  return ray.origin;
}

it('keeps the ground under a drag that takes the camera up a mountain', async () => {
  const { cameras, step } = await createScene({ cameras: { map: strategy({ distance: 16, pitch: -48 }) } });
  await cameras.addCollider(createGround());
  cameras.setViewport(960, 540);
  const random = createRandom(12_345);
  const seen = new Vector3();
  const slips = [];
  let lowest = Infinity;
  for (let drag = 0; drag < 600; drag++) {
    // The mountain's peak is at x -32, z -30.
    cameras.activate('map', { params: { point: [random(-62, -2), 0, random(-60, 0)], yaw: random(0, 360) } });
    const [fromX, fromY, toX, toY] = [0, 1, 2, 3].map(() => random(-0.85, 0.85));
    const held = groundAt(step(DT), fromX, fromY);
    let slip = 0;
    for (let frame = 0; frame <= 25; frame++) {
      const share = Math.min(frame / 15, 1);
      const [x, y] = [fromX + (toX - fromX) * share, fromY + (toY - fromY) * share];
      cameras.setCursor(x, y, true);
      const pose = step(DT);
      worldToScreen(pose, held, seen);
      slip = Math.max(slip, Math.hypot((seen.x - x) * 480, (seen.y - y) * 270));
      lowest = Math.min(lowest, clearance(pose.position));
    }
    slips.push(slip);
    cameras.setCursor(null);
    step(DT);
  }
  // The camera is 11.9 m over the pivot, and keeps a tenth of that clear.
  expect(lowest).toBeGreaterThan(1.18);
  // What is left are drags in which the mountain would come between the camera and the held ground.
  expect(slips.filter((slip) => slip > 1).length).toBeLessThan(0.005 * slips.length);
  expect(Math.max(...slips)).toBeLessThan(20);
});
