import { describe, expect, it } from 'vitest';
import { createRig, fixed } from '../support/rig.js';
import { DT } from '../support/scene.js';

const WAYS = {
  activation: (rig, away, transition) => rig.activate(away ? 'far' : 'near', { transition }),
  'push and pop': (rig, away, transition) =>
    away ? rig.activate('far', { context: 'cutscene', transition }) : rig.cameras.pop({ transition }),
};

describe.each(Object.entries(WAYS))('a blend reversed again and again by %s', (_, reverse) => {
  // `slope` is the steepest that the timing curve gets.
  it.each([
    { near: 100, far: 110, type: 'linear', slope: 1, duration: 1, every: 0.1, switches: 600 },
    { near: -3, far: 40, type: 'smooth', slope: 1.5, duration: 0.7, every: 0.25, switches: 40 },
    { near: 5, far: 6, type: 'linear', slope: 1, duration: 3, every: DT, switches: 200 },
  ])('stays between the cameras with no jump: $type for $duration s, every $every s', async (scene) => {
    const { near, far, type, slope, duration, every, switches } = scene;
    const rig = await createRig({ near: [fixed([near, 0, 0])], far: [fixed([far, 0, 0])] });
    rig.activate('near');
    const poses = [rig.step(0)];
    const overlapping = Math.min(Math.ceil(duration / every), 32);
    for (let i = 0; i < switches; i++) {
      reverse(rig, i % 2 === 0, { type, duration });
      poses.push(...rig.play(every));
      expect((await rig.cameras.inspect()).liveCameras).toBeLessThanOrEqual(overlapping + 1);
    }
    poses.push(...rig.play(duration));

    // Each live blend adds at most its own top speed, scaled by the share that newer blends leave it.
    let limit = 0;
    for (let i = 0, share = 1; i < overlapping; i++) {
      limit += (share * slope * (far - near) * DT) / duration;
      const t = Math.min(1, (i * every) / duration);
      share *= 1 - (type === 'linear' ? t : t * t * (3 - 2 * t));
    }
    const xs = poses.map((pose) => pose.position.x);
    expect(Math.max(...xs.slice(1).map((x, i) => Math.abs(x - xs[i])))).toBeLessThanOrEqual(limit);
    expect(Math.min(...xs)).toBeGreaterThanOrEqual(near);
    expect(Math.max(...xs)).toBeLessThanOrEqual(far);
    expect(xs.at(-1)).toBe(near);
    expect(poses.slice(1).some((pose) => pose.cut)).toBe(false);
    expect((await rig.cameras.inspect()).liveCameras).toBe(1);
    expect(rig.eventsOf('blendFinished')).toHaveLength(switches);
  });
});
