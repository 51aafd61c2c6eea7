import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { degreesBetween, expectRotation, metresBetween } from '../scene.js';
import { boom, EXACT_SCENES, head, look, race } from './scenes.js';
import { metresOff, pixelsOff, playTwins, worst } from './twins.js';

/** The promises about late poses that hold on every transport. */
export function testLateFrames(transport, seeds) {
  it('keeps a cockpit within 1 mm of the seat of a turning car at 50 m/s', async () => {
    const offset = [0.4, 1.1, -0.3];
    const cockpit = [{ node: 'mount', target: { param: 'hero' }, offset }];
    const { frames } = await playTwins({ cameras: { cockpit }, move: race }, transport);
    const seat = (car) => car.localToWorld(new Vector3(...offset));
    expect(worst(frames, ({ pose, hero }) => metresBetween(pose.position, seat(hero)))).toBeLessThan(1e-3);
    expect(worst(frames, ({ pose, hero }) => degreesBetween(pose.quaternion, hero.quaternion))).toBeLessThan(1e-6);
    expect(new Set(frames.map(({ late }) => late))).toEqual(new Set([0, 1, 2]));
  });

  it.each(Object.entries(EXACT_SCENES))('draws the subject within a pixel: %s', async (_, scene) => {
    for (const seed of seeds) {
      const { frames, problems } = await playTwins(scene, transport, seed);
      const aware = frames.filter(({ unaware }) => !unaware);
      expect(aware.filter(({ late }) => late > 0).length).toBeGreaterThan(frames.length / 3);
      expect(worst(aware, pixelsOff)).toBeLessThan(1);
      // The subject would not show a camera that is too near or too far.
      expect(worst(aware, metresOff)).toBeLessThan(0.03);
      expect(worst(aware, ({ pose, truth }) => Math.abs(pose.near - truth.near))).toBeLessThan(1e-9);
      expect(problems).toEqual([]);
    }
  });

  it('shows a mouse flick on its own frame, within the limits', async () => {
    const flicks = { 3: [25, 10], 4: [100, 200], 5: [-30, -15], 9: [-400, -400], 10: [1, 2] };
    const headings = { 3: [25, 0], 4: [80, 40], 5: [50, 25], 9: [-70, -60], 10: [-69, -58] };
    let frame = 0;
    const scene = {
      cameras: { chase: [head(), look({ minYaw: -70, maxYaw: 80, minPitch: -60, maxPitch: 40 }), boom()] },
      move: (stage) => flicks[++frame] && stage.look(...flicks[frame]),
      lateness: () => 2,
      seconds: 0.25,
    };
    const { frames } = await playTwins(scene, transport);
    let heading = [0, -10];
    for (const each of frames) expectRotation(each.pose, (heading = headings[each.frame] ?? heading));
    expect(worst(frames, metresOff)).toBeLessThan(1e-9);
  });

  it('tells which frame a pose is from, and counts the late ones', async () => {
    const lateness = [0, 1, 2, 2, 0, 0, 1, 0, 1, 1];
    const scene = { cameras: { chase: [head()] }, move: race, lateness: (frame) => lateness[frame - 1] };
    const { frames, stats } = await playTwins({ ...scene, seconds: 9.5 / 60 }, transport);
    expect(frames.map(({ pose }) => pose.frame)).toEqual([1, 1, 1, 2, 5, 6, 6, 8, 8, 9]);
    expect(stats).toMatchObject({ frames: 10, lateFrames: 6 });
  });
}
